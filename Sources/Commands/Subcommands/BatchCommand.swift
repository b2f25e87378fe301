import Authoring
import Batch
import Media
import Platform
import Support

extension Command {
  static let batch = Command(
    name: "batch", argument: "DATA", summary: "Renders a clip for each row of a CSV or JSON file.",
    options: Option.rendering + Option.all.filter { $0.group == .batch },
    examples: [
      #"printf 'id,headline\na,Hello\nb,Hallo\n' | textfx batch - --text '{{headline}}' --effect rise --size square,720p -o 'out/{{id}}-{{size}}.gif'"#
    ], run: runBatch)
}

private func runBatch(_ invocation: Invocation, warnings: Warnings) throws {
  guard let path = invocation.argument else {
    throw Problem(
      "no data file is given",
      fix: "Name a CSV, TSV, JSON or JSON Lines file, or - for standard input.")
  }
  let flags = invocation.settings
  let (isQuiet, isDryRun, isStrict) = (
    try flags.isOn(.quiet), try flags.isOn(.dryRun), try flags.isOn(.strict)
  )
  let campaign = try Campaign(dataAt: path, flags: flags, warnings: warnings)
  if try flags.isOn(.printScene) { return try Console.print(campaign.firstScene().written()) }
  let reviews = try Reviews(flags, campaign: campaign, data: path)
  try Console.report(warnings, isStrict: isStrict)

  var bar = ProgressBar(counting: "rows checked", isQuiet: isQuiet)
  let all = try campaign.check(
    legibility: isDryRun || isStrict || flags[.review] != nil, isStrict: isStrict
  ) {
    bar.show(done: $0, total: campaign.table.rows.count)
  }
  bar.erase()
  func report(
    _ rows: [RowResult], _ problems: (RowResult.Variant) -> [Problem], as level: Console.Level
  ) {
    for message in rows.messages(problems, in: campaign.table.name.printable) {
      Console.report(message, as: level)
    }
  }
  var rows = campaign.ownRows(of: all)
  report(rows, \.warnings, as: .warning)
  let wrong = all.filter { $0.status == .failed }
  if !wrong.isEmpty, try !flags.isOn(.keepGoing) {
    report(wrong, \.errors, as: .error)
    if try flags.isOn(.json) { try Console.print(manifest(of: wrong).written()) }
    throw Problem(
      "\(wrong.count.grouped) of \(all.count.counted("row")) cannot be rendered, so none is",
      fix: "Correct the above, or use --keep-going.")
  }
  if !isDryRun {
    bar = ProgressBar(counting: "rows", isQuiet: isQuiet, logs: true)
    defer { bar.erase() }
    try campaign.render(&rows) { bar.show(done: $0, total: $1) }
  }
  report(rows, \.errors, as: .error)
  for note in rows.flatMap(\.assets).compactMap(\.report.concession) {
    Console.report(Problem(note), as: .note)
  }

  let counts = [RowResult.Status.rendered, .skipped, .failed].map { status in
    rows.count { $0.status == status }
  }
  let summary =
    "\(rows.count.counted("row")): \(counts[0].grouped) \(isDryRun ? "to render" : "rendered"), \(counts[1].grouped) skipped, \(counts[2].grouped) failed"
  if !isDryRun { try reviews.write(rows, summary: summary) }
  if try flags.isOn(.json) {
    try Console.print(manifest(of: rows).written())
  } else if !isQuiet {
    try? Console.print(summary)
  }
  if counts[2] > 0 { throw Problem("\(counts[2].counted("row")) failed", kind: .failure) }
}

private func manifest(of rows: [RowResult]) -> JSON { ["items": .array(rows.map(\.json))] }

/// The files that tell of a whole run. Their places are checked before any row is rendered.
private struct Reviews {
  private let campaign: Campaign
  private var paths: [Option: String] = [:]
  private var sheet: Output?

  init(_ flags: Settings, campaign: Campaign, data: String) throws {
    self.campaign = campaign
    for option in [Option.manifest, .review, .sheet] {
      guard var setting = flags[option] else { continue }
      if campaign.shard.count > 1, setting.text.firstRange(of: "{{shard}}") == nil {
        Console.report(
          Problem(
            "shards that share a folder overwrite this file", fix: "Put {{shard}} in its name.",
            at: setting.place),
          as: .note)
      }
      setting.text = setting.text.replacing("{{shard}}", with: "\(campaign.shard.number)")
      try setting.read { path in
        guard path.firstRange(of: "{{") == nil else {
          throw Problem("this file is for all rows", fix: "The only placeholder here is {{shard}}.")
        }
        guard !([data] + paths.values).map(Files.resolved).contains(Files.resolved(path)) else {
          throw Problem("this would overwrite \(path.quoted)", fix: "Write to another path.")
        }
        try Files.checkWritable(path)
      }
      paths[option] = setting.text
      if option == .sheet { sheet = try RenderRequest.sheet(setting) }
    }
  }

  func write(_ rows: [RowResult], summary: String) throws {
    if let path = paths[.manifest] {
      try StagedFile.write(manifest(of: rows).written() + "\n", to: path)
    }
    if let path = paths[.review] {
      try StagedFile.write(
        ReviewPage(at: path).html(
          title: campaign.table.name.fileName, summary: summary, rows: rows), to: path)
    }
    if let sheet, try campaign.writeSheet(of: rows, to: sheet) > 0 {
      Console.report(
        Problem("the sheet shows \(Campaign.mostSheetCells) clips, evenly spread"), as: .note)
    }
  }
}
