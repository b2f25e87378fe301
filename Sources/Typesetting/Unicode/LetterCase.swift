internal import CICU

/// The case that text is shown in, whatever it was typed in.
package enum LetterCase: String, CaseIterable, Sendable {
  case upper, lower
  /// Each word has a capital, and then small letters.
  case title
  case none

  /// Without a language, Unicode's default rules hold.
  func applied(to text: some Sequence<Character>, in language: Language?) -> String {
    let locale = language?.locale ?? ""
    let units = Array(String(text).utf16).mapped { text, length, result, capacity in
      switch self {
      case .upper: tfx_to_upper(locale, text, length, result, capacity)
      case .lower: tfx_to_lower(locale, text, length, result, capacity)
      case .title:
        Boundaries.word.withIterator(for: language) { words in
          tfx_to_title(locale, words, text, length, result, capacity)
        }
      case .none: -1
      }
    }
    return String(decoding: units, as: UTF16.self)
  }
}

extension StyledText {
  /// So many graphemes on each side of a span tell where in a word it starts and ends.
  private static let contextLength = 16

  /// The text with each span in the case that its style asks for.
  package var cased: StyledText {
    guard styles.contains(where: { $0.letterCase != .none }) else { return self }
    let graphemes = Array(string)
    var cased = self
    for (index, range) in spanRanges(among: graphemes).enumerated() {
      cased.spans[index].text = Self.text(in: range, of: graphemes, as: styles[spans[index].style])
    }
    return cased
  }

  /// For each span, the graphemes that start in it.
  private func spanRanges(among graphemes: [Character]) -> [Range<Int>] {
    var next = 0
    var bytesTaken = 0
    var bytesInSpans = 0
    return spans.map { span in
      let first = next
      bytesInSpans += span.text.utf8.count
      while bytesTaken < bytesInSpans {
        bytesTaken += graphemes[next].utf8.count
        next += 1
      }
      return first..<next
    }
  }

  /// A letter's mapping depends on its neighbours, as for a final sigma, so a span is mapped amid
  /// them and cut out again. They have a say in its marks, but not in its number of graphemes.
  private static func text(
    in range: Range<Int>, of graphemes: [Character], as style: TextStyle
  ) -> String {
    guard style.letterCase != .none, !range.isEmpty else { return String(graphemes[range]) }
    let start = max(range.lowerBound - contextLength, 0)
    func mapped(upTo end: Int) -> String {
      style.letterCase.applied(to: graphemes[start..<end], in: style.font.language)
    }
    let whole = mapped(upTo: min(range.upperBound + contextLength, graphemes.count))
    let throughSpan = whole.prefix(mapped(upTo: range.upperBound).count)
    return String(throughSpan.dropFirst(mapped(upTo: range.lowerBound).count))
  }
}
