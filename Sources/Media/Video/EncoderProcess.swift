import Motion
import Raster
import Support

/// ffmpeg at work on one output, fed raw frames through a pipe.
final class EncoderProcess: Sendable {
  let file: StagedFile
  private let output: Output
  private let task: ExportTask
  private let frameCount: Int
  private let ffmpeg: FFmpeg
  private let process: Subprocess

  /// `input` describes the pixels, and `encoding` what to make of them.
  init(_ output: Output, task: ExportTask, settings: ExportSettings, input: [String], encoding: [String]) throws {
    let (rate, count) = output.timing(of: task.source, frames: task.frames)
    let canvas = task.source.canvas
    (self.output, self.task, frameCount, file) = (output, task, count, StagedFile(for: output.path))
    ffmpeg = try settings.ffmpeg ?? FFmpeg(given: nil, for: output.path.quoted)
    let sound = task.source.sound?.arguments(
      for: output, start: task.source.frameRate.time(ofFrame: task.frames.lowerBound), length: rate.time(ofFrame: count)
    )
    // Without `file:`, a name with a colon would be read as a protocol.
    process = try ffmpeg.start(
      ["-progress", "pipe:1", "-probesize", "32", "-f", "rawvideo", "-video_size", "\(canvas.width)x\(canvas.height)"]
        + ["-framerate", "\(rate)"] + input + ["-i", "pipe:0"] + (sound ?? []) + encoding
        + ["-fflags", "+bitexact", "-flags:v", "+bitexact", "-flags:a", "+bitexact", "-y", "file:\(file.path)"])
  }

  /// An encoder that sends `buffer` for each frame that the output takes.
  func makeEncoder(_ buffer: any FrameBuffer) -> any FrameEncoder {
    BufferEncoder(buffer) { [self] bytes, frame in
      guard takes(frame - task.frames.lowerBound) else { return }
      do {
        try process.input.write(bytes)
      } catch {
        try Interruption.check()
        throw failure("ffmpeg stopped early")
      }
    }
  }

  /// An output at a lower rate takes the last frame of each stretch, so that the end state is shown; but of the first
  /// stretch it takes the first, if that is a poster.
  private func takes(_ number: Int) -> Bool {
    let total = task.frames.count
    let stretch = number * frameCount / total
    return stretch == 0 && task.source.opensWithPoster ? number == 0 : (number + 1) * frameCount / total > stretch
  }

  /// ffmpeg can exit 0 on a short stream or a full disk, so its count of frames and its file are checked too.
  func finish() throws {
    let ending = process.finish()
    guard ending.status == 0 else { throw failure("ffmpeg failed") }
    let lines = String(decoding: ending.output, as: UTF8.self).split(whereSeparator: \.isNewline)
    let encoded = lines.last { $0.hasPrefix("frame=") }.flatMap { Int($0.dropFirst(6).trimmed) } ?? 0
    // An animated WebP is one packet, and newer versions count packets.
    guard encoded == frameCount || (output.kind == .webp && encoded == 1) else {
      throw failure("ffmpeg encoded \(encoded) of \(frameCount) frames")
    }
    guard Files.size(of: file.path) ?? 0 > 0, ending.errors.firstRange(of: "No space left") == nil else {
      throw failure("ffmpeg left no file, or only a part of it")
    }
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
      "cannot write \(output.path.quoted): \(what) (exit \(ending.status))\(words.isEmpty ? "" : ": \(words)")",
      kind: .failure)
  }

  func abort() {
    process.finish(killing: true)
    file.discard()
  }
}
