import Motion
import Raster
import Support

/// The ffmpeg program.
package struct FFmpeg: Sendable {
  let path: String

  /// Finds it at `given`, else at `TEXTFX_FFMPEG`, else in `PATH`. `purpose` says what needs it.
  package init(given: String?, at place: Place? = nil, for purpose: String) throws {
    let variable = Machine.variable("TEXTFX_FFMPEG")
    guard let path = Machine.findProgram(given ?? variable ?? "ffmpeg") else {
      throw Problem(
        "\(purpose) needs ffmpeg, which "
          + ((given ?? variable).map {
            Files.kind(of: $0) == nil ? "is not at \($0.quoted)" : "cannot be run as \($0.quoted)"
          } ?? "is not in PATH"),
        fix: "Install it (apt install ffmpeg), or name it with --ffmpeg or TEXTFX_FFMPEG.",
        at: given == nil && variable != nil ? .named("TEXTFX_FFMPEG") : place)
    }
    self.path = path
  }

  func start(_ arguments: [String], outputLimit: Int = 1 << 16) throws -> Subprocess {
    try Subprocess(
      path, ["-hide_banner", "-nostdin", "-nostats", "-loglevel", "error", "-xerror"] + arguments,
      outputLimit: outputLimit)
  }
}

extension Subprocess.Ending {
  /// The last few lines of the program's messages.
  var lastWords: String {
    let lines = errors.split(whereSeparator: \.isNewline).map(\.trimmed).filter { !$0.isEmpty }
    return lines.suffix(4).map { String($0.suffix(300)).printable }.joined(separator: "; ")
  }
}

/// ffmpeg at work on one output, fed raw frames through a pipe.
final class EncoderProcess: Sendable {
  let file: StagedFile
  private let output: Output
  private let frameCount: Int
  private let process: Subprocess

  /// `input` describes the pixels, and `encoding` what to make of them.
  init(_ output: Output, task: ExportTask, settings: ExportSettings, input: [String], encoding: [String]) throws {
    let (rate, count) = output.timing(of: task.source, frames: task.frames)
    let canvas = task.source.canvas
    (self.output, frameCount, file) = (output, count, StagedFile(for: output.path))
    let ffmpeg = try settings.ffmpeg ?? FFmpeg(given: nil, for: output.path.quoted)
    // Without `file:`, a name with a colon would be read as a protocol.
    process = try ffmpeg.start(
      ["-progress", "pipe:1", "-probesize", "32", "-f", "rawvideo", "-video_size", "\(canvas.width)x\(canvas.height)"]
        + ["-framerate", "\(rate)"] + input + ["-i", "pipe:0"] + encoding
        + ["-fflags", "+bitexact", "-flags:v", "+bitexact", "-y", "file:\(file.path)"])
  }

  func send(_ frame: UnsafeRawBufferPointer) throws {
    do {
      try process.input.write(frame)
    } catch {
      try Interruption.check()
      throw failure("ffmpeg stopped early")
    }
  }

  /// ffmpeg can exit 0 on a short stream or a full disk, so its count of frames and its file are checked too.
  func finish() throws {
    let ending = process.finish()
    guard ending.status == 0 else { throw failure("ffmpeg failed") }
    let lines = String(decoding: ending.output, as: UTF8.self).split(whereSeparator: \.isNewline)
    let encoded = lines.last { $0.hasPrefix("frame=") }.flatMap { Int($0.dropFirst(6).trimmed) } ?? 0
    guard encoded == frameCount else { throw failure("ffmpeg encoded \(encoded) of \(frameCount) frames") }
    guard Files.size(of: file.path) ?? 0 > 0 else { throw failure("ffmpeg left no file") }
  }

  func failure(_ what: String) -> Problem {
    let ending = process.finish()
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
