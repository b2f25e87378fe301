import Export
import Platform
import Support
import Templates

/// Composes every row of a campaign, to find what is wrong and what is current already.
package struct RowChecker: Sendable {
  private let campaign: Campaign
  private let isStrict: Bool
  /// Whether the rows are to be rendered next.
  private let precedesRendering: Bool
  private let sharedFindings: Set<Problem>

  package init(
    _ campaign: Campaign, isStrict: Bool, precedesRendering: Bool
  ) {
    self.precedesRendering = precedesRendering
    self.campaign = campaign
    self.isStrict = isStrict
    sharedFindings = Set(campaign.findings.all)
  }

  /// Rows of other shards are checked too, so that all shards refuse a wrong table alike.
  /// `reports` get the warnings about their paths.
  package func checkAll(
    with reports: inout BatchReports, progress: (_ done: Int) -> Void
  ) throws -> [RowResult] {
    let count = campaign.table.rows.count
    let downloads = campaign.maker.store.media.downloads
    var rows = try downloads.fetchingAhead(rows: count, bind: campaign.bindAhead(row:)) {
      try Crew.map(count, size: campaign.jobs, progress: progress) { check(row: $0) }
    }
    var claims = BatchClaims(campaign, isStrict: isStrict)
    for index in rows.indices { claims.claimOutputs(of: &rows[index]) }
    reports.warnings = try claims.claimReports(reports.pathsOfAllShards)
    // A row is rendered whole or not at all.
    for index in rows.indices where rows[index].status == .failed {
      for variant in rows[index].variants.indices { rows[index].variants[variant].assets = [] }
    }
    return rows
  }

  private func check(row index: Int) -> RowResult {
    let row = campaign.table.rows[index]
    var result = RowResult(number: index + 1, line: row.line, variants: [])
    do {
      if let fault = row.fault { throw fault }
      let sizes = try campaign.sizes(ofRow: index)
      result.variants = sizes.indices.map { check(row: index, variant: $0, among: sizes) }
    } catch {
      result.variants = [RowResult.Variant(size: nil, errors: [Problem(error)])]
    }
    return result
  }

  private func check(row index: Int, variant number: Int, among sizes: [Setting?])
    -> RowResult.Variant
  {
    var variant = RowResult.Variant(size: sizes.count > 1 ? sizes[number]?.text : nil)
    let findings = Findings()
    do {
      var row = try campaign.request(row: index, variant: number, among: sizes, findings: findings)
      try row.request.check(.amongRows)
      variant.text = row.request.job.description
      variant.notes = findings.notes.filter { !sharedFindings.contains($0) }
      variant.minorNotes = row.request.composed.minorNotes
      variant.mayBeRefusedLate = row.request.mayBeRefusedLate
      if isStrict, !findings.warnings.isEmpty {
        variant.errors = findings.warnings
        return variant
      }
      let mayBeSkipped =
        campaign.shard.holds(row: index) && !campaign.isForced
        && row.request.outputs.contains(where: campaign.ledger.hasRecord)
      let fingerprint = mayBeSkipped ? try campaign.ledger.fingerprint(of: row) : nil
      variant.assets = assets(of: row.request, fingerprint: fingerprint, findings: findings)
      if precedesRendering, variant.isPending, campaign.shard.holds(row: index) {
        campaign.checked.keep(row, as: VariantIndex(row: index, variant: number))
      }
    } catch {
      variant.errors = Problem(error).withOtherErrors
    }
    variant.warnings = findings.warnings.filter { warning in
      !sharedFindings.contains(warning) && !variant.errors.contains(warning)
    }
    return variant
  }

  private func reason(toRender output: Output, fingerprint: Fingerprint?) -> String {
    campaign.isForced
      ? "it was forced" : campaign.ledger.reason(toRender: output, fingerprint: fingerprint)
  }

  /// Without a fingerprint, none is current.
  private func assets(
    of request: RenderRequest, fingerprint: Fingerprint?, findings: Findings
  ) -> [RowResult.Asset] {
    let tree = request.composed.tree
    return request.outputs.compactMap { output in
      let task = request.job.tasks.first { $0.outputs.contains { $0.path == output.path } }
      guard let task else { return nil }
      let planned = PlannedOutput(output, of: task)
      let plan = request.job.plan(for: output, of: task)
      let entry = fingerprint.flatMap { fingerprint in
        campaign.ledger.entry(for: plan, files: planned.files, fingerprint: fingerprint)
      }
      if let concession = entry?.concession { findings.warn(concession) }
      let restFrame = tree.frame(at: tree.restTime).clamped(to: ClosedRange(task.frames))
      return RowResult.Asset(
        report: entry?.report ?? plan,
        reason: entry == nil ? reason(toRender: output, fingerprint: fingerprint) : nil,
        preview: planned.file(ofFrame: restFrame), planned: planned)
    }
  }
}
