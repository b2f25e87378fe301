import Document
import Export
import External
import Motion
import Raster
import Support

/// A clip's size, rate, length and sound: from its keys, or from the video that it is drawn over.
package struct ClipFormat: Sendable {
  /// In seconds. Less is an encoder's padding.
  private static let slightestCut = 0.1

  /// Nil if it follows from the ink.
  let size: PixelRect?
  let rate: Fraction
  /// Nil if it follows from the layers.
  let frameCount: Int?
  /// What the composition says of the length.
  let duration: Located<Fraction>?
  package let footage: Footage?
  package let footagePlace: Place?
  /// The sound tracks: that of `audio`, or else those of the footage.
  let sounds: [Sound]
  /// Nil unless `audio` is given.
  private let audio: Located<Sound>?

  init(_ clip: ClipOptions, resources: Resources) throws {
    var footage = try clip.over?.use { try Self.footage(at: $0, resources: resources) }
    if case .fixed(let size) = clip.size?.value { footage = footage?.uncropped(ifThatGives: size) }
    let rate = footage?.frameRate ?? Self.rate(of: clip, for: resources.environment.frameRates)
    let givenCount = try clip.duration?.use { try Limits.frameCount(duration: $0, rate: rate) }
    self.footage = footage
    self.rate = rate
    size = footage?.canvas ?? Self.size(of: clip)
    frameCount = givenCount ?? footage?.frameCount
    duration = clip.duration
    footagePlace = clip.over?.place
    audio = try clip.audio.map { Located(try $0.use(resources.sound), at: $0.place) }
    let ofFootage = (footage?.sounds ?? []).map { clip.duration == nil ? $0 : $0.withoutOverhang }
    sounds = audio.map { [$0.value] } ?? ofFootage
    if let footage { try refuseConflicts(of: clip, with: footage) }
  }

  /// Whether the footage is heard.
  package var hasOwnSound: Bool { audio == nil }

  /// The seconds of the sound that `audio` gives. Nil if there is none, or they are not known.
  var audioLength: Double? { audio?.value.duration }

  /// What is cut off by a clip of this many seconds.
  func notes(onEndAt end: Double) -> [Problem] {
    var notes: [Problem] = []
    if let length = audioLength, length > end + Self.slightestCut {
      let cause =
        "the sound lasts \(length.text(places: 1)) s, and is cut at \(end.text(places: 1)) s"
      notes.append(Problem(cause, at: audio?.place))
    }
    let overhang = hasOwnSound ? footage?.sound?.overhang ?? 0 : 0
    if let duration, let footage, footage.duration + overhang > end + Self.slightestCut {
      let length = (footage.duration + overhang).text(places: 1)
      let cause = "the video lasts \(length) s, and is cut at \(end.text(places: 1)) s"
      notes.append(Problem(cause, at: duration.place))
    }
    return notes
  }

  var lengthSetter: Located<LengthSetter> {
    let endsWithVideo = footage != nil && frameCount == footage?.frameCount
    return Located(endsWithVideo ? .video : .clip, at: duration?.place)
  }

  private static func footage(at path: String, resources: Resources) throws -> Footage {
    let footage = try resources.footage(at: path)
    try Limits.check(canvas: footage.canvas)
    try Limits.check(frameRate: footage.frameRate, written: "\(footage.frameRate)")
    return footage
  }

  private static func size(of clip: ClipOptions) -> PixelRect? {
    switch clip.size?.value {
    case nil: Defaults.canvas
    case .automatic: nil
    case .fixed(let size): size
    }
  }

  /// If all outputs have their own rates, the clip is made at one that they can play.
  private static func rate(of clip: ClipOptions, for rates: OutputFormat.FrameRates?) -> Fraction {
    guard let rates else { return clip.fps?.value ?? Defaults.frameRate }
    return min(clip.fps?.value ?? rates.standard, rates.fastest)
  }

  private func refuseConflicts(of clip: ClipOptions, with footage: Footage) throws {
    func conflict(_ fact: String, at place: Place?) -> Problem {
      let fix =
        "Leave this out, or change the video first. A scene's video layer can loop and be cropped."
      return Problem("the video \(fact)", fix: fix, at: place)
    }

    if let size = clip.size, size.value != .fixed(footage.canvas) {
      throw conflict("is \(footage.canvas.width)x\(footage.canvas.height)", at: size.place)
    }
    if let fps = clip.fps, fps.value != rate {
      throw conflict("has \(rate.value.text()) frames a second", at: fps.place)
    }
    let frameCount = frameCount ?? 0
    if frameCount > footage.frameCount {
      throw conflict(
        "is \(rate.time(ofFrame: footage.frameCount).text()) s long", at: duration?.place)
    }
    if let background = clip.background {
      throw conflict("is the background", at: background.place)
    }
    if frameCount > Limits.frames {
      throw Limits.exceeded(
        "the video has \(footage.frameCount.grouped) frames", limit: Limits.frames.grouped,
        at: clip.over?.place)
    }
  }
}

extension ComposerContext {
  /// Those of the clip's sound. `purpose` says what needs them.
  func soundLevels(for purpose: String) throws -> SoundLevels {
    guard let sound = format.sounds.first else {
      throw Problem(
        "\(purpose) needs the clip's sound, and it has none",
        remedy: .addSetting(ClipKeys.keys.audio.name, value: "FILE"))
    }
    let rate = format.rate
    let key = [sound.path, "\(rate)", "\(sound.isOriginal)"]
    return try resources.soundLevels.withLock { known in
      if let known { return known }
      let levels = try resources.environment.media.soundLevels.value(for: key) {
        try SoundLevels(of: sound, rate: rate, ffmpeg: resources.ffmpeg(for: purpose))
      }
      known = levels
      return levels
    }
  }
}
