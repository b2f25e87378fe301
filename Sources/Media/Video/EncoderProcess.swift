import Motion
import Platform
import Raster
import Support

/// ffmpeg at work on one output, fed raw frames through a pipe.
final class EncoderProcess: Sendable {
  /// From ffmpeg 7.1 the frames' own tags win over the options.
  static let bt709 = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"

  let file: StagedFile
  private let output: Output
  private let task: ExportTask
  private let frameCount: Int
  private let ffmpeg: FFmpeg
  private let process: Subprocess

  /// `pixels` is the format of the frames, and `filters` and `encoding` say what to make of them.
  init(
    _ output: Output, task: ExportTask, settings: ExportSettings, pixels: String,
    filters: String = "null",
    encoding: [String]
  ) throws {
    let (source, (rate, count)) = (task.source, output.timing(of: task.source, frames: task.frames))
    (self.output, self.task, frameCount) = (output, task, count)
    ffmpeg = try settings.ffmpeg ?? FFmpeg(given: nil, for: output.path.quoted)
    let size = source.overlay?.area ?? source.canvas
    var inputs = [
      "-probesize", "32", "-f", "rawvideo", "-video_size", "\(size.width)x\(size.height)",
      "-framerate", "\(rate)",
      "-pixel_format", pixels, "-i", "pipe:0",
    ]
    var picture = ["-map", "0:v"] + (filters == "null" ? [] : ["-vf", filters])
    if let (footage, area) = source.overlay {
      let decoding = footage.decoding(task.frames, asRGB: false, keepsTimes: footage.isVariable)
      // Half a frame early, each frame of the footage meets the text that is nearest in time.
      let text =
        "[0:v]\(Self.bt709),settb=AVTB,setpts=PTS-\((rate.time(ofFrame: 1) / 2).text(places: 6))/TB[text]"
      let graph =
        "\(text);[1:\(footage.stream)]\(decoding.filters),\(Self.bt709)[footage];[footage][text]overlay=\(area.minX):\(area.minY),\(filters)[out]"
      inputs += decoding.input
      picture =
        try ["-filter_complex", graph, "-map", "[out]"]
        + (footage.isVariable ? ffmpeg.keepingFrameTimes() : ["-r", "\(rate)"])
    }
    let sound = source.sound?.arguments(
      for: output, index: source.overlay == nil ? 1 : 2,
      start: source.frameRate.time(ofFrame: task.frames.lowerBound),
      length: rate.time(ofFrame: count))
    let plain = [
      "-map_metadata", "-1", "-map_chapters", "-1", "-fflags", "+bitexact", "-flags:v", "+bitexact",
      "-flags:a",
      "+bitexact",
    ]
    let arguments = [
      ["-progress", "pipe:1"], inputs, sound?.input ?? [], picture, sound?.encoding ?? [], encoding,
      plain,
    ].flatMap { $0 }
    let file = try StagedFile(for: output.path)
    do {
      // Without `file:`, a name with a colon would be read as a protocol.
      (self.file, process) = (file, try ffmpeg.start(arguments + ["-y", "file:\(file.path)"]))
    } catch {
      file.discard()
      throw error
    }
  }

  /// An encoder that sends `buffer` for each frame that the output takes.
  func makeEncoder(_ buffer: any FrameBuffer) -> any FrameEncoder {
    BufferEncoder(buffer) { [self] bytes, frame in
      guard takes(frame - task.frames.lowerBound) else { return }
      do {
        try process.input.write(bytes)
      } catch {
        try Interruption.check()
        // Uneven footage may end before the last frames of its text. What ffmpeg wrote is checked in the end.
        guard task.source.overlay != nil, process.finish().status == 0 else {
          throw failure("ffmpeg stopped early")
        }
      }
    }
  }

  /// An output at a lower rate takes the last frame of each stretch, so that the end state is shown; but of the first
  /// stretch it takes the first, if that is a poster.
  private func takes(_ number: Int) -> Bool {
    let total = task.frames.count
    let stretch = number * frameCount / total
    return stretch == 0 && task.source.opensWithPoster
      ? number == 0 : (number + 1) * frameCount / total > stretch
  }

  /// ffmpeg can exit 0 on a short stream or a full disk, so its count of frames and its file are checked too.
  /// Returns that count.
  @discardableResult
  func finish() throws -> Int {
    let ending = process.finish()
    guard ending.status == 0 else { throw failure("ffmpeg failed") }
    let lines = String(decoding: ending.output, as: UTF8.self).split(whereSeparator: \.isNewline)
    let encoded =
      lines.last { $0.hasPrefix("frame=") }.flatMap { Int($0.dropFirst(6).trimmed) } ?? 0
    // An animated WebP is one packet, and newer versions count packets.
    let isUneven = task.source.overlay?.footage.isVariable == true && encoded > 0
    guard encoded == frameCount || isUneven || (output.kind == .webp && encoded == 1) else {
      throw failure("ffmpeg encoded \(encoded) of \(frameCount) frames")
    }
    guard Files.size(of: file.path) ?? 0 > 0, ending.errors.firstRange(of: "No space left") == nil
    else {
      throw failure("ffmpeg left no file, or only a part of it")
    }
    return isUneven ? encoded : frameCount
  }

  func failure(_ what: String) -> any Error {
    let ending = process.finish()
    // Asking for the encoders costs as much as starting ffmpeg, so for the usual formats it is done only now.
    if ending.errors.lowercased().firstRange(of: "encoder") != nil
      || ending.errors.firstRange(of: "Unrecognized option") != nil,
      case .failure(let lack) = Result(catching: {
        try ffmpeg.requireEncoder(for: output, withSound: task.source.sound != nil)
      })
    {
      return lack
    }
    let words = ending.lastWords.replacing("file:\(file.path)", with: output.path)
    return Problem(
      "cannot write \(output.path.quoted): \(what) (exit \(ending.status)): \(words)",
      kind: .failure)
  }

  func abort() {
    process.finish(killing: true)
    file.discard()
  }
}
