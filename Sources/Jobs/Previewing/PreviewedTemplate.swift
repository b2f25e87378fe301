import Document
import Platform
import Support
import Tables
import Templates

/// A template and its table as their files were at one time. Once `inputs` change, it is outdated.
package struct PreviewedTemplate: Sendable {
  /// What a check says of a trial.
  package struct Report {
    package var findings: [Finding] = []
    package var budgets: [CopyBudget] = []
  }

  package let inputs = InputFiles(watchesChanges: true)
  private let flags: Flags
  private let maker: ClipMaker
  /// Nil without a table.
  private let campaign: Result<Campaign, any Error>?

  package init(flags: Flags) {
    let own = flags.ofClips
    let inputs = inputs
    self.flags = flags
    campaign = flags[.run.data].map { path in
      Result {
        try Campaign(
          dataAt: path.text, flags: flags.without(.run.port), inputs: inputs, findings: Findings())
      }
    }
    let store = (try? campaign?.get())?.maker.store
    maker = ClipMaker(flags: own, store: store ?? Store(flags: flags, inputs: inputs))
  }

  private var table: DataTable? { (try? campaign?.get())?.table }

  package var rowCount: Int? { table?.rows.count }

  /// What the page is about.
  package var subject: String {
    let names = [
      flags[.run.scene] ?? flags[.layer.text] ?? flags[.layer.textFile], flags[.run.data],
    ]
    return names.compactMap { $0?.text.withoutSecrets.prefix(60) }.joined(separator: " · ")
  }

  /// Those that can be read.
  package func effects() throws -> [Preset] {
    let library = try maker.store.presets.library(of: .effects)
    return library.names.compactMap { try? Preset(library.file($0)) }
  }

  package func trial(of choice: PreviewChoice) -> PreviewedRow {
    let row = min(choice.row, max((rowCount ?? 1) - 1, 0))
    do {
      let table = try campaign?.get().table
      if let fault = table?.rows[row].fault { throw fault }
      return try PreviewedRow(
        of: try maker(trying: choice), row: row,
        cells: table.map { Row(row, of: $0) } ?? Row(),
        tried: choice.variables, jobs: try flags.jobs)
    } catch {
      return PreviewedRow(row: row, failure: error)
    }
  }

  /// Only an effect from the list can be tried, so the choice names no file.
  private func maker(trying choice: PreviewChoice) throws -> ClipMaker {
    guard !choice.effect.isEmpty else { return maker }
    let names = try maker.store.presets.library(of: .effects).names
    guard names.contains(choice.effect) else {
      throw Problem.unknown("effect", choice.effect, among: names)
    }
    var trying = maker.flags
    trying.replace(.layer.effect, with: [Setting(choice.effect, at: .named("--effect"))])
    let assignments = choice.parameters.map { "\($0.key)=\($0.value)" }.sorted()
    trying.replace(.layer.param, with: assignments.map { Setting($0, at: .named("--param")) })
    return ClipMaker(flags: trying, store: maker.store)
  }

  // MARK: Checking

  package func check(_ trial: PreviewedRow) throws -> Report {
    guard let maker = trial.maker else { return Report() }
    var report = Report(findings: try findings(of: maker, values: trial.values, sizes: trial.sizes))
    let isStressed = try flags.isOn(Option.run.stress)
    let wantsBudgets = try flags.isOn(Option.run.budgets)
    if isStressed || wantsBudgets {
      let inspector = try Inspector(flags: flags.without(.run.port), triesValues: true)
      if isStressed { report.findings += try inspector.stress(besides: report.findings) }
      if wantsBudgets { report.budgets = try inspector.budgets() }
    }
    return report
  }

  package func hasFindings(inRow index: Int) throws -> Bool {
    guard let table, table.rows.indices.contains(index) else { return false }
    let values = Row(index, of: table)
    guard table.rows[index].fault == nil, let sizes = try? maker.sizes(for: values) else {
      return true
    }
    // What the table or the scene has as a whole would flag every row.
    let shared = try campaign?.get().findings.all ?? []
    return try findings(of: maker, values: values, sizes: sizes).contains {
      !shared.contains($0.problem)
    }
  }

  private func findings(of maker: ClipMaker, values: Row, sizes: [Setting?]) throws
    -> [Finding]
  {
    try sizes.flatMap { size in
      try ClipInspection(maker, values: values, size: size).findings.map { found in
        var finding = found
        finding.size = maker.name(of: size)
        return finding
      }
    }
  }
}
