internal import CICU
import Document
import Typesetting

/// Keeps a value such as a phone number in its own order amid right-to-left text, by putting
/// Unicode's isolates round it.
///
/// A value that is in order anyway gets none, and nor does a text that has its own.
struct ValueIsolation {
  /// A character of the text, with what decides about it.
  private struct Letter {
    let scalar: Unicode.Scalar
    let span: Int
    /// The index of the value that it belongs to.
    let value: Int?
    /// It is laid out from right to left.
    let isReversed: Bool
  }

  fileprivate static let opening: Unicode.Scalar = "\u{2066}"
  fileprivate static let closing: Unicode.Scalar = "\u{2069}"

  private var letters: [Letter] = []

  /// `direction` is the one that the layer asks for.
  static func applied(to text: StyledText, direction: Direction?) -> StyledText {
    guard let values = text.styles[0].attributes[FilledValues.self] else { return text }
    let scalars = text.string.unicodeScalars
    let mayReverse =
      direction == .rtl || text.styles[0].font.language?.direction == .rtl
      || scalars.contains(where: \.isFromRightToLeftScript)
    guard mayReverse, !scalars.contains(where: \.isIsolate) else { return text }
    return ValueIsolation(text, values: values.ranges, direction: direction).isolating(text)
  }

  private init(_ text: StyledText, values: [Range<Int>], direction: Direction?) {
    let levels = Paragraph.split(text, direction: direction).flatMap(\.levels)
    var byte = 0
    var unit = 0
    var next = 0
    for (index, span) in text.spans.enumerated() {
      for scalar in span.text.unicodeScalars {
        while next < values.count, values[next].upperBound <= byte { next += 1 }
        // Paragraphs do not hold their breaks, and an isolate cannot reach over one.
        let isBreak = Character(scalar).isNewline
        let isInValue = !isBreak && next < values.count && values[next].contains(byte)
        let isReversed = !isBreak && !levels[unit].isMultiple(of: 2)
        letters.append(
          Letter(scalar: scalar, span: index, value: isInValue ? next : nil, isReversed: isReversed)
        )
        byte += UTF8.width(scalar)
        if !isBreak { unit += UTF16.width(scalar) }
      }
    }
  }

  private func isolating(_ text: StyledText) -> StyledText {
    let values = letters.indices.chunked { letters[$0].value == letters[$1].value }
    let stretches = values.compactMap(disorderedStretch)
    guard !stretches.isEmpty else { return text }
    let starts = Set(stretches.map(\.lowerBound))
    let ends = Set(stretches.map(\.upperBound))

    var isolated = text
    for index in isolated.spans.indices { isolated.spans[index].text = "" }
    for (index, letter) in letters.enumerated() {
      var scalars = [letter.scalar]
      if starts.contains(index) { scalars.insert(Self.opening, at: 0) }
      if ends.contains(index) { scalars.append(Self.closing) }
      isolated.spans[letter.span].text.unicodeScalars.append(contentsOf: scalars)
    }
    return isolated
  }

  /// The value without the spaces at its ends, if it is out of order.
  private func disorderedStretch(of indices: [Int]) -> ClosedRange<Int>? {
    let inked = indices.filter { !letters[$0].scalar.properties.isWhitespace }
    guard let first = inked.first, let last = inked.last, letters[first].value != nil else {
      return nil
    }
    let value = letters[first...last]
    // Brackets and arrows alone belong to the sentence round them.
    let hasOwnOrder = value.contains {
      Character($0.scalar).isLetter || Character($0.scalar).isNumber
    }
    guard hasOwnOrder, value.contains(where: \.isReversed),
      !value.contains(where: \.scalar.isFromRightToLeftScript)
    else { return nil }
    return first...last
  }
}

extension Unicode.Scalar {
  fileprivate var isIsolate: Bool {
    (ValueIsolation.opening...ValueIsolation.closing).contains(self)
  }

  /// Arabic's own digits count, since their signs go on the left.
  fileprivate var isFromRightToLeftScript: Bool {
    guard !isASCII else { return false }
    let bidiClass = tfx_char_property(Int32(value), tfx_UCHAR_BIDI_CLASS)
    let classes = [tfx_U_RIGHT_TO_LEFT, tfx_U_RIGHT_TO_LEFT_ARABIC, tfx_U_ARABIC_NUMBER]
    return classes.contains(bidiClass)
  }
}
