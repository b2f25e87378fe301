extension StringProtocol {
  package var trimmed: String { Substring(self).drop(while: \.isWhitespace).trimmedAtEnd }

  package var trimmedAtEnd: String {
    var rest = Substring(self)
    while rest.last?.isWhitespace == true { rest.removeLast() }
    return String(rest)
  }

  /// The text with control characters as spaces, so that it cannot steer a terminal.
  package var printable: String {
    String(String.UnicodeScalarView(unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }))
  }

  /// The text in quotes for a message, cut short if it is long.
  package var quoted: String {
    "'\(prefix(100).printable)\(dropFirst(100).isEmpty ? "" : "…")'"
  }

  /// The text without letter case, spaces, hyphens and underscores, so that `easeInOut` equals `ease-in-out`.
  package var folded: String {
    String(decoding: lowercased().utf8.filter { $0 != 0x2D && $0 != 0x5F && $0 != 0x20 }, as: UTF8.self)
  }

  /// The candidate that this is most likely a misspelling of.
  package func nearest(among candidates: [String]) -> String? {
    let typed = Array(prefix(64).folded)
    let scored = candidates.map { (name: $0, distance: editDistance(typed, Array($0.folded))) }
    let best = scored.min { ($0.distance, $0.name) < ($1.distance, $1.name) }
    if let best, best.distance <= Swift.max(1, typed.count / 3), best.distance < typed.count { return best.name }
    return typed.count < 3 ? nil : candidates.filter { $0.folded.starts(with: typed) }.min { $0.count < $1.count }
  }
}

/// Insertions, deletions, substitutions and swaps of neighbours (optimal string alignment).
private func editDistance(_ left: [Character], _ right: [Character]) -> Int {
  var rows = [Array(0...right.count)]
  for (i, a) in left.enumerated() {
    var row = [i + 1]
    for (j, b) in right.enumerated() {
      var cost = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (a == b ? 0 : 1))
      if i > 0, j > 0, a == right[j - 1], b == left[i - 1] { cost = min(cost, rows[i - 1][j - 1] + 1) }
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

extension Double {
  /// Plain decimal text with at most `places` digits after the point, and no trailing zeros.
  package func text(places: Int = 3) -> String {
    var bytes: [UInt8] = []
    appendText(places: places, to: &bytes)
    return String(decoding: bytes, as: UTF8.self)
  }

  package func appendText(places: Int, to bytes: inout [UInt8]) {
    let scale = (0..<places).reduce(1.0) { scale, _ in scale * 10 }
    guard let scaled = Int(exactly: (self * scale).rounded()) else { return bytes += description.utf8 }
    var (rest, fractionDigits) = (scaled.magnitude, places)
    while fractionDigits > 0, rest % 10 == 0 { (rest, fractionDigits) = (rest / 10, fractionDigits - 1) }
    if scaled < 0 { bytes.append(UInt8(ascii: "-")) }
    let start = bytes.count
    while rest > 0 || fractionDigits >= 0 {
      bytes.append(UInt8(ascii: "0") + UInt8(rest % 10))
      (rest, fractionDigits) = (rest / 10, fractionDigits - 1)
      if fractionDigits == 0 { bytes.append(UInt8(ascii: ".")) }
    }
    bytes[start...].reverse()
  }

  /// Reads decimal notation only, where `Double("…")` also takes `nan`, `inf` and hexadecimal.
  package init?(decimal text: some StringProtocol) {
    guard text.utf8.allSatisfy({ "0123456789+-.eE".utf8.contains($0) }), let value = Double(text), value.isFinite else {
      return nil
    }
    self = value
  }
}

extension BinaryInteger {
  package func padded(to width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix, uppercase: true)
    return String(repeating: "0", count: Swift.max(0, width - digits.count)) + digits
  }

  /// "1,000,000".
  package var grouped: String { self < 1000 ? description : "\((self / 1000).grouped),\((self % 1000).padded(to: 3))" }

  /// "150 KB", "1.5 MB".
  package var byteSize: String {
    self < 1_000_000 ? "\((Double(self) / 1e3).text(places: 1)) KB" : "\((Double(self) / 1e6).text(places: 1)) MB"
  }

  /// "1 frame", "2 frames".
  package func counted(_ noun: String) -> String { "\(grouped) \(noun)\(self == 1 ? "" : "s")" }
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
