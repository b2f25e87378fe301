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
        try Interruption.committing { try exporter.commit(as: reports.map(\.output)) }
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
    let total = tasks.map(\.paintedFrameCount).reduce(0, +)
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
        let index = reports.count
        let small = try shrink(attempt, sinkIndex: index, of: task, progress: showProgress)
        reports.append(try verify(small, sinkIndex: index, of: task, progress: showProgress))
      }
      done += task.paintedFrameCount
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
    let painted = zip(outputs, added).compactMap { $0.format.takesPixels ? $1 : nil }
    if !painted.isEmpty {
      try FrameScheduler(task.ending(at: settings.deadline), sinks: painted).run(
        jobs: settings.jobs, progress: progress)
    }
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
        throw Self.unmetBudget(budget, of: attempt, smallest: smallest)
      }
      output.reduction = step
      report = try rewrite(output, sinkIndex: sinkIndex, of: task, progress: progress)
    }
    return report
  }

  private static func unmetBudget(_ budget: Int, of report: OutputReport, smallest: Int) -> Problem
  {
    let output = report.output
    let cause = "\(output.path.quoted) cannot be made smaller than \(smallest.grouped) bytes"
    let isJPEG = output.format.name == OutputFormat.jpeg.name
    guard let rules = output.rules,
      [rules.mostBytes(on: report.canvas), rules.mostStillBytes].contains(budget)
    else {
      return Problem(
        "\(cause), and the budget is \(budget.grouped)",
        remedy: output.isStill ? .raiseByteBudgetOfStill(isJPEG: isJPEG) : .raiseByteBudget)
    }
    let fix =
      isJPEG
      ? "Use a smaller size or a calmer picture."
      : "Use a smaller size or less motion. A photo is smallest as a .jpg still."
    return Problem(
      "\(cause), and the rule max-bytes of \(rules.name.printable) allows \(budget.grouped)",
      fix: fix
    ).coded(.channel)
  }

  /// Holds the real file against its channel's rules. One that can be mended is written again.
  private mutating func verify(
    _ attempt: OutputReport, sinkIndex: Int, of task: ExportTask, progress: (Int) -> Void
  ) throws -> OutputReport {
    let output = attempt.output
    guard let rules = output.rules, let path = sinks[sinkIndex].stagedPath else { return attempt }
    let facts = try FileFacts(measuring: path, of: attempt, from: task.source, settings: settings)
    if let corrected = output.corrected(for: facts) {
      var again = try rewrite(corrected, sinkIndex: sinkIndex, of: task, progress: progress)
      if corrected.reduction.paddedBitRate == nil {
        again = try shrink(again, sinkIndex: sinkIndex, of: task, progress: progress)
      }
      return try verify(again, sinkIndex: sinkIndex, of: task, progress: progress)
    }

    var report = attempt
    report.verdicts = rules.verdicts(on: facts)
    if let broken = report.verdicts.first(where: { !$0.passes }) {
      throw rules.problem(of: broken, about: output.path.quoted, at: nil)
    }
    if let budget = output.budget, report.bytes > budget, !output.mayExceedBudget {
      let cause = "\(output.path.quoted) needs \(report.bytes.grouped) bytes for its least bitrate"
      throw Problem(cause, remedy: .raiseByteBudget)
    }
    return report
  }

  private mutating func rewrite(
    _ output: Output, sinkIndex: Int, of task: ExportTask, progress: (Int) -> Void
  ) throws -> OutputReport {
    sinks[sinkIndex].abort()
    let report = try write([output], of: task, progress: progress)[0]
    sinks[sinkIndex] = sinks.removeLast()
    return report
  }

  private func commit(as outputs: [Output]) throws {
    for (sink, output) in zip(sinks, outputs) {
      if let area = settings.holdingArea, let path = sink.stagedPath {
        try Files.move(path, to: area.place(for: output.path))
      } else {
        try sink.commit()
      }
    }
  }

  private func abort() {
    for sink in sinks { sink.abort() }
    for folder in madeFolders.reversed() { Files.remove(folder) }
  }
}
