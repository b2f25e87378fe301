import Document
import Raster
import Support
import Typesetting

/// Where a counter's number stands in the text: in a style of its own, between spacers that keep
/// its width steady.
struct CountSlot: Sendable {
  /// How much less a number has than the widest and the longest.
  struct Shortfall {
    let ems: Double
    let characters: Int
  }

  /// The four styles of one occurrence of the number.
  private struct Styles {
    static let count = 4

    let number: Int
    var emptySpacer: Int { number + 1 }
    var padBefore: Int { number + 2 }
    var padAfter: Int { number + 3 }
  }

  /// The word joiner, which has no width but takes letter spacing.
  private static let spacer = "\u{2060}"

  /// The text with a span and styles for each occurrence of the number.
  private(set) var text: RichText
  private var occurrences: [Styles] = []
  /// The number has its line to itself.
  private let isAlone: Bool

  init(in original: RichText) throws {
    let mark = RichText.countMark
    isAlone = original.string.split(whereSeparator: \.isNewline).allSatisfy { line in
      !line.unicodeScalars.contains(mark.unicodeScalars) || line.trimmed == mark
    }
    text = original
    text.spans = []
    for span in original.spans {
      let pieces = span.text.unicodeScalars.split(
        separator: mark.unicodeScalars, omittingEmptySubsequences: false)
      for (index, piece) in pieces.enumerated() {
        if index > 0 { appendNumber(inside: span.style) }
        if !piece.isEmpty { text.spans.append(.init(String(piece), style: span.style)) }
      }
    }
    guard !occurrences.isEmpty || original.mayOmitCount else {
      throw Problem("the text has no {{count}}", fix: "Write {{count}} where the number goes.")
    }
  }

  private mutating func appendNumber(inside parent: Int) {
    var tabular = RichText.SpanStyle(parent: parent)
    tabular.style.feature = [Located(FontFeature("tnum", value: 1))]
    occurrences.append(Styles(number: text.styles.count))
    text.spans.append(.init(RichText.countMark, style: text.styles.count))
    text.styles += repeatElement(tabular, count: Styles.count)
  }

  /// The number by itself, to be measured.
  func alone(_ number: String, in text: StyledText) -> StyledText {
    var style = text.styles[occurrences.first?.number ?? 0]
    style.size = Length(ems: 1)
    style.superscriptBase = nil
    return StyledText(spans: [.init(number)], styles: [style])
  }

  /// `text` showing `number`, without spacers.
  func plain(_ text: StyledText, showing number: String) -> StyledText {
    var filled = text
    for index in text.spans.indices {
      filled.spans[index].text.replace(RichText.countMark, with: number)
    }
    return filled
  }

  /// `text` showing `number`.
  ///
  /// Empty spacers make up for the missing characters, so that the slices after the number keep
  /// their indices. Among words a number keeps to its end, as in a column; alone it keeps to the
  /// line's `alignment`.
  func filling(
    _ text: StyledText, with number: String, lacking shortfall: Shortfall, alignment: Double
  ) -> StyledText {
    var filled = text
    let share = isAlone ? alignment : 1
    for styles in occurrences {
      filled.styles[styles.emptySpacer].letterSpacing = .zero
      filled.styles[styles.padBefore].letterSpacing = Length(ems: shortfall.ems * share)
      filled.styles[styles.padAfter].letterSpacing = Length(ems: shortfall.ems * (1 - share))
    }
    filled.spans = text.spans.flatMap { span -> [StyledText.Span] in
      guard let styles = occurrences.first(where: { $0.number == span.style }) else {
        return [span]
      }
      let missing = String(repeating: Self.spacer, count: shortfall.characters)
      return [
        .init(Self.spacer, style: styles.padBefore),
        .init(missing, style: styles.emptySpacer),
        .init(number, style: styles.number),
        .init(Self.spacer, style: styles.padAfter),
        .init(Self.spacer, style: styles.emptySpacer),
      ]
    }
    return filled
  }

  /// For each occurrence of the number, the positions of its slices from the last to the first.
  func columns(in data: LayoutData) -> [[Int]] {
    occurrences.map { styles in
      data.readingOrder.reversed().filter { data.runs[data.slices[$0].run].style == styles.number }
    }
  }
}
