import Platform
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

  /// How many workers there is memory for. Each holds the frame, its encoded form for each output, and its caches.
  package func affordableWorkers() throws -> Int {
    let pixelBytes = outputs.reduce(4) { $0 + ($1.kind == .still ? 8 : 4) }
    let needed = source.canvas.width * source.canvas.height * pixelBytes + 24_000_000
    guard needed <= Machine.memory else {
      throw Problem(
        "a frame of \(source.canvas.width)x\(source.canvas.height) needs about \(needed.byteSize), and the process may have \(Machine.memory.byteSize)",
        remedy: .useSmallerCanvas)
    }
    return Machine.memory / needed
  }
}

package enum Exporter {
  /// Writes all outputs, or none: each gets its name only when all are complete.
  package static func run(
    _ tasks: [ExportTask], settings: ExportSettings,
    progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws -> [OutputReport] {
    var sinks: [any FrameSink] = []
    var madeFolders: [String] = []
    let total = tasks.reduce(0) { $0 + $1.frames.count }
    var done = 0
    func write(_ task: ExportTask, to outputs: [Output]) throws -> [OutputReport] {
      for output in outputs {
        sinks.append(try makeSink(for: output, task: task, settings: settings))
      }
      let own = Array(sinks.suffix(outputs.count))
      try FrameScheduler(task, sinks: own).run(jobs: settings.jobs) { progress(done + $0, total) }
      return try own.map { try $0.finish() }
    }
    /// Writes an output that came out too large again, with less and less, until it fits.
    func shrink(_ first: OutputReport, sink index: Int, in task: ExportTask) throws -> OutputReport
    {
      var (report, output) = (first, first.output)
      var steps =
        Reduction.steps(for: output.kind, hasSmoothAreas: task.source.hasSmoothAreas)?.dropFirst()
        ?? []
      while let budget = output.budget, report.bytes > budget {
        guard let step = steps.popFirst() else {
          throw Problem(
            "\(output.path.quoted) cannot be made smaller than \(report.bytes.grouped) bytes, and the budget is \(budget.grouped)",
            remedy: .raiseByteBudget)
        }
        sinks[index].abort()
        output.reduction = step
        report = try write(task, to: [output])[0]
        sinks[index] = sinks.removeLast()
      }
      return report
    }

    return try Interruption.deferred {
      do {
        var reports: [OutputReport] = []
        for task in tasks {
          for output in task.outputs where !output.isStream {
            madeFolders += try Files.makeFolder(output.folder)
          }
          for report in try write(task, to: task.outputs) {
            reports.append(try shrink(report, sink: reports.count, in: task))
          }
          done += task.frames.count
        }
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

  private static func makeSink(for output: Output, task: ExportTask, settings: ExportSettings)
    throws -> any FrameSink
  {
    switch output.kind {
    case .folder, .pattern: try SequenceSink(output, task: task, quality: settings.quality)
    case .still: try StillSink(output, task: task, quality: settings.quality)
    case .stream(let format):
      StreamSink(output, format: format, task: task, quality: settings.quality)
    case .mp4, .mov, .webm, .apng, .webp: try VideoSink(output, task: task, settings: settings)
    case .gif: try GIFSink(output, task: task, settings: settings)
    }
  }
}
