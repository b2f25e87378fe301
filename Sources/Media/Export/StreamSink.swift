import Motion
import Platform
import Raster
import Support
import Synchronization

/// Frames one after another on standard output.
final class StreamSink: FrameSink {
  let isOrdered = true
  private let output: Output
  private let format: Output.StreamFormat
  private let task: ExportTask
  private let quality: Quality
  private let stream = OutputStream.standardOutput()
  private let written = Atomic(0)

  init(_ output: Output, format: Output.StreamFormat, task: ExportTask, quality: Quality) {
    (self.output, self.format, self.task, self.quality) = (output, format, task, quality)
    stream.enlargeIfPipe()
  }

  func makeEncoder() -> any FrameEncoder {
    let buffer: any FrameBuffer =
      switch format {
      case .rgba: RGBABuffer(isOpaque: task.source.isOpaque)
      case .y4m: YUVBuffer(canvas: task.source.canvas)
      case .png: PNG.sequenceBuffer(for: task.source, quality: quality)
      }
    return BufferEncoder(buffer) { [self] bytes, frame in
      let header = format == .y4m ? y4mHeader(frame: frame) : ""
      try stream.write(header)
      try stream.write(bytes)
      written.add(header.utf8.count + bytes.count, ordering: .relaxed)
    }
  }

  private func y4mHeader(frame: Int) -> String {
    let (canvas, rate) = (task.source.canvas, task.source.frameRate)
    let start =
      "YUV4MPEG2 W\(canvas.width) H\(canvas.height) F\(rate.numerator):\(rate.denominator) Ip A1:1 C420jpeg"
    return (frame == task.frames.lowerBound ? "\(start) XCOLORRANGE=LIMITED\n" : "") + "FRAME\n"
  }

  func finish() throws -> OutputReport {
    try stream.close()
    return output.report(
      of: task.source, frames: task.frames, bytes: written.load(ordering: .relaxed))
  }

  func commit() {}
  func abort() {}
}
