import Composer
import Formats
import Media
import Platform
import Rendering
import Support

/// One variant among some rows' results.
private struct VariantIndex {
  let row: Int
  let variant: Int
}

extension [RowResult] {
  fileprivate func variantIndices(where isWanted: (RowResult.Variant) -> Bool) -> [VariantIndex] {
    indices.flatMap { row in
      let wanted = self[row].variants.indices.filter { isWanted(self[row].variants[$0]) }
      return wanted.map { VariantIndex(row: row, variant: $0) }
    }
  }
}

extension Campaign {
  /// Renders what is not current. `progress` gets the rows that are done and those there are to do.
  package func render(
    _ rows: inout [RowResult], progress: (_ done: Int, _ total: Int) -> Void
  ) throws {
    let checked = rows
    let pending = rows.variantIndices(where: \.isPending)
    // For each number of finished variants, the number of finished rows.
    var finishedRows = [0]
    for (number, index) in pending.enumerated() {
      let endsRow = number == pending.count - 1 || pending[number + 1].row != index.row
      finishedRows.append(finishedRows[number] + (endsRow ? 1 : 0))
    }

    let workers = max(jobs / max(pending.count, 1), 1)
    let results = try Crew.map(
      pending.count, size: jobs,
      progress: { progress(finishedRows[$0], finishedRows[pending.count]) }
    ) { [self] number in
      render(checked[pending[number].row], variant: pending[number].variant, workers: workers)
    }
    for (index, result) in zip(pending, results) {
      rows[index.row].variants[index.variant] = result
    }
  }

  private func render(_ result: RowResult, variant number: Int, workers: Int) -> RowResult.Variant {
    var variant = result.variants[number]
    let stale = variant.assets.filter { !$0.isCurrent }.map(\.report.output)
    do {
      // The row's warnings are known from its check.
      let row = try request(row: result.number - 1, variant: number, warnings: Warnings())
      for report in try write(stale, of: row, workers: workers) {
        let path = report.output.path
        if let index = variant.assets.firstIndex(where: { $0.report.output.path == path }) {
          variant.assets[index].report = report
        }
        if let concession = report.concession { variant.lateWarnings.append(Problem(concession)) }
      }
      if let path = ledger.changedFile(of: row) {
        let cause = "\(path.quoted) changed during the run, so the output may show it as it was"
        variant.lateWarnings.append(Problem(cause, fix: "Run the batch again to renew it."))
      }
    } catch {
      variant.errors = [Problem(error)]
      variant.assets.removeAll { !$0.isCurrent }
    }
    return variant
  }

  private func write(_ outputs: [Output], of row: RowRequest, workers: Int) throws -> [OutputReport]
  {
    var job = row.request.job
    job.keepOutputs { output in outputs.contains { $0.path == output.path } }
    job.settings.jobs = workers
    // With one thread for each encoder, the bytes are the same however the rows are shared out.
    job.settings.encoderThreads = 1
    return try ledger.renew(outputs, of: row) { try job.run() }
  }
}

// MARK: - The contact sheet

extension Campaign {
  /// More would make a picture that no viewer opens.
  package static let mostSheetCells = 300

  /// Writes a contact sheet of the good rows at rest, evenly sampled. Returns how many clips it
  /// left out.
  package func writeSheet(of rows: [RowResult], to output: Output) throws -> Int {
    let good = rows.filter { $0.status != .failed }
    let all = good.variantIndices { _ in true }
    let shown = all.indices.sampled(Self.mostSheetCells).map { all[$0] }
    guard let first = shown.first else { return 0 }

    let height = shown.count > 100 ? 120 : 240
    let cells = try Crew.map(shown.count, size: jobs) { [self] number in
      Result {
        try cell(of: good[shown[number].row], variant: shown[number].variant, height: height)
      }
    }
    let model = try composed(good[first.row], variant: first.variant)
    let sheet = try ContactSheet.scene(
      of: cells.map { try $0.get() }, font: model.labelFont, library: model.resources.fonts)
    _ = try RenderJob(sheet: sheet, description: table.name.fileName, output: output).run()
    return all.count - shown.count
  }

  private func composed(_ row: RowResult, variant: Int) throws -> ComposedScene {
    try request(row: row.number - 1, variant: variant, warnings: Warnings()).request.composed
  }

  private func cell(of row: RowResult, variant: Int, height: Int) throws -> ContactSheet.Cell {
    let still = try composed(row, variant: variant).scene.still(at: nil)
    let painter = still.makePainter()
    _ = try painter.paint(frame: 0)
    return ContactSheet.Cell(
      "\(row.number)   \(row.variants[variant].size ?? "")", of: painter.bitmap,
      isOpaque: still.background.isOpaque, width: height * 16 / 9, height: height)
  }
}
