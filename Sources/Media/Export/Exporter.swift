import Platform
import Support

/// Writes all outputs, or none: each gets its name only when all are complete.
package struct Exporter {
  private let settings: ExportSettings
  /// One for each output so far, in order.
  private var sinks: [any FrameSink] = []
  private var madeFolders: [String] = []

  /// `progress` counts frames. The reports are in the order of the tasks and their outputs.
  package static func run(
    _ tasks: [ExportTask], settings: ExportSettings,
    progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws -> [OutputReport] {
    var exporter = Exporter(settings: settings)
    return try Interruption.deferred {
      defer { exporter.madeFolders.forEach(Interruption.forget(newFolder:)) }
      do {
        let reports = try exporter.write(tasks, progress: progress)
        try Interruption.check()
        try Interruption.committing(exporter.commit)
        return reports
      } catch {
        exporter.abort()
        // An encoder that died of the interruption is not the cause.
        try Interruption.check()
        throw error
      }
    }
  }

  private mutating func write(
    _ tasks: [ExportTask], progress: (_ done: Int, _ total: Int) -> Void
  ) throws -> [OutputReport] {
    let total = tasks.map(\.frames.count).reduce(0, +)
    var done = 0
    var reports: [OutputReport] = []
    func showProgress(doneInTask: Int) { progress(done + doneInTask, total) }

    for task in tasks {
      for output in task.outputs where !output.isStream {
        let made = try Files.makeFolder(output.folder)
        made.forEach(Interruption.note(newFolder:))
        madeFolders += made
      }
      for attempt in try write(task.outputs, of: task, progress: showProgress) {
        let report = try shrink(attempt, sinkIndex: reports.count, of: task, progress: showProgress)
        reports.append(report)
      }
      done += task.frames.count
    }
    return reports
  }

  /// Adds a sink for each of `outputs`, and completes them under their temporary names.
  private mutating func write(
    _ outputs: [Output], of task: ExportTask, progress: (Int) -> Void
  ) throws -> [OutputReport] {
    for output in outputs {
      let job = OutputJob(output, of: task, settings: settings)
      sinks.append(try output.format.makeSink(job))
    }
    let added = Array(sinks.suffix(outputs.count))
    try FrameScheduler(task, sinks: added).run(jobs: settings.jobs, progress: progress)
    return try added.map { try $0.finish() }
  }

  /// Writes an output that came out too large again, with less and less, until it fits.
  private mutating func shrink(
    _ attempt: OutputReport, sinkIndex: Int, of task: ExportTask, progress: (Int) -> Void
  ) throws -> OutputReport {
    var report = attempt
    var output = attempt.output
    var steps = ArraySlice(output.format.budgetSteps?.steps(for: task.source) ?? [])
    // What may stay too large is better left whole.
    if output.mayExceedBudget { steps.append(Reduction()) }
    var smallest = report.bytes
    while let budget = output.budget, report.bytes > budget {
      smallest = min(smallest, report.bytes)
      guard let step = steps.popFirst() else {
        if output.mayExceedBudget { break }
        throw Problem(
          "\(output.path.quoted) cannot be made smaller than \(smallest.grouped) bytes, "
            + "and the budget is \(budget.grouped)",
          remedy: output.isStill ? .raiseByteBudgetOfStill : .raiseByteBudget)
      }
      sinks[sinkIndex].abort()
      output.reduction = step
      report = try write([output], of: task, progress: progress)[0]
      sinks[sinkIndex] = sinks.removeLast()
    }
    return report
  }

  private func commit() throws {
    for sink in sinks { try sink.commit() }
  }

  private func abort() {
    for sink in sinks { sink.abort() }
    for folder in madeFolders.reversed() { Files.remove(folder) }
  }
}
