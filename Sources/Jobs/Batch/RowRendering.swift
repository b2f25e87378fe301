import Export
import Platform
import Support
import Synchronization

/// One variant among some rows' results.
struct VariantIndex: Hashable {
  let row: Int
  let variant: Int
}

extension [RowResult] {
  func variantIndices(where isWanted: (RowResult.Variant) -> Bool) -> [VariantIndex] {
    indices.flatMap { row in
      let wanted = self[row].variants.indices.filter { isWanted(self[row].variants[$0]) }
      return wanted.map { VariantIndex(row: row, variant: $0) }
    }
  }
}

/// Renders the rows of a campaign that are not current.
///
/// Only rendering tells whether a clip meets its byte budget, or whether its video plays to the
/// end. Such clips go first and are held back, so that a wrong one still leaves nothing written.
package struct RowRenderer: Sendable {
  /// A clip whose files wait in the holding area.
  private struct HeldClip {
    let outputs: [PlannedOutput]
    let made: Ledger.Made
  }

  /// The clips that are held so far. They are released also if the run is interrupted.
  private final class HeldClips: Sendable {
    let area = HoldingArea()
    let clips = Mutex<[HeldClip]>([])
    let hasWrongRow = Atomic(false)
  }

  private let campaign: Campaign
  private let keepsGoing: Bool

  package init(_ campaign: Campaign, keepsGoing: Bool) {
    self.campaign = campaign
    self.keepsGoing = keepsGoing
  }

  /// False if a row has turned out wrong, and so none is written. `progress` gets the rows that are
  /// done and those there are to do.
  package func render(
    _ rows: inout [RowResult], progress: (_ done: Int, _ total: Int) -> Void
  ) throws -> Bool {
    try campaign.ledger.adoptCurrentOutputs()
    let pending = rows.variantIndices(where: \.isPending)
    let holds = !keepsGoing && pending.count > 1
    let doubtful = rows.variantIndices { holds && $0.isPending && $0.mayBeRefusedLate }
    let sure = rows.variantIndices { $0.isPending && !(holds && $0.mayBeRefusedLate) }
    let finishedRows = Self.finishedRows(after: doubtful + sure)
    func show(_ done: Int) { progress(finishedRows[done], finishedRows[pending.count]) }

    guard try renderHolding(doubtful, of: &rows, progress: show) else { return false }
    try render(sure, of: &rows, holding: nil) { show(doubtful.count + $0) }
    return true
  }

  /// For each number of finished variants, the number of finished rows.
  private static func finishedRows(after order: [VariantIndex]) -> [Int] {
    var left = Dictionary(order.map { ($0.row, 1) }, uniquingKeysWith: +)
    var counts = [0]
    for index in order {
      left[index.row]? -= 1
      counts.append(counts[counts.count - 1] + (left[index.row] == 0 ? 1 : 0))
    }
    return counts
  }

  private func renderHolding(
    _ indices: [VariantIndex], of rows: inout [RowResult], progress: (Int) -> Void
  ) throws -> Bool {
    guard !indices.isEmpty else { return true }
    let held = HeldClips()
    return try Interruption.deferred {
      defer { held.area.clear() }
      let rendering = Result { try render(indices, of: &rows, holding: held, progress: progress) }
      let isWanted = !held.hasWrongRow.load(ordering: .relaxed)
      if isWanted { try Interruption.committing { try release(held) } }
      try rendering.get()
      return isWanted
    }
  }

  private func release(_ held: HeldClips) throws {
    for clip in held.clips.withLock({ $0 }) {
      _ = try campaign.ledger.renew(clip.outputs) {
        for planned in clip.outputs { try held.area.release(planned.output.path) }
        return clip.made
      }
    }
  }

  private func render(
    _ indices: [VariantIndex], of rows: inout [RowResult], holding held: HeldClips?,
    progress: (Int) -> Void
  ) throws {
    let checked = rows
    let workers = max(campaign.jobs / max(indices.count, 1), 1)
    let results = try Crew.map(indices.count, size: campaign.jobs, progress: progress) { number in
      let index = indices[number]
      return render(checked[index.row], variant: index.variant, workers: workers, holding: held)
    }
    for (index, result) in zip(indices, results) {
      rows[index.row].variants[index.variant] = result
    }
  }

  private func render(
    _ result: RowResult, variant number: Int, workers: Int, holding held: HeldClips?
  ) -> RowResult.Variant {
    var variant = result.variants[number]
    let stale = variant.assets.filter { !$0.isCurrent }.map(\.planned)
    do {
      // The row's findings are known from its check.
      let row = try campaign.request(row: result.number - 1, variant: number)
      for report in try write(stale, of: row, workers: workers, holding: held) {
        let path = report.output.path
        if let index = variant.assets.firstIndex(where: { $0.report.output.path == path }) {
          variant.assets[index].report = report
        }
        if let concession = report.concession { variant.lateWarnings.append(Problem(concession)) }
      }
      if let path = campaign.ledger.changedFile(of: row) {
        let cause = "\(path.quoted) changed during the run, so the output may show it as it was"
        variant.lateWarnings.append(Problem(cause, fix: "Run the batch again to renew it."))
      }
    } catch {
      let problem = Problem(error)
      if problem.kind == .request { held?.hasWrongRow.store(true, ordering: .relaxed) }
      variant.errors = [problem]
      variant.assets.removeAll { !$0.isCurrent }
    }
    return variant
  }

  private func write(
    _ outputs: [PlannedOutput], of row: PreparedClip, workers: Int, holding held: HeldClips?
  ) throws -> [OutputReport] {
    var job = row.request.job
    job.keepOutputs { output in outputs.contains { $0.output.path == output.path } }
    job.settings.jobs = workers
    // With one thread for each encoder, the bytes are the same however the rows are shared out.
    job.settings.encoderThreads = 1
    func make() throws -> Ledger.Made {
      let reports = try job.run()
      // Only now, since fonts, video and sound are read while frames are made.
      return Ledger.Made(reports: reports, fingerprint: try campaign.ledger.fingerprint(of: row))
    }

    guard let held, !outputs.contains(where: \.output.isSequence) else {
      return try campaign.ledger.renew(outputs, by: make)
    }
    for planned in outputs { try held.area.place(for: planned.output.path) }
    job.settings.holdingArea = held.area
    let clip = HeldClip(outputs: outputs, made: try make())
    held.clips.withLock { $0.append(clip) }
    return clip.made.reports
  }
}
