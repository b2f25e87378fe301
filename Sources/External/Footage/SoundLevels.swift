import Motion
import Platform
import Support

/// How loud a sound is in each frame, as a whole and in bands of pitch. The samples only pass
/// through, and 17 bytes stay for each frame.
package struct SoundLevels: Sendable {
  /// The sound of one frame. All values run from 0 to 1, which is the loudest of the whole sound.
  package struct Instant: Sendable {
    package static let bandCount = 16

    package fileprivate(set) var level = 0.0
    fileprivate var bands = SIMD16<Float>.zero

    package init() {}

    /// The lowest is 0.
    package func band(_ index: Int) -> Double { Double(bands[index]) }
  }

  private static let sampleRate = 16_000
  /// A byte counts half decibels up from this many below full scale.
  private static let floor: Float = 100
  /// The decibels from a band's loudest to what shows as nothing.
  private static let bandRange: Float = 32
  /// A band is raised no further than this many decibels, or hiss would show as sound.
  private static let mostGain: Float = 16
  /// A sound whose loudest is this many decibels below full scale is not raised to full height.
  private static let quietest: Float = 50

  private var wholes: [UInt8] = []
  private var bands: [SIMD16<UInt8>] = []
  private var loudestWhole: Float = 0
  private var loudestBands = SIMD16<Float>.zero

  package init(of sound: Sound, rate: Fraction, ffmpeg: FFmpeg) throws {
    let seconds = Double(Limits.frames) / rate.value
    var arguments = ["-hide_banner", "-nostdin", "-nostats", "-loglevel", "fatal"]
    arguments += FFmpeg.input(sound.path, from: sound.lead, length: seconds)
    // Gaps and a late start become silence, as in the clip's own track.
    let timing = sound.isOriginal ? ":async=1:first_pts=0" : ""
    arguments += [
      "-map", "0:\(sound.stream.index)", "-af", "aresample=\(Self.sampleRate)\(timing)",
    ]
    arguments += ["-ac", "1", "-f", "f32le", "-"]
    let decoder = try Subprocess(ffmpeg.path, arguments, outputLimit: nil)
    defer { decoder.finish(killing: true) }
    try listen(to: decoder, rate: rate)
    let ending = decoder.finish()
    guard ending.status == 0 else {
      throw Problem(
        "ffmpeg cannot decode \(sound.path.quoted): \(ending.lastWords)",
        fix: "Check that it plays.")
    }
    let least = Self.floor - Self.quietest
    loudestWhole = max(Float(wholes.max() ?? 0) / 2, least)
    let loudest = SIMD16<Float>(bands.reduce(.zero, pointwiseMax)) / 2
    loudestBands = pointwiseMax(
      loudest, SIMD16(repeating: max(loudest.max() - Self.mostGain, least)))
  }

  /// Silence after the sound's end.
  package subscript(frame: Int) -> Instant {
    var instant = Instant()
    guard wholes.indices.contains(frame), wholes[frame] > 0 else { return instant }
    instant.level = pow(10, Double(Float(wholes[frame]) / 2 - loudestWhole) / 20)
    let below = loudestBands - SIMD16<Float>(bands[frame]) / 2
    let heights = (1 - below / Self.bandRange).clamped(lowerBound: .zero, upperBound: .one)
    instant.bands = heights * heights.squareRoot()
    return instant
  }

  private mutating func listen(to decoder: Subprocess, rate: Fraction) throws {
    var filters = BandFilters(sampleRate: Double(Self.sampleRate))
    var taken = 0
    var goesOn = true
    while goesOn {
      let end = Int(rate.time(ofFrame: wholes.count + 1) * Double(Self.sampleRate))
      var samples = [Float](repeating: 0, count: end - taken)
      taken = end
      goesOn = try samples.withUnsafeMutableBytes(decoder.read(into:))
      var whole: Float = 0
      var powers = SIMD16<Float>.zero
      for given in samples {
        let sample = given.isFinite ? min(max(given, -4), 4) : 0
        let passed = filters.pass(sample)
        whole += sample * sample
        powers += passed * passed
      }
      let count = Float(samples.count)
      wholes.append(Self.byte(ofPower: whole / count))
      bands.append(SIMD16(powers.indices.map { Self.byte(ofPower: powers[$0] / count) }))
    }
  }

  private static func byte(ofPower power: Float) -> UInt8 {
    let decibels = 10 * log(max(Double(power), 1e-12)) / log(10.0) + Double(floor)
    return UInt8((decibels * 2).rounded().clamped(to: 0...255))
  }
}

/// Sixteen band-pass biquads side by side, at equal steps of pitch over the range of speech.
private struct BandFilters {
  private static let lowest = 120.0
  private static let highest = 5000.0
  private static let quality = 3.0

  private var gain = SIMD16<Float>.zero
  private var firstFeedback = SIMD16<Float>.zero
  private var secondFeedback = SIMD16<Float>.zero
  private var firstState = SIMD16<Float>.zero
  private var secondState = SIMD16<Float>.zero

  init(sampleRate: Double) {
    for band in gain.indices {
      let share = Double(band) / Double(gain.scalarCount - 1)
      let angle = 2 * .pi * Self.lowest * pow(Self.highest / Self.lowest, share) / sampleRate
      let width = sin(angle) / (2 * Self.quality)
      gain[band] = Float(width / (1 + width))
      firstFeedback[band] = Float(-2 * cos(angle) / (1 + width))
      secondFeedback[band] = Float((1 - width) / (1 + width))
    }
  }

  mutating func pass(_ sample: Float) -> SIMD16<Float> {
    // The offset keeps the states from dying away into denormal numbers, which are slow.
    let input = gain * (sample + 1e-9)
    let output = input + firstState
    firstState = secondState - firstFeedback * output + 1e-15
    secondState = -input - secondFeedback * output
    return output
  }
}
