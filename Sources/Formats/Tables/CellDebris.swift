import Support

/// Finds what an export has left in a cell, and no reader is meant to see.
enum CellDebris {
  /// What Excel and Google Sheets export in the place of a formula that failed.
  private static let formulaErrors: Set = [
    "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!",
  ]
  /// Only these count, since `<enter>` and `<name>` are ordinary text.
  private static let tags: Set<Substring> = Set(
    """
    a b i u p br hr em ul ol li h1 h2 h3 h4 h5 h6 td tr div img sub sup span font small table strong
    """.split(whereSeparator: \.isWhitespace))
  /// What Windows-1252 makes of the bytes 0x80 to 0x9F.
  static let highWindowsSigns = Array(
    "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)
  /// No entity or name of a tag is longer.
  private static let longestName = 10

  static func formulaError(in text: String, at place: Place?) -> Problem? {
    guard formulaErrors.contains(text) else { return nil }
    return Problem(
      "\(text.quoted) is a spreadsheet's error", fix: "Correct the formula, and export again.",
      at: place)
  }

  /// The first find of each kind in text that is to be drawn. In text that was taken out of HTML,
  /// what looks like a tag or an entity was escaped on purpose.
  static func problems(in text: String, at place: Place?, isFromHTML: Bool = false) -> [Problem] {
    var problems = formulaError(in: text, at: place).map { [$0] } ?? []
    let scalars = Array(text.unicodeScalars)
    func look(for kind: String, fix: String, with find: (ArraySlice<Unicode.Scalar>) -> String?) {
      for start in scalars.indices {
        guard let found = find(scalars[start...]) else { continue }
        let cause = "\(found.quoted) looks like \(kind), and is drawn as it is typed"
        problems.append(Problem(cause, fix: fix, at: place))
        return
      }
    }
    if !isFromHTML {
      look(for: "an HTML entity", fix: "Write the character itself, or add |html.", with: entity)
      look(for: "an HTML tag", fix: "Export the column as plain text, or add |html.", with: tag)
    }
    look(for: "a spreadsheet's escape", fix: "Remove it.", with: escape)
    look(for: "UTF-8 that was encoded twice", fix: "Export again from the source.", with: misread)
    return problems
  }

  // Each of these gives what it finds at the start of the text.

  private static func entity(_ text: ArraySlice<Unicode.Scalar>) -> String? {
    guard text.first == "&" else { return nil }
    let rest = text.dropFirst().prefix(longestName)
    guard let end = rest.firstIndex(of: ";") else { return nil }
    let name = string(rest[..<end])
    return HTMLEntities.scalar(for: name) == nil ? nil : "&\(name);"
  }

  private static func tag(_ text: ArraySlice<Unicode.Scalar>) -> String? {
    guard text.first == "<" else { return nil }
    let rest = text.dropFirst().prefix { $0 != "<" }
    guard let end = rest.firstIndex(of: ">") else { return nil }
    let inside = string(rest[..<end])
    let words = inside.lowercased().split { $0 == " " || $0 == "/" }
    guard !inside.hasPrefix(" "), let name = words.first, tags.contains(name),
      words.count == 1 || inside.contains("=")
    else { return nil }
    return "<\(inside)>"
  }

  /// Such as `_x000D_`, which is how a workbook holds a carriage return.
  private static func escape(_ text: ArraySlice<Unicode.Scalar>) -> String? {
    guard text.first == "_", text.dropFirst().first == "x" else { return nil }
    let found = text.prefix(7)
    let isEscape = found.dropFirst(2).prefix(4).allSatisfy(\.properties.isASCIIHexDigit)
    return isEscape && found.count == 7 && found.last == "_" ? string(found) : nil
  }

  /// Signs whose bytes in Windows-1252 are one character in UTF-8, as `Ã©` is `é`.
  private static func misread(_ text: ArraySlice<Unicode.Scalar>) -> String? {
    guard let first = text.first, (0xC2...0xF0).contains(first.value) else { return nil }
    let length = (~UInt8(first.value)).leadingZeroBitCount
    let bytes = text.prefix(length).compactMap(windowsByte)
    guard bytes.count == length, String(validating: bytes, as: UTF8.self) != nil else { return nil }
    // A word may well end in É or ß before a quote or a no-break space. Only the letters that
    // begin Latin, Greek, Cyrillic, Hebrew and Arabic characters count.
    guard length > 2 || "ÂÃÄÅÎÏÐÑ×ØÙ".unicodeScalars.contains(first) else { return nil }
    let endsWord = text.dropFirst().prefix(length - 1).allSatisfy(isClosingSign)
    return endsWord && !"ÂÃ".unicodeScalars.contains(first) ? nil : string(text.prefix(length))
  }

  private static func isClosingSign(_ scalar: Unicode.Scalar) -> Bool {
    "\u{A0}«»‹›‘’“”…–—™®".unicodeScalars.contains(scalar)
  }

  private static func windowsByte(_ scalar: Unicode.Scalar) -> UInt8? {
    UInt8(exactly: scalar.value) ?? highWindowsSigns.firstIndex(of: scalar).map { UInt8(0x80 + $0) }
  }

  private static func string(_ scalars: ArraySlice<Unicode.Scalar>) -> String {
    String(String.UnicodeScalarView(scalars))
  }
}
