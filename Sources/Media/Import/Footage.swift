import Motion
import Raster
import Support

/// A video to draw over, as it is shown: upright, with square pixels and at a steady rate.
package struct Footage: Sendable {
  private static let standardRates = [24, 25, 30, 48, 50, 60, 120].flatMap { rate in
    [Fraction(rate), Fraction(rate * 1000, over: 1001)]
  }
  /// PQ and HLG.
  private static let hdrTransfers = ["smpte2084", "arib-std-b67"]

  package let canvas: PixelRect
  package let frameRate: Fraction
  package let frameCount: Int
  package let sound: Sound?
  package let isHDR: Bool
  let path: String
  let ffmpeg: FFmpeg
  let streamIndex: String
  /// Its frames come at uneven times.
  let isVariable: Bool
  /// Players take its colours as BT.709.
  private let isBT709: Bool
  /// It is already what a video encoder is to get.
  private let isPlainBT709: Bool
  /// How many seconds after the file's start its first frame comes.
  private let lead: Double

  package init(path: String, ffmpeg: FFmpeg) throws {
    guard !PictureReader.extensions.contains(path.fileExtension) else {
      throw Problem("\(path.quoted) is a picture", remedy: .usePictureAsBackground)
    }
    let file = try ffmpeg.probe(path)
    guard let video = file.video, video.width > 0, video.height > 0,
      let nominalRate = video.nominalRate ?? video.averageRate
    else { throw Problem("\(path.quoted) has no video", remedy: .usePictureOrSoundElsewhere) }
    let lead = max(video.startTime - file.startTime, 0)
    let end = video.taggedDuration ?? file.duration
    guard let seconds = video.duration ?? end.map({ $0 - lead }) else {
      throw Problem(
        "\(path.quoted) does not say how long it is",
        fix: "Rewrite it first: ffmpeg -i IN -c copy OUT.mkv.")
    }

    self.path = path
    self.ffmpeg = ffmpeg
    self.lead = lead
    streamIndex = video.index
    canvas = video.shownCanvas
    sound = file.soundCodec.map { codec in
      Sound(path: path, codec: codec, duration: seconds, isOriginal: true, lead: lead)
    }

    let averageRate = video.averageRate ?? nominalRate
    frameRate = Self.steadyRate(nominal: nominalRate, average: averageRate)
    frameCount = max(Fraction(approximating: seconds).roundedProduct(with: frameRate), 1)
    // Matroska states one rate whatever its frames do, so they are counted.
    let counted = video.statesFrameCount ? nil : try ffmpeg.countPackets(of: video, in: path)
    let expected = Double(frameCount)
    isVariable = nominalRate != averageRate || abs((counted ?? expected) - expected) > 1

    isHDR = Self.hdrTransfers.contains(video.colorTransfer ?? "")
    isBT709 = video.isShownAsBT709
    let isLimited420 = video.pixelFormat == "yuv420p" && video.colorRange != "pc"
    isPlainBT709 = isBT709 && isLimited420 && video.squareWidth == video.width
  }

  /// A variable-rate file may claim hundreds of frames a second. It gets the usual rate next above
  /// its average.
  private static func steadyRate(nominal: Fraction, average: Fraction) -> Fraction {
    let isPlausible = nominal.value <= 61 && nominal.value < 1.9 * average.value
    if isPlausible || nominal == average { return nominal }
    return standardRates.filter { $0.value >= average.value * 0.995 }.min() ?? average
  }
}

// MARK: - Decoding

extension Footage {
  /// What decoded frames come as.
  enum Colors {
    case rgb
    /// 4:2:0 in limited range.
    case bt709
  }

  /// ffmpeg's arguments for opening the file, and the filters that give the wanted frames.
  struct Decoding {
    let input: [String]
    let filters: String
  }

  /// Decodes `frames`, at the steady rate unless `keepsTimes`.
  func decoding(_ frames: Range<Int>, as colors: Colors, keepsTimes: Bool = false) -> Decoding {
    var input = FFmpeg.localInputOnly
    // Where frames are even, half a frame early finds the very frame.
    let skipped = isVariable ? 0 : frames.lowerBound
    if skipped > 0 {
      let seekTime = lead + frameRate.time(ofFrame: 2 * skipped - 1) / 2
      input += ["-ss", seekTime.ffmpegTime]
    }
    input += ["-i", FFmpeg.url(ofFile: path)]

    var filters = ["setpts=PTS-STARTPTS"]
    filters += keepsTimes ? ownTimeFilters(frames) : steadyTimeFilters(frames, skipped: skipped)
    filters += colorFilters(colors)
    return Decoding(input: input, filters: filters.joined(separator: ","))
  }

  private func ownTimeFilters(_ frames: Range<Int>) -> [String] {
    let start = frameRate.time(ofFrame: frames.lowerBound).ffmpegTime
    var trim = "trim=start=\(start)"
    if frames.upperBound < frameCount {
      trim += ":end=\(frameRate.time(ofFrame: frames.upperBound).ffmpegTime)"
    }
    return [trim, "setpts=PTS-\(start)/TB"]
  }

  private func steadyTimeFilters(_ frames: Range<Int>, skipped: Int) -> [String] {
    [
      "fps=\(frameRate)",
      // Rounding can leave the stream a frame or two short of its stated length.
      "tpad=stop=3:stop_mode=clone",
      "trim=start_frame=\(frames.lowerBound - skipped):end_frame=\(frames.upperBound - skipped)",
      "setpts=PTS-STARTPTS",
    ]
  }

  private func colorFilters(_ colors: Colors) -> [String] {
    let matrix = isBT709 ? "bt709" : "auto"
    let scale =
      "scale=\(canvas.width):\(canvas.height):in_color_matrix=\(matrix)"
      + ":flags=bicubic+accurate_rnd+full_chroma_int"
    switch colors {
    case .rgb:
      return [scale, "format=rgb24"]
    case .bt709 where isPlainBT709:
      return ["format=yuv420p", "setsar=1"]
    case .bt709:
      return [scale + ":out_color_matrix=bt709:out_range=tv", "format=yuv420p", "setsar=1"]
    }
  }
}

extension ProbedStream {
  /// The width in square pixels. A stretched one is rounded to an even number.
  fileprivate var squareWidth: Double {
    guard let ratio = pixelAspectRatio?.value, ratio != 1 else { return width }
    return (width * ratio / 2).rounded() * 2
  }

  fileprivate var shownCanvas: PixelRect {
    let isOnItsSide = abs(rotation.remainder(dividingBy: 180)) > 45
    let shownWidth = isOnItsSide ? height : squareWidth
    let shownHeight = isOnItsSide ? squareWidth : height
    return PixelRect(covering: Rect(x: 0, y: 0, width: shownWidth, height: shownHeight))
  }

  /// Players take untagged high-definition video as BT.709, where ffmpeg would take it as BT.601.
  fileprivate var isShownAsBT709: Bool {
    let isHighDefinition = width >= 1280 || height > 576
    return colorSpace == "bt709" || (colorSpace == "unknown" && isHighDefinition)
  }
}
