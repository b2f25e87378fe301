import Support

/// Gathers the characters that a named font should have had, and that another font draws.
struct Substitutions {
  /// A named font and the one that stands in for it.
  private struct Pair: Equatable {
    let named: String
    let standIn: String
    let place: Place?
  }

  /// The graphemes of one pair, in the order of the text.
  private struct Entry {
    let pair: Pair
    var graphemes: [String]
  }

  private static let mostGraphemesListed = 12
  /// What a font for Latin text is expected to have, beyond letters and ASCII.
  private static let everydaySigns = Set("‘’‚“”„«»–—…¡¿€£¥°".unicodeScalars)

  private var entries: [Entry] = []

  /// The script whose fonts are expected to have the character. Nil for a symbol.
  static func script(expecting scalar: Unicode.Scalar, amid surrounding: Script) -> Script? {
    if scalar.properties.isWhitespace || scalar.isFullWidth { return nil }
    if scalar.isASCII || everydaySigns.contains(scalar) { return .latin }
    let own = scalar.script
    if own.isSpecific { return scalar.isPartOfWords ? own : nil }
    // Such as the Hawaiian okina and the Japanese long vowel mark.
    return scalar.properties.generalCategory == .modifierLetter ? surrounding : nil
  }

  mutating func add(_ grapheme: String, lackedBy named: Font, at place: Place?, from other: Font) {
    let isOneFamily = named.file.family == other.file.family
    func name(_ font: Font) -> String {
      isOneFamily ? font.file.path.fileName.quoted : font.file.family
    }
    let pair = Pair(named: name(named), standIn: name(other), place: place)
    if let index = entries.firstIndex(where: { $0.pair == pair }) {
      entries[index].graphemes.append(grapheme)
    } else {
      entries.append(Entry(pair: pair, graphemes: [grapheme]))
    }
  }

  var findings: [Problem] {
    entries.map { entry in
      let graphemes = entry.graphemes.uniqued()
      var names = graphemes.prefix(Self.mostGraphemesListed).map(\.quoted)
      if graphemes.count > names.count {
        names.append("\(graphemes.count - names.count) more")
      }
      let pair = entry.pair
      return Problem(
        "\(pair.named) lacks \(names.listed(with: "and")), so \(pair.standIn) stands in",
        fix: "Choose a font that has all of the text, or name a second font to fall back on.",
        at: pair.place)
    }
  }
}
