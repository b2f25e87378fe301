import Raster
import Support

/// Frames of one source with the outputs that take them. Each frame is drawn once for all of them.
package struct ExportTask: Sendable {
  package let source: FrameSource
  package let frames: Range<Int>
  package let outputs: [Output]

  package init(_ source: FrameSource, frames: Range<Int>? = nil, outputs: [Output]) {
    (self.source, self.frames, self.outputs) = (source, frames ?? 0..<source.frameCount, outputs)
  }
}

package enum Exporter {
  /// Writes all outputs, or none: each gets its name only when all are complete.
  package static func run(
    _ tasks: [ExportTask], settings: ExportSettings, progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws -> [OutputReport] {
    var sinks: [any FrameSink] = []
    var madeFolders: [String] = []
    return try Interruption.deferred {
      do {
        let total = tasks.reduce(0) { $0 + $1.frames.count }
        var done = 0
        for task in tasks {
          for output in task.outputs {
            if !output.isStream { madeFolders += try Files.makeFolder(output.folder) }
            sinks.append(try makeSink(for: output, task: task, settings: settings))
          }
          try FrameScheduler(task, sinks: sinks.suffix(task.outputs.count)).run(jobs: settings.jobs) {
            progress(done + $0, total)
          }
          done += task.frames.count
        }
        let reports = try sinks.map { try $0.finish() }
        try Interruption.check()
        for sink in sinks { try sink.commit() }
        return reports
      } catch {
        for sink in sinks { sink.abort() }
        for folder in madeFolders.reversed() { Files.remove(folder) }
        // An encoder that died of the interruption is not the cause.
        try Interruption.check()
        throw error
      }
    }
  }

  private static func makeSink(for output: Output, task: ExportTask, settings: ExportSettings) throws -> any FrameSink {
    switch output.kind {
    case .folder, .pattern: try SequenceSink(output, task: task, quality: settings.quality)
    case .still: StillSink(output, task: task, quality: settings.quality)
    case .stream(let format): StreamSink(output, format: format, task: task, quality: settings.quality)
    case .mp4: try MP4Sink(output, task: task, settings: settings)
    case .gif: try GIFSink(output, task: task, settings: settings)
    }
  }
}
