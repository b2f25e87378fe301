import Document
import Jobs
import Support

extension Command {
  static let batch = Command(
    name: "batch",
    argument: "DATA",
    summary: "Renders a clip for each row of a table or item of a feed.",
    options: Option.renderFlags + Option.flags.filter { $0.group == .batch },
    examples: [
      #"""
      printf 'id,headline\na,Hello\nb,Hallo\n' | textfx batch - --text '{{headline}}' \#
      --effect rise --size square,720p -o 'out/{{id}}-{{size}}.gif'
      """#
    ],
    run: runBatch)
}

private func runBatch(_ invocation: Invocation, findings: Findings) throws {
  guard let path = invocation.argument else {
    throw Problem(
      "no data file is given",
      fix: "Name a file or URL of CSV, .xlsx, JSON or a feed, or - for standard input.")
  }
  try Pruner.requireWholeTable(at: path, flags: invocation.flags)
  let campaign = try Campaign(dataAt: path, flags: invocation.flags, findings: findings)
  if try invocation.isOn(\.printScene) {
    try Console.print(campaign.firstScene().written())
    return
  }
  let reports = try BatchReports(for: campaign, flags: invocation.flags)
  for note in reports.notes { Console.report(note, as: .note) }
  try Console.report(findings, isStrict: invocation.isOn(\.strict))
  var run = try BatchRun(campaign, reports: reports, invocation: invocation)
  try run.run()
}

/// Checks and renders a campaign's rows, and says how it goes.
private struct BatchRun {
  private let campaign: Campaign
  private var reports: BatchReports
  private let invocation: Invocation
  private let isDryRun: Bool
  private let keepsGoing: Bool
  private let isQuiet: Bool
  private let wantsJSON: Bool

  init(_ campaign: Campaign, reports: BatchReports, invocation: Invocation) throws {
    self.campaign = campaign
    self.reports = reports
    self.invocation = invocation
    isDryRun = try invocation.isOn(\.dryRun)
    keepsGoing = try invocation.isOn(\.keepGoing)
    isQuiet = try invocation.isOn(\.quiet)
    wantsJSON = try invocation.isOn(\.json)
  }

  mutating func run() throws {
    let all = try check()
    try reportPathWarnings()
    var rows = campaign.ownRows(of: all)
    report(\.warnings, of: rows, as: .warning)
    if !keepsGoing { try refuseWrongRows(among: all) }

    if !isDryRun, try !render(&rows) { try refuseWrongRows(among: rows) }
    report(\.errors, of: rows, as: .error)
    report(\.notes, of: rows, as: .note)
    report(\.lateWarnings, of: rows, as: .note)
    try prune(rows)
    try conclude(rows)
  }

  private func prune(_ rows: [RowResult]) throws {
    let isAsked = try invocation.isOn(\.prune)
    guard !invocation.flags.has(.run.shard), !invocation.flags.has(.run.filter) else { return }
    guard !rows.contains(where: { $0.status == .failed }) else {
      if isAsked { Console.report(Problem("nothing is pruned, since a row has failed"), as: .note) }
      return
    }
    let pruner = Pruner(campaign, rows: rows)
    if isAsked, let first = pruner.spared.first {
      let outputs = pruner.spared.count.counted("output")
      try invocation.note(
        "\(outputs) of rows that are gone stay, being changed or in use, such as \(first.fileName.quoted)"
      )
    }
    guard let first = pruner.paths.first else { return }
    let outputs =
      "\(pruner.paths.count.counted("output")) that no row makes any more, such as \(first.fileName.quoted)"
    guard isAsked, !isDryRun else { return try invocation.note("--prune would remove \(outputs)") }
    try pruner.remove()
    try invocation.note("removed \(outputs)")
  }

  private mutating func check() throws -> [RowResult] {
    let isStrict = try invocation.isOn(\.strict)
    let checker = RowChecker(campaign, isStrict: isStrict, precedesRendering: !isDryRun)
    var bar = ProgressBar(counting: "rows checked", isQuiet: isQuiet)
    defer { bar.erase() }
    let total = campaign.table.rows.count
    return try checker.checkAll(with: &reports) { [campaign] done in
      bar.logs = campaign.fetches
      bar.show(done: done, total: total)
    }
  }

  private func reportPathWarnings() throws {
    let findings = Findings()
    for warning in reports.warnings { findings.add(warning) }
    try Console.report(findings, isStrict: invocation.isOn(\.strict))
  }

  private func refuseWrongRows(among rows: [RowResult]) throws {
    let wrong = rows.filter { $0.status == .failed }
    guard !wrong.isEmpty else { return }
    report(\.errors, of: wrong, as: .error)
    if wantsJSON { try Console.print(reports.manifest(of: wrong).written()) }
    throw Problem(
      "\(wrong.count.grouped) of \(rows.count.counted("row")) cannot be rendered, so none is",
      fix: "Correct the above, or use --keep-going.")
  }

  /// False if a row has turned out wrong, and so none is written.
  private func render(_ rows: inout [RowResult]) throws -> Bool {
    var bar = ProgressBar(counting: "rows", isQuiet: isQuiet, logs: true)
    defer { bar.erase() }
    let renderer = RowRenderer(campaign, keepsGoing: keepsGoing)
    return try renderer.render(&rows) { bar.show(done: $0, total: $1) }
  }

  private func conclude(_ rows: [RowResult]) throws {
    func count(_ status: RowResult.Status) -> Int { rows.count { $0.status == status } }
    let outcomes = [
      "\(count(.rendered).grouped) \(isDryRun ? "to render" : "rendered")",
      "\(count(.skipped).grouped) skipped",
      "\(count(.failed).grouped) failed",
    ]
    let summary = "\(rows.count.counted("row")): \(outcomes.joined(separator: ", "))"

    if !isDryRun {
      for note in try reports.write(rows, summary: summary) { Console.report(note, as: .note) }
    }
    if wantsJSON {
      try Console.print(reports.manifest(of: rows).written())
    } else if !isQuiet {
      try? Console.print(summary)
    }
    if count(.failed) > 0 {
      let errors = rows.flatMap(\.variants).flatMap(\.errors)
      let isWrongRequest = !keepsGoing && errors.allSatisfy { $0.kind == .request }
      let cause = "\(count(.failed).counted("row")) failed"
      throw Problem(cause, kind: isWrongRequest ? .request : .failure)
    }
  }

  private func report(
    _ problems: (RowResult.Variant) -> [Problem], of rows: [RowResult], as level: Grade
  ) {
    for message in rows.messages(problems, in: campaign.table) {
      Console.report(message, as: level)
    }
  }
}
