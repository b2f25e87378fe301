extension StringProtocol {
  package var trimmed: String { Substring(self).drop(while: \.isWhitespace).trimmedAtEnd }

  package var trimmedAtEnd: String {
    var rest = Substring(self)
    while rest.last?.isWhitespace == true { rest.removeLast() }
    return String(rest)
  }

  /// The text with control characters as spaces, so that it cannot steer a terminal.
  package var printable: String {
    let isPrintableASCII = utf8.allSatisfy { $0 >= UInt8(ascii: " ") && $0 <= UInt8(ascii: "~") }
    if isPrintableASCII { return String(self) }
    let scalars = unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }
    return String(String.UnicodeScalarView(scalars))
  }

  /// The text in quotes for a message, cut short if it is long.
  package var quoted: String {
    let limit = 100
    let ellipsis = dropFirst(limit).isEmpty ? "" : "…"
    return "'\(prefix(limit).printable)\(ellipsis)'"
  }
}

extension [String] {
  /// "a, b or c".
  package func listed(with conjunction: String) -> String {
    guard count > 1, let last else { return first ?? "" }
    let others = dropLast().joined(separator: ", ")
    return "\(others) \(conjunction) \(last)"
  }
}
