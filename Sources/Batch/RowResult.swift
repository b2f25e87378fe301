import Authoring
import Media
import Support

/// What is known of a row. It is small, since one is kept for each.
package struct RowResult: Sendable {
  package enum Status: String, Sendable { case rendered, skipped, failed }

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

    var isPending: Bool { errors.isEmpty && assets.contains { !$0.isCurrent } }
  }

  /// From 1.
  package let number: Int
  package let line: Int
  package var variants: [Variant]

  package var assets: [Asset] { variants.flatMap(\.assets) }
  package var status: Status {
    variants.contains { !$0.errors.isEmpty }
      ? .failed : assets.allSatisfy(\.isCurrent) ? .skipped : .rendered
  }

  func summaries(_ problems: (Variant) -> [Problem]) -> [String] {
    let all = variants.flatMap(problems)
    return variants.flatMap { variant in
      problems(variant).map { problem in
        let isInAll = all.count { $0 == problem } >= variants.count
        return (isInAll ? "" : variant.size.map { "at \($0): " } ?? "")
          + problem.inFlagTerms.summary
      }
    }.uniqued()
  }

  /// An item of the manifest.
  package var json: JSON {
    let errors = summaries(\.errors)
    return [
      "row": .number(number), "status": .string(status.rawValue),
      "outputs": .array(assets.map(\.report.json)),
      "error": errors.isEmpty ? .null : .string(errors.joined(separator: "\n")),
      "alt": .string(variants.first?.text ?? ""),
      "warnings": .array(summaries(\.warnings).map(JSON.string)),
    ]
  }
}

extension [RowResult] {
  /// One message for each problem, naming the rows that have it, so that a wrong flag is not reported a thousand times.
  package func messages(_ problems: (RowResult.Variant) -> [Problem], in file: String) -> [Problem]
  {
    var (order, rows): ([String], [String: [RowResult]]) = ([], [:])
    for row in self {
      for summary in row.summaries(problems) {
        if rows[summary] == nil { order.append(summary) }
        rows[summary, default: []].append(row)
      }
    }
    return order.map { summary in
      let affected = rows[summary] ?? []
      let stretches = affected.map(\.number).chunked { $0 + 1 == $1 }.flatMap {
        (run: [Int]) -> [String] in
        run.count > 2 ? ["\(run[0])-\(run[run.count - 1])"] : run.map(\.description)
      }
      let list =
        affected.count == 1
        ? "row \(affected[0].number) (line \(affected[0].line))"
        : "rows " + stretches.joined(separator: ", ")
      return Problem(summary, at: .named("\(file), \(list)"))
    }
  }
}
