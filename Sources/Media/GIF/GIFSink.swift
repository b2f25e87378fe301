import Motion
import Platform
import Raster
import Support

/// A GIF with one palette, which is chosen before the first frame, so that no frame has to be held back.
final class GIFSink: FrameSink {
  let isOrdered = true
  private let output: Output
  private let task: ExportTask
  private let encoder: EncoderProcess
  private let palette: Palette

  init(_ output: Output, task: ExportTask, settings: ExportSettings) throws {
    // ffmpeg's number counts the repeats after the first play; 0 is forever and -1 is none.
    let loop = settings.plays.map { $0 == 1 ? -1 : $0 - 1 } ?? 0
    // A frame with clear pixels cannot be stored as a difference from the one before.
    let differences = task.source.isOpaque ? [] : ["-gifflags", "0"]
    (self.output, self.task) = (output, task)
    encoder = try EncoderProcess(
      output, task: task, settings: settings, pixels: "pal8",
      encoding: ["-c:v", "gif", "-pix_fmt", "pal8"] + differences + [
        "-loop", "\(loop)", "-f", "gif",
      ])
    do {
      palette = try Palette(for: task, quality: settings.quality, limit: output.reduction.level)
    } catch {
      encoder.abort()
      throw error
    }
  }

  func makeEncoder() -> any FrameEncoder {
    encoder.makeEncoder(IndexedBuffer(canvas: task.source.canvas, palette: palette))
  }

  func finish() throws -> OutputReport {
    try encoder.finish()
    let (rate, count) = output.timing(of: task.source, frames: task.frames)
    let file = GIFFile(path: encoder.file.path)
    guard file.retime(rate: rate, clearsFrames: !task.source.isOpaque) == count else {
      throw encoder.failure("the file is cut short, as on a full disk")
    }
    try file.insert(comment: task.source.metadata, knownAs: output.path)
    return output.report(
      of: task.source, frames: task.frames, bytes: Files.size(of: file.path) ?? 0)
  }

  func commit() throws { try encoder.file.commit() }
  func abort() { encoder.abort() }
}
