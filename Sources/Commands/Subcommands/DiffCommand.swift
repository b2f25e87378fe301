import Document
import Jobs
import Support
import Tables

extension Command {
  static let diff = Command(
    name: "diff",
    argument: "[DATA]",
    summary: "Tells which assets differ from those of another folder.",
    options: Option.renderFlags.filter { ![.run.printScene, .run.dryRun].contains($0) }
      + TableOptions.flags + [.run.data, .run.review, .run.messageFormat]
      + Option.flags.filter { $0.group == .diff },
    examples: ["textfx diff --against . --scene display-ad --size 300x250,728x90"],
    run: { invocation, _ in try runDiff(invocation) })
}

private func runDiff(_ invocation: Invocation) throws {
  let flags = invocation.flags
  guard let folder = flags[.run.against] else {
    throw Problem(
      "there is nothing to compare with",
      fix: "Add --against DIR, with another copy of the working folder.")
  }
  // The argument is the table, as for batch, unless --data names one, as for check.
  let isAsCheck = flags.has(.run.data)
  let reports = try DiffReports(flags: flags)
  var diff = try CampaignDiff(
    flags: isAsCheck ? invocation.flagsWithText() : flags,
    data: flags[.run.data]?.text ?? invocation.argument, against: folder)
  var bar = ProgressBar(counting: "assets compared", isQuiet: try invocation.isOn(\.quiet))
  try diff.run { bar.show(done: $0, total: $1) }
  bar.erase()

  let groups = LikeChanges.all(in: diff.changes)
  for note in try reports.write(diff, groups: groups) { try invocation.note(note.summary) }
  try print(diff, groups: groups, for: invocation)
  if try invocation.isOn(\.strict), !diff.changes.isEmpty || !diff.findings.isEmpty {
    throw Problem("the two folders give different assets")
  }
}

private func print(_ diff: CampaignDiff, groups: [LikeChanges], for invocation: Invocation) throws {
  let messages = FindingMessages(diff.findings, rowCount: 1)
  let isForGitHub = try invocation.flags.value(of: Option.run.messageFormat) == .github
  var lines =
    isForGitHub
    ? messages.annotations + groups.map(FindingMessages.annotation(of:))
    : messages.forPeople + groups.map(FindingMessages.line(of:))
  guard try !invocation.isOn(\.json) else {
    // The runner reads both streams.
    if isForGitHub { Console.status(lines.map { $0 + "\n" }.joined()) }
    return try Console.print(diff.json.written(places: 3))
  }
  if try !invocation.isOn(\.quiet) { lines.append(diff.summary) }
  if !lines.isEmpty { try Console.print(lines.joined(separator: "\n")) }
}
