import Export
import Support
import Syntax

/// What is known of a row. It is small, since one is kept for each.
package struct RowResult: Sendable {
  /// What became of a row, as the manifest words it.
  package enum Status: String, Sendable {
    case rendered, skipped, failed
  }

  /// One output of a row.
  package struct Asset: Sendable {
    package var report: OutputReport
    /// Why it is rendered. Nil if it was there before this run, from the same inputs.
    let reason: String?
    /// A file that shows it: for a sequence, the frame at rest.
    let preview: String
    let planned: PlannedOutput

    var isCurrent: Bool { reason == nil }

    /// An entry of the manifest's `outputs`.
    fileprivate var json: JSON {
      let members = ((try? report.json.members()) ?? []).map { ($0.key, $0.value) }
      return .object(members + [("reason", reason.map(JSON.string) ?? .null)])
    }
  }

  /// The row in one size.
  package struct Variant: Sendable {
    /// Nil if the row has only one.
    package let size: String?
    package var text = ""
    package var assets: [Asset] = []
    package var warnings: [Problem] = []
    package var errors: [Problem] = []
    /// What composing did that is no fault.
    package var notes: [Problem] = []
    /// Those that only the manifest has.
    var minorNotes: [Problem] = []
    /// What came up while it was rendered. The reports list these among the warnings.
    package var lateWarnings: [Problem] = []
    /// Only rendering can tell that it is right.
    var mayBeRefusedLate = false

    var allWarnings: [Problem] { warnings + lateWarnings }

    /// It can be rendered, and has yet to be.
    var isPending: Bool { errors.isEmpty && assets.contains { !$0.isCurrent } }
  }

  /// A problem of the row, and the words for it.
  struct WordedProblem {
    let problem: Problem
    let summary: String
  }

  /// From 1.
  package let number: Int
  /// Where the row starts in the table's file.
  package let line: Int
  package var variants: [Variant]

  package var assets: [Asset] { variants.flatMap(\.assets) }

  package var status: Status {
    if variants.contains(where: { !$0.errors.isEmpty }) { return .failed }
    return assets.allSatisfy(\.isCurrent) ? .skipped : .rendered
  }

  /// Each of the row's problems once. One that only some sizes have names the size.
  func findings(_ problems: (Variant) -> [Problem]) -> [WordedProblem] {
    var sizeCounts: [Problem: Int] = [:]
    for problem in variants.flatMap({ Set(problems($0)) }) { sizeCounts[problem, default: 0] += 1 }

    var findings: [WordedProblem] = []
    var seen: Set<String> = []
    for variant in variants {
      for problem in problems(variant) {
        var summary = problem.inFlagTerms.summary
        if let size = variant.size, sizeCounts[problem] != variants.count {
          summary = "at \(size.printable): \(summary)"
        }
        guard seen.insert(summary).inserted else { continue }
        findings.append(WordedProblem(problem: problem, summary: summary))
      }
    }
    return findings
  }

  func summaries(_ problems: (Variant) -> [Problem]) -> [String] {
    findings(problems).map(\.summary)
  }

  /// An item of the manifest. `sharedWarnings` are those of the whole run.
  func json(sharedWarnings: [String]) -> JSON {
    let errors = summaries(\.errors)
    return [
      "row": .number(number),
      "status": .string(status.rawValue),
      "outputs": .array(assets.map(\.json)),
      "error": errors.isEmpty ? .null : .string(errors.joined(separator: "\n")),
      "alt": .string(variants.first?.text ?? ""),
      "warnings": .array((sharedWarnings + summaries(\.allWarnings)).map(JSON.string)),
      "notes": .array(summaries { $0.notes + $0.minorNotes }.map(JSON.string)),
    ]
  }
}
