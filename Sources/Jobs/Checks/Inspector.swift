import Platform
import Support
import Templates
import Values

/// Checks a template in all its sizes, with the values of the flags or with each row of a table.
package struct Inspector: Sendable {
  /// What was found, and in how many clips.
  package struct Outcome: Sendable {
    package var findings: [Finding] = []
    /// What was given up to fit, which is no fault.
    package var notes: [Finding] = []
    package var clipCount = 0
    /// Only of outputs that the flags name.
    fileprivate var outputs: [NamedOutput] = []

    package init() {}
  }

  /// A file that a clip would write.
  fileprivate struct NamedOutput {
    let planned: PlannedOutput
    let row: Finding.Row?
    let variant: Int
  }

  let maker: ClipMaker
  let jobs: Int
  private let campaign: Campaign?
  /// What the table or the scene has as a whole. No row repeats these.
  private let sharedFindings: [Problem]
  /// Nil unless values of the check's own are to be tried.
  private(set) var variables: TemplateVariables?

  /// With `triesValues`, variables that have no value get stand-ins.
  package init(flags: Flags, triesValues: Bool) throws {
    jobs = try flags.jobs
    if let path = flags[.run.data] {
      let campaign = try Campaign(
        dataAt: path.text, flags: flags, isForCheck: true, findings: Findings())
      self.campaign = campaign
      maker = campaign.maker
      sharedFindings = campaign.findings.all
    } else {
      campaign = nil
      maker = ClipMaker(flags: flags.ofClips, store: Store(flags: flags, isForCheck: true))
      sharedFindings = []
    }
    guard triesValues else { return }
    variables = try maker.variables(for: values(ofRow: 0))
  }

  package var rowCount: Int { campaign?.table.rows.count ?? 1 }

  func values(ofRow index: Int) -> Row {
    var values = campaign.map { Row(index, of: $0.table) } ?? Row()
    guard let variables, campaign == nil else { return values }
    values.standIns = variables.standIns
    let text = OrdinaryText(in: variables.language)
    for name in variables.lacking {
      values.standIns[name] = RowValue(text.cut(to: OrdinaryText.standInLength), from: .program)
    }
    return values
  }

  /// Only the findings are kept of each row.
  package func run(progress: (_ done: Int) -> Void) throws -> Outcome {
    var result = Outcome()
    result.findings = sharedFindings.filter { $0.grade != .note }.map(Finding.init)
    result.notes = sharedFindings.filter { $0.grade == .note }.map(Finding.init)
    let downloads = maker.store.media.downloads
    try downloads.fetchingAhead(
      rows: rowCount, bind: { [campaign] in campaign?.bindAhead(row: $0) }
    ) {
      try inspectRows(into: &result, progress: progress)
    }
    result.findings += clashes(among: result.outputs)
    return result
  }

  private func inspectRows(into result: inout Outcome, progress: (_ done: Int) -> Void) throws {
    let rowsAtOnce = 2000
    for start in stride(from: 0, to: rowCount, by: rowsAtOnce) {
      let count = min(rowsAtOnce, rowCount - start)
      let rows = try Crew.map(count, size: jobs, progress: { progress(start + $0) }) { index in
        Result { try inspect(row: start + index) }
      }
      for row in try rows.map({ try $0.get() }) {
        result.findings += row.findings
        result.notes += row.notes
        result.outputs += row.outputs
        result.clipCount += row.clipCount
      }
    }
  }

  private func inspect(row index: Int) throws -> Outcome {
    var result = Outcome()
    let row = findingRow(index)
    func placed(_ finding: Finding, size: String?) -> Finding {
      var placed = finding
      placed.row = row
      placed.size = size
      return placed
    }

    let sizes: [Setting?]
    do {
      if let fault = campaign?.table.rows[index].fault { throw fault }
      sizes = try maker.sizes(for: values(ofRow: index))
    } catch let problem as Problem where problem.kind == .request {
      result.findings = problem.withOthers.map { placed(Finding($0, .error), size: nil) }
      return result
    }
    result.clipCount = sizes.count
    for (variant, size) in sizes.enumerated() {
      let inspection = try ClipInspection(maker, values: values(ofRow: index), size: size)
      let name = maker.name(of: size)
      let own = inspection.findings.filter { !sharedFindings.contains($0.problem) }
      result.findings += own.map { placed($0, size: name) }
      guard let request = inspection.request else { continue }
      result.notes += inspection.notes.map { placed(Finding($0), size: name) }
      for task in request.job.tasks where campaign != nil || variant == 0 {
        result.outputs += task.outputs.filter { !$0.isNotional }.map {
          NamedOutput(planned: PlannedOutput($0, of: task), row: row, variant: variant)
        }
      }
    }
    return result
  }

  private func findingRow(_ index: Int) -> Finding.Row? {
    guard let table = campaign?.table else { return nil }
    let isFile = Files.kind(of: table.name) == .file
    return Finding.Row(
      index: index, label: table.numberInMessages(ofRow: index),
      line: isFile ? Place.Line(file: table.name, number: table.rows[index].line) : nil)
  }

  private func clashes(among outputs: [NamedOutput]) -> [Finding] {
    guard !outputs.isEmpty else { return [] }
    var claims = FileClaims(inputs: maker.store.media.inputs)
    let folders = Memo<String, String>(capacity: 4096)
    return outputs.compactMap { named in
      let output = named.planned.output
      let claimant = FileClaims.Claimant(
        path: output.path, place: output.place, row: named.row?.label, variant: named.variant)
      var finding: Finding?
      do {
        let warning = try claims.claim(Footprint(named.planned, known: folders), for: claimant)
        finding = warning.map { Finding($0, .warning) }
      } catch {
        finding = Finding(Problem(error), .error)
      }
      finding?.row = named.row
      return finding
    }
  }
}
