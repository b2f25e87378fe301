import Raster
import Support

/// H.264 in MP4, tagged as BT.709 and ready to stream.
final class MP4Sink: FrameSink {
  let isOrdered = true
  private let output: Output
  private let task: ExportTask
  private let encoder: EncoderProcess

  init(_ output: Output, task: ExportTask, settings: ExportSettings) throws {
    let tags = ["-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv"]
    // From ffmpeg 7.1 the frames' own tags win over the options, so they are set as well.
    let frameTags = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
    (self.output, self.task) = (output, task)
    encoder = try EncoderProcess(
      output, task: task, settings: settings, input: ["-pixel_format", "yuv420p"],
      encoding: ["-vf", frameTags, "-c:v", "libx264", "-threads", "\(min(settings.jobs, 16))"]
        + Self.tuning(for: settings.quality) + tags
        + [
          "-chroma_sample_location", "center", "-metadata", "title=\(task.source.metadata)", "-movflags", "+faststart",
          "-f", "mp4",
        ])
  }

  /// A constant quantizer needs no look-ahead, which on mostly still frames costs more than the encoding itself.
  private static func tuning(for quality: Quality) -> [String] {
    switch quality {
    case .draft: ["-preset", "ultrafast", "-qp", "28"]
    case .standard: ["-preset", "veryfast", "-qp", "24", "-x264-params", "bframes=0:scenecut=0:weightp=0"]
    case .high: ["-preset", "slow", "-crf", "14"]
    }
  }

  func makeEncoder() -> any FrameEncoder {
    BufferEncoder(YUVBuffer(canvas: task.source.canvas)) { [encoder] bytes, _ in try encoder.send(bytes) }
  }

  func finish() throws -> OutputReport {
    try encoder.finish()
    return output.report(of: task.source, frames: task.frames, bytes: Files.size(of: encoder.file.path) ?? 0)
  }

  func commit() throws { try encoder.file.commit() }
  func abort() { encoder.abort() }
}
