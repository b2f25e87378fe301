import Support

/// The ids and names in an SVG. All start alike, with something that no other SVG has.
enum SVGNames {
  /// It stands for that start, until the whole text is known.
  static let stem = "\u{1}"

  static func name(_ letter: Character, number: Int) -> String {
    "\(stem)\(letter)\(String(number, radix: 36))"
  }

  static func settled(in text: String) -> String {
    let unique = "t" + Digest(of: text).value.padded(to: 13, radix: 36).suffix(6)
    let pieces = text.utf8.split(separator: 1, omittingEmptySubsequences: false)
    return String(decoding: Array(pieces.joined(separator: unique.utf8)), as: UTF8.self)
  }
}
