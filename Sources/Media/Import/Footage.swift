import Motion
import Raster
import Support
import Synchronization

/// A video to draw over, as it is shown: upright, with square pixels and at a steady rate.
package final class Footage: BackdropSource {
  /// One decoding, which runs forwards only.
  private struct Playback {
    var process: Subprocess?
    var nextFrame = 0
    /// Frames that were passed on the way to a later one, for the workers that are about to ask for them.
    var passed: [Int: Bitmap] = [:]
  }

  /// Further ahead than this, starting again is quicker than reading the frames between.
  private static let longestSkip = 150
  private static let standardRates = [24, 25, 30, 48, 50, 60, 120].flatMap {
    [Fraction($0), Fraction($0 * 1000, over: 1001)]
  }

  package let canvas: PixelRect
  package let frameRate: Fraction
  package let frameCount: Int
  package let sound: Sound?
  package let isHDR: Bool
  private let path: String
  private let stream: String
  private let matrix: String
  private let ffmpeg: FFmpeg
  private let lookBack: Int
  private let playback = Mutex(Playback())

  /// Up to `jobs` workers ask for frames at once.
  package init(path: String, ffmpeg: FFmpeg, jobs: Int) throws {
    let sections = try ffmpeg.probe(
      path,
      entries:
        "stream=index,codec_type,codec_name,width,height,r_frame_rate,avg_frame_rate,start_time,duration,color_space,color_transfer,"
        + "sample_aspect_ratio:stream_side_data=rotation:stream_disposition=attached_pic:stream_tags=DURATION:format=start_time,duration"
    )
    func ratio(_ text: String?) -> Fraction? {
      let parts = (text ?? "").split { $0 == "/" || $0 == ":" }.compactMap { Int($0) }
      return parts.count == 2 && parts[0] > 0 && parts[1] > 0 ? Fraction(parts[0], over: parts[1]) : nil
    }
    func number(_ section: [String: String]?, _ key: String) -> Double? {
      section?[key].flatMap { Double(decimal: $0) }
    }
    guard let video = sections.first(where: { $0["codec_type"] == "video" && $0["DISPOSITION:attached_pic"] != "1" }),
      let stored = number(video, "width"), let height = number(video, "height"), stored > 0, height > 0,
      let nominal = ratio(video["r_frame_rate"]) ?? ratio(video["avg_frame_rate"])
    else { throw Problem("\(path.quoted) has no video", fix: "For a picture use --background, and for sound --audio.") }

    let width =
      ratio(video["sample_aspect_ratio"]).flatMap { $0.value == 1 ? nil : (stored * $0.value / 2).rounded() * 2 }
      ?? stored
    let isTurned = abs((number(video, "rotation") ?? 0).remainder(dividingBy: 180)) > 45
    canvas = PixelRect(maxX: Int(isTurned ? height : width), maxY: Int(isTurned ? width : height))
    // A variable-rate file may claim hundreds of frames a second. It gets the usual rate next above its average.
    let average = ratio(video["avg_frame_rate"]) ?? nominal
    let steady = Self.standardRates.filter { $0.value >= average.value * 0.995 }.min {
      abs($0.value - average.value) < abs($1.value - average.value)
    }
    frameRate =
      nominal.value <= 61 && nominal.value < 1.9 * average.value || nominal == average ? nominal : steady ?? average
    // Matroska keeps a stream's length in a tag, as hours:minutes:seconds.
    let tagged = video["TAG:DURATION"]?.split(separator: ":").reduce(0) { $0 * 60 + (Double(decimal: $1) ?? 0) }
    let lead = max((number(video, "start_time") ?? 0) - (number(sections.last, "start_time") ?? 0), 0)
    guard let seconds = number(video, "duration") ?? (tagged ?? number(sections.last, "duration")).map({ $0 - lead })
    else {
      throw Problem(
        "\(path.quoted) does not say how long it is", fix: "Rewrite it first: ffmpeg -i IN -c copy OUT.mkv.")
    }
    frameCount = max(Fraction(approximating: seconds).roundedProduct(with: frameRate), 1)
    var sound = sections.first { $0["codec_type"] == "audio" }?["codec_name"].map {
      Sound(path: path, codec: $0, duration: seconds, isOriginal: true)
    }
    sound?.lead = lead
    self.sound = sound
    isHDR = ["smpte2084", "arib-std-b67"].contains(video["color_transfer"])
    // Players take untagged high-definition video as BT.709, where ffmpeg would take it as BT.601.
    matrix =
      video["color_space", default: "unknown"] == "unknown" && (stored >= 1280 || height > 576) ? "bt709" : "auto"
    (self.path, self.ffmpeg, stream, lookBack) = (path, ffmpeg, video["index"] ?? "0", 2 * jobs)
  }

  deinit { playback.withLock { _ = $0.process?.finish(killing: true) } }

  package func bitmap(forFrame frame: Int) throws -> Bitmap {
    // A still may ask for the very end, where no frame starts.
    let frame = min(frame, frameCount - 1)
    return try playback.withLock { playback in
      if let passed = playback.passed.removeValue(forKey: frame) { return passed }
      if playback.process == nil || frame < playback.nextFrame || frame > playback.nextFrame + Self.longestSkip {
        playback.process?.finish(killing: true)
        let first = max(frame - lookBack, 0)
        playback = Playback(process: try decode(from: first), nextFrame: first)
      }
      while true {
        let bitmap = Bitmap(canvas, format: .color)
        guard
          try playback.process?.read(into: UnsafeMutableRawBufferPointer(start: bitmap.bytes, count: bitmap.byteCount))
            == true
        else {
          let words = playback.process?.finish().lastWords ?? ""
          throw Problem(
            "\(path.quoted) ends or is damaged at frame \(playback.nextFrame) of \(frameCount). \(words)".trimmed,
            kind: .failure)
        }
        playback.nextFrame += 1
        if playback.nextFrame > frame { return bitmap }
        playback.passed = playback.passed.filter { $0.key >= frame - lookBack }
        playback.passed[playback.nextFrame - 1] = bitmap
      }
    }
  }

  private func decode(from frame: Int) throws -> Subprocess {
    let filters = [
      // Rounding can leave the stream a frame or two short of its stated length.
      "setpts=PTS-STARTPTS", "fps=\(frameRate)", "tpad=stop=3:stop_mode=clone", "trim=start_frame=\(frame)",
      "setpts=PTS-STARTPTS",
      "scale=\(canvas.width):\(canvas.height):in_color_matrix=\(matrix):flags=bicubic+accurate_rnd+full_chroma_int",
      "format=rgb24",
    ]
    return try ffmpeg.start(
      FFmpeg.localInputOnly + ["-i", "file:\(path)", "-map", "0:\(stream)", "-vf", filters.joined(separator: ",")]
        + ["-r", "\(frameRate)", "-pix_fmt", "rgba", "-f", "rawvideo", "pipe:1"], outputLimit: nil)
  }
}
