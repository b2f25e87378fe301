import Formats
import Media
import Support

/// What is known of a row. It is small, since one is kept for each.
package struct RowResult: Sendable {
  /// What became of a row, as the manifest words it.
  package enum Status: String, Sendable {
    case rendered, skipped, failed
  }

  /// One output of a row.
  package struct Asset: Sendable {
    package var report: OutputReport
    /// It was there before this run, from the same inputs.
    package var isCurrent: Bool
    /// A file that shows it: for a sequence, the frame at rest.
    let preview: String
  }

  /// The row in one size.
  package struct Variant: Sendable {
    /// Nil if the row has only one.
    package let size: String?
    package var text = ""
    package var assets: [Asset] = []
    package var warnings: [Problem] = []
    package var errors: [Problem] = []

    /// It can be rendered, and has yet to be.
    var isPending: Bool { errors.isEmpty && assets.contains { !$0.isCurrent } }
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

  /// Each of the row's problems once, in words. One that only some sizes have names the size.
  func summaries(_ problems: (Variant) -> [Problem]) -> [String] {
    let all = variants.flatMap(problems)
    var summaries: [String] = []
    for variant in variants {
      for problem in problems(variant) {
        let summary = problem.inFlagTerms.summary
        let isInEverySize = all.count { $0 == problem } >= variants.count
        if let size = variant.size, !isInEverySize {
          summaries.append("at \(size): \(summary)")
        } else {
          summaries.append(summary)
        }
      }
    }
    return summaries.uniqued()
  }

  /// An item of the manifest. `sharedWarnings` are those of the whole run.
  func json(sharedWarnings: [String]) -> JSON {
    let errors = summaries(\.errors)
    return [
      "row": .number(number),
      "status": .string(status.rawValue),
      "outputs": .array(assets.map(\.report.json)),
      "error": errors.isEmpty ? .null : .string(errors.joined(separator: "\n")),
      "alt": .string(variants.first?.text ?? ""),
      "warnings": .array((sharedWarnings + summaries(\.warnings)).map(JSON.string)),
    ]
  }
}

extension [RowResult] {
  /// One message for each problem, naming the rows that have it, so that a wrong flag is not
  /// reported a thousand times.
  package func messages(
    _ problems: (RowResult.Variant) -> [Problem], in file: String
  ) -> [Problem] {
    var summaries: [String] = []
    var affectedRows: [String: [RowResult]] = [:]
    for row in self {
      for summary in row.summaries(problems) {
        if affectedRows[summary] == nil { summaries.append(summary) }
        affectedRows[summary, default: []].append(row)
      }
    }
    return summaries.map { summary in
      let rows = affectedRows[summary, default: []]
      return Problem(summary, at: .named("\(file), \(rows.inWords)"))
    }
  }

  /// "row 3 (line 4)", or "rows 1, 2, 5-9".
  private var inWords: String {
    if count == 1 { return "row \(self[0].number) (line \(self[0].line))" }
    let runs = map(\.number).chunked { before, next in before + 1 == next }
    let parts = runs.flatMap { run -> [String] in
      run.count > 2 ? ["\(run[0])-\(run[run.count - 1])"] : run.map(\.description)
    }
    return "rows " + parts.joined(separator: ", ")
  }
}
