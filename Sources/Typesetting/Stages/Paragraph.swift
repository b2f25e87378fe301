import Support

/// The first stage: a stretch of text between hard line breaks, with what Unicode says about it.
package struct Paragraph: Sendable {
  package let text: [UInt16]
  /// The style of each code unit.
  let styles: [Int]
  /// The bidi embedding level of each code unit.
  package let levels: [UInt8]
  package let baseLevel: UInt8
  /// These three say for each offset, the end included, whether a boundary lies there.
  package let graphemeBreaks: [Bool]
  package let lineBreaks: [Bool]
  let wordBreaks: [Bool]

  static let softHyphen: UInt16 = 0xAD

  var direction: Direction { Direction(level: baseLevel) }

  /// Splits text at LF, CR, CRLF, NEL and the other mandatory breaks of UAX 14.
  package static func split(_ styled: StyledText, direction: Direction?) -> [Paragraph] {
    var paragraphs: [Paragraph] = []
    var (text, styles): ([UInt16], [Int]) = ([], [])
    var isContinued = false
    func finish() {
      let language = styled.styles[0].font.language
      let before = paragraphs.last?.direction ?? language?.direction
      // A line of digits and signs alone has no direction of its own, and keeps that of its surroundings.
      let isLed = isContinued || !text.scalars(in: text.indices).contains(where: \.isStrong)
      let own = isLed ? before : Direction.imposed(on: text, amid: language?.direction)
      paragraphs.append(
        Paragraph(text, styles: styles, direction: direction ?? own, language: language))
      (text, styles) = ([], [])
    }
    var previous: UInt16 = 0
    for span in styled.spans {
      for unit in span.text.utf16 {
        defer { previous = unit }
        switch unit {
        case 0x0A where previous == 0x0D: continue
        case 0x0A...0x0D, 0x85, 0x2028, 0x2029:
          finish()
          isContinued = unit == 0x2028 || unit == 0x0B
        default:
          text.append(unit)
          styles.append(span.style)
        }
      }
    }
    finish()
    return paragraphs
  }

  private init(_ text: [UInt16], styles: [Int], direction: Direction?, language: Language?) {
    self.text = text
    self.styles = styles
    (levels, baseLevel) = Bidi.levels(of: text, direction: direction)
    graphemeBreaks = Boundaries.grapheme.marks(in: text, language: language)
    lineBreaks = Boundaries.line.marks(in: text, language: language)
    wordBreaks = Boundaries.word.marks(in: text, language: language)
  }

  var graphemes: [Range<Int>] {
    let offsets = graphemeBreaks.indices.filter { graphemeBreaks[$0] }
    return zip(offsets, offsets.dropFirst()).map { $0..<$1 }
  }

  func isSpace(at offset: Int) -> Bool {
    let unit = text[offset]
    return unit == 0x20 || unit == 0x09
      || (unit >= 0xA0 && text.scalar(at: offset).properties.isWhitespace)
  }

  /// A space that takes no room at the end of a line. No-break spaces do take room.
  func isHangingSpace(at offset: Int) -> Bool {
    isSpace(at: offset) && ![0xA0, 0x2007, 0x202F].contains(text[offset])
  }

  /// Whether a new word starts at `offset`, for motion. Punctuation stays with its word, and a space with the one before.
  func startsWord(at offset: Int) -> Bool {
    guard !isSpace(at: offset) else { return false }
    if offset == 0 || isHangingSpace(at: offset - 1) { return true }
    // Without a space, a line break that is also a word boundary; but "e-mail" and "and/or" are one word each.
    return lineBreaks[offset] && wordBreaks[offset]
      && ![0x2D, 0x2F, 0x2010, Self.softHyphen].contains(text[offset - 1])
      && max(text[offset - 1], text[offset]) >= 0x0E00
  }
}
