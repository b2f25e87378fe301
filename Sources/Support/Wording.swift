extension StringProtocol {
  package var trimmed: String { Substring(self).drop(while: \.isWhitespace).trimmedAtEnd }

  package var trimmedAtEnd: String {
    var rest = Substring(self)
    while rest.last?.isWhitespace == true { rest.removeLast() }
    return String(rest)
  }

  /// The text with control characters as spaces, so that it cannot steer a terminal.
  package var printable: String {
    String(
      String.UnicodeScalarView(
        unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }))
  }

  /// The text in quotes for a message, cut short if it is long.
  package var quoted: String {
    "'\(prefix(100).printable)\(dropFirst(100).isEmpty ? "" : "…")'"
  }

  /// The text without letter case, spaces, hyphens and underscores, so that `easeInOut` equals `ease-in-out`.
  package var folded: String {
    String(
      decoding: lowercased().utf8.filter { $0 != 0x2D && $0 != 0x5F && $0 != 0x20 }, as: UTF8.self)
  }

  /// The candidate that this is most likely a misspelling of.
  package func nearest(among candidates: [String]) -> String? {
    let typed = Array(prefix(64).folded)
    let scored = candidates.map { (name: $0, distance: editDistance(typed, Array($0.folded))) }
    let best = scored.min { ($0.distance, $0.name) < ($1.distance, $1.name) }
    if let best, best.distance <= Swift.max(1, typed.count / 3), best.distance < typed.count {
      return best.name
    }
    // Another ending, as in "rotate" for "rotation".
    let stem = typed.count < 6 ? typed[...] : typed.dropLast()
    return typed.count < 3
      ? nil : candidates.filter { $0.folded.starts(with: stem) }.min { $0.count < $1.count }
  }
}

/// Insertions, deletions, substitutions and swaps of neighbours (optimal string alignment).
private func editDistance(_ left: [Character], _ right: [Character]) -> Int {
  var rows = [Array(0...right.count)]
  for (i, a) in left.enumerated() {
    var row = [i + 1]
    for (j, b) in right.enumerated() {
      var cost = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (a == b ? 0 : 1))
      if i > 0, j > 0, a == right[j - 1], b == left[i - 1] {
        cost = min(cost, rows[i - 1][j - 1] + 1)
      }
      row.append(cost)
    }
    rows.append(row)
  }
  return rows[left.count][right.count]
}

extension [String] {
  /// "a, b or c".
  package func listed(with conjunction: String) -> String {
    guard count > 1, let last else { return first ?? "" }
    return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
  }
}

extension RawRepresentable<String> where Self: CaseIterable {
  package static var names: [String] { allCases.map(\.rawValue) }

  /// The case called `name`, whatever its letter case. `what` names the kind of value in the error.
  package init(named name: String, what: String) throws {
    guard let match = Self.allCases.first(where: { $0.rawValue.folded == name.folded }) else {
      throw Problem.unknown(what, name, among: Self.names)
    }
    self = match
  }
}
