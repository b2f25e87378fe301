import Platform
import Raster
import Support

/// What a channel's rules ask about a file. A fact is nil if it does not apply, or is not known yet.
package struct FileFacts: Sendable {
  let format: OutputFormat
  var canvas: PixelRect
  var bytes: Int?
  /// Where frames differ in length, by the shortest.
  var rate: Double?
  /// In seconds, with all plays.
  var duration: Double?
  /// Of the picture, in kilobits a second.
  var bitRate: Double?
  var hasSound: Bool?
  /// In LUFS. Minus infinity for silence.
  var loudness: Double?
  var hasEditList: Bool?

  /// What is known before the file is written. `plays` is nil for forever.
  package init(planned report: OutputReport, plays: Int?) {
    format = report.output.format
    canvas = report.canvas
    guard !format.isStill else { return }
    if format.takesPixels { rate = report.frameRate.value }
    let once = report.frameRate.time(ofFrame: report.frameCount)
    let unlimited = format.isAd ? 1 : Double.infinity
    duration = format.takesPlays ? once * (plays.map(Double.init) ?? unlimited) : once
  }

  /// What the finished file at `path` says itself.
  init(measuring path: String, of report: OutputReport, settings: ExportSettings) throws {
    self.init(planned: report, plays: settings.plays)
    bytes = Files.size(of: path)
    if report.output.gifWriter != nil {
      try measureGIF(at: path)
    } else if format.kind == .video, let ffmpeg = settings.ffmpeg {
      try measureVideo(at: path, ffmpeg: ffmpeg, withLoudness: report.output.rules?.loudness != nil)
    }
  }

  private mutating func measureGIF(at path: String) throws {
    guard let playback = GIFFile(path: path).playback() else { throw Self.unreadable }
    // One frame that stays has no rate.
    rate = playback.delays.count > 1 ? playback.delays.min().map { 100 / Double($0) } : 0
    let once = Double(playback.delays.reduce(0, +)) / 100
    duration = once * (playback.plays.map(Double.init) ?? .infinity)
  }

  private mutating func measureVideo(at path: String, ffmpeg: FFmpeg, withLoudness: Bool) throws {
    let file = try ffmpeg.probe(path)
    guard let video = file.video, let length = video.duration ?? file.duration, length > 0 else {
      throw Self.unreadable
    }
    canvas = PixelRect(maxX: Int(video.width), maxY: Int(video.height))
    rate = video.averageRate?.value ?? rate
    duration = length
    bitRate = (video.bitRate ?? Double(bytes ?? 0) * 8 / length) / 1000
    hasSound = file.sound != nil
    hasEditList = Files.edit(path) { MP4Boxes.holdEditList(UnsafeRawBufferPointer($0)) }
    guard withLoudness, file.sound != nil else { return }
    let input = FFmpeg.localInputOnly + ["-i", FFmpeg.url(ofFile: path)]
    loudness = try ffmpeg.loudness(input: input, graph: "[0:a:0]anull")
  }

  private static let unreadable = Problem("the written file cannot be read again", kind: .failure)
}

/// The nested boxes of ISO 14496-12. Each opens with its size and its name, in four bytes each.
private enum MP4Boxes {
  private static let headerSize = 8
  /// The boxes on the way to a track's edit list.
  private static let path = ["moov", "trak", "edts", "elst"]

  static func holdEditList(_ bytes: UnsafeRawBufferPointer, depth: Int = 0) -> Bool {
    guard depth < path.count else { return true }
    func number(_ bytes: Slice<UnsafeRawBufferPointer>) -> Int {
      bytes.reduce(0) { $0 << 8 | Int($1) }
    }
    var rest = bytes[...]
    while rest.count >= headerSize {
      let short = number(rest.prefix(4))
      // A size of 1 says that the true one follows the name.
      let size = short == 1 ? number(rest.dropFirst(headerSize).prefix(8)) : short
      guard size >= headerSize else { return false }
      let contents = UnsafeRawBufferPointer(rebasing: rest.prefix(size).dropFirst(headerSize))
      if rest.dropFirst(4).starts(with: path[depth].utf8), holdEditList(contents, depth: depth + 1)
      {
        return true
      }
      rest = rest.dropFirst(size)
    }
    return false
  }
}
