import Document
import Support
import Tables

extension [RowResult] {
  /// One message for each kind of problem, with a count and the first rows that have it, so that a
  /// wrong flag is not reported a thousand times.
  package func messages(
    _ problems: (RowResult.Variant) -> [Problem], in table: DataTable
  ) -> [Problem] {
    let all = flatMap { row in
      let number = table.numberInMessages(ofRow: row.number - 1)
      return row.findings(problems).map { Occurrence(row: number, line: row.line, finding: $0) }
    }
    let groups = all.grouped { $0.finding.problem.cause.gist }.flatMap(\.splitByPlace)
    return groups.map { $0.message(in: table) }
  }
}

/// A problem in one row.
private struct Occurrence {
  let row: Int
  let line: Int
  let finding: RowResult.WordedProblem
}

extension [Occurrence] {
  /// More places than this are those of the rows themselves, such as a file for each.
  private static let mostPlaces = 5

  /// Each column, flag or key is a thing of its own to correct.
  fileprivate var splitByPlace: [[Occurrence]] {
    // Each row makes a source of its own of a flag's text, so places are compared in words.
    let groups = grouped { $0.finding.problem.place?.description }
    return groups.count > Self.mostPlaces ? [self] : groups
  }

  fileprivate func message(in table: DataTable) -> Problem {
    let rows = map(\.row).uniqued()
    var text = self[0].finding.summary
    if contains(where: { $0.finding.summary != text }) {
      text += " (the first of \(count.grouped) like it, in \(rows.count.counted("row")))"
    } else if rows.count > 1 {
      text += " (\(rows.count.counted("row")))"
    }
    let line = rows.count == 1 && !table.isWorksheet ? " (line \(self[0].line))" : ""
    return Problem(text, at: .named("\(table.placeName.printable), \(rows.asRowNumbers)\(line)"))
  }

  /// In the order in which the keys first come.
  fileprivate func grouped<Key: Hashable>(by key: (Occurrence) -> Key) -> [[Occurrence]] {
    let groups = Dictionary(grouping: self, by: key)
    return map(key).uniqued().compactMap { groups[$0] }
  }
}

extension String {
  /// The words of a message without its quotes and figures.
  var gist: [Substring] {
    var kept: [Substring] = []
    var lastQuoteStart: Int?
    var isInQuote = false
    for word in split(separator: " ") {
      if !isInQuote, word.drop(while: { $0 == "(" }).utf8.first == .apostrophe {
        isInQuote = true
        lastQuoteStart = kept.count
      }
      if word.endsQuote, let lastQuoteStart {
        // If the quote seemed closed already, that was an apostrophe in the user's text.
        kept.removeSubrange(lastQuoteStart...)
        isInQuote = false
      } else if !isInQuote, !word.contains(where: \.isNumber) {
        kept.append(word)
      }
    }
    return kept
  }
}

extension Substring {
  fileprivate var endsQuote: Bool {
    utf8.last { !".,:;?)".utf8.contains($0) } == .apostrophe
  }
}

extension UInt8 {
  fileprivate static let apostrophe = UInt8(ascii: "'")
}
