import Authoring
import Media
import Motion
import Raster
import Support
import Typesetting

/// Checks a request to its end, renders it and reports on it.
func deliver(_ request: RenderRequest, flags: Settings, warnings: Warnings) throws {
  let (isQuiet, isDryRun, wantsJSON) = (
    try flags.isOn(.quiet), try flags.isOn(.dryRun), try flags.isOn(.json)
  )
  try request.rehearse(slices: isDryRun ? 1_000_000 : 2000)
  if try isDryRun || flags.isOn(.strict) { try request.checkLegibility() }
  try Console.report(warnings, isStrict: flags.isOn(.strict))

  var bar = ProgressBar(counting: "frames", isQuiet: isQuiet)
  let written =
    try isDryRun
    ? request.job.plan
    : {
      defer { bar.erase() }
      return try request.job.run { bar.show(done: $0, total: $1) }
    }()
  let reports = request.outputs.compactMap { output in
    written.first { $0.output.path == output.path }
  }
  for concession in reports.compactMap(\.concession) {
    Console.report(Problem(concession), as: .note)
    warnings.add(concession)
  }
  if wantsJSON {
    try Console.print(json(of: reports, for: request.resolved, warnings: warnings).written())
  } else if !isQuiet {
    let lines = reports.map { summary(of: $0, isDryRun: isDryRun) }.joined(separator: "\n")
    // The outputs are complete, whether or not anyone can be told.
    if request.outputs.contains(where: \.isStream) {
      Console.status(lines + "\n")
    } else {
      try? Console.print(lines)
    }
  }
}

private func summary(of report: OutputReport, isDryRun: Bool) -> String {
  let seconds = report.frameRate.time(ofFrame: report.frameCount)
  let length =
    "\(report.frameCount.counted("frame")) at \(report.frameRate.value.text(places: 2)) fps, \(seconds.text(places: 2)) s"
  let facts = [
    "\(report.canvas.width)x\(report.canvas.height)", report.output.isStill ? nil : length,
    isDryRun ? nil : report.bytes.byteSize,
  ]
  return
    "\(isDryRun ? "would write" : "wrote") \(report.output.path.printable) (\(facts.compactMap { $0 }.joined(separator: ", ")))"
}

private func json(of reports: [OutputReport], for resolved: ResolvedScene, warnings: Warnings)
  -> JSON
{
  [
    "outputs": .array(reports.map(\.json)), "alt": .string(resolved.description),
    "fonts": .array(
      resolved.fonts.map {
        ["family": .string($0.family), "style": .string($0.style), "file": .string($0.path)]
      }),
    "warnings": .array(warnings.all.map { .string($0.inFlagTerms.summary) }),
  ]
}
