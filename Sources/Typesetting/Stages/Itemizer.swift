import Raster
import Support

/// A stretch of a paragraph that is shaped in one go.
struct Item: Sendable {
  var range: Range<Int>
  let font: Font
  /// The font whose ascent and descent the item gives its line.
  let metrics: Font
  let size: Length
  let script: Script
  let level: UInt8
  let language: Language?
  /// No font has these characters, and they are to be left out.
  let isSkipped: Bool

  fileprivate func continues(_ other: Item) -> Bool {
    font === other.font && size == other.size && script == other.script && level == other.level
      && isSkipped == other.isSkipped && language == other.language
  }
}

/// The second stage: gives each grapheme a script and a font, and gathers equal neighbours into items.
struct Itemizer {
  let styles: [TextStyle]
  /// One for each style.
  let stacks: [FontStack]
  let missingGlyphs: MissingGlyphPolicy
  /// The graphemes that no font has.
  private(set) var missing: [String] = []

  mutating func items(of paragraph: Paragraph) -> [Item] {
    let (text, graphemes) = (paragraph.text, paragraph.graphemes)
    var items: [Item] = []
    let scripts = Self.scripts(of: graphemes.map { text.scalar(at: $0.lowerBound) })
    // Kana or Hangul nearby tell which country's forms of Han characters are meant, if no language does.
    let companion = scripts.first { $0.isEastAsian && $0 != .han } ?? .han
    for (range, script) in zip(graphemes, scripts) {
      let styleIndex = paragraph.styles[range.lowerBound]
      let (style, stack) = (styles[styleIndex], stacks[styleIndex])
      let font: Font?
      if text.scalars(in: range).allSatisfy(\.isIgnorable) {
        // Invisible controls stay in the font before them, so that they do not cut a word in two.
        font = items.last?.font ?? stack.primary
      } else {
        font = stack.font(
          for: text[range].map { $0 == 0x09 ? 0x20 : $0 },
          script: script == .han ? companion : script)
      }
      if font == nil { missing.append(text.string(in: range)) }
      let item = Item(
        range: range, font: font ?? stack.primary,
        metrics: font.flatMap { $0.file.hasColor ? nil : $0 } ?? stack.primary,
        size: style.size, script: script, level: paragraph.levels[range.lowerBound],
        language: style.font.language,
        isSkipped: font == nil && missingGlyphs == .skip)
      if let last = items.last, item.continues(last) {
        items[items.count - 1].range = last.range.lowerBound..<range.upperBound
      } else {
        items.append(item)
      }
    }
    return items
  }

  /// UAX 24: common characters take the script before them, and a closing bracket that of its opening one.
  private static func scripts(of scalars: [Unicode.Scalar]) -> [Script] {
    var current = scalars.lazy.map(\.script).first(where: \.isSpecific) ?? .common
    var brackets: [(closing: UInt32, script: Script)] = []
    return scalars.map { scalar in
      if scalar.script.isSpecific {
        current = scalar.script
      } else if let closing = scalar.closingBracket {
        if brackets.count < 63 { brackets.append((closing, current)) }
      } else if let open = brackets.lastIndex(where: { $0.closing == scalar.value }) {
        current = brackets[open].script
        brackets.removeSubrange(open...)
      }
      return current
    }
  }
}
