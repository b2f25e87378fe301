import Effects
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// Where a counter's number stands in the text: in a style of its own, between spacers that keep its width steady.
struct CountSlot: Sendable {
  private static let spacer = "\u{2060}"

  /// For each place of the number, the first of its four styles: the number, an empty spacer, and the two pads.
  private var firstStyles: [Int] = []
  /// The number has its line to itself.
  private let isAlone: Bool

  /// Gives each `{{count}}` of `text` its span and styles.
  init(in text: inout MarkedText, at place: Place?) throws {
    let mark = String(MarkedText.countMark).unicodeScalars
    isAlone = text.string.split(whereSeparator: \.isNewline).allSatisfy {
      !$0.unicodeScalars.contains(mark) || $0.trimmed == String(mark)
    }
    var spans: [StyledText.Span] = []
    for span in text.spans {
      for (index, piece) in span.text.unicodeScalars.split(
        separator: mark, omittingEmptySubsequences: false
      )
      .enumerated() {
        if index > 0 {
          var style = MarkedText.Style(parent: span.style)
          style.settings.add(Setting("tnum", at: place), for: .feature)
          firstStyles.append(text.styles.count)
          spans.append(.init(String(mark), style: text.styles.count))
          text.styles += repeatElement(style, count: 4)
        }
        if !piece.isEmpty { spans.append(.init(String(piece), style: span.style)) }
      }
    }
    guard !firstStyles.isEmpty else {
      throw Problem(
        "the text has no {{count}}", fix: "Write {{count}} where the number goes.", at: place)
    }
    text.spans = spans
  }

  /// The number by itself, to be measured.
  func alone(_ number: String, in text: StyledText) -> StyledText {
    var style = text.styles[firstStyles[0]]
    style.size = Length(ems: 1)
    return StyledText(spans: [.init(number)], styles: [style])
  }

  /// `text` showing `number`, which is `ems` narrower and `characters` shorter than the widest and the longest.
  ///
  /// Empty spacers make up for the missing characters, so that the slices after the number keep their indices.
  /// Among words a number keeps to its end, as in a column; alone it keeps to the line's `alignment`.
  func filling(
    _ text: StyledText, with number: String, lacking ems: Double = 0, characters: Int = 0,
    alignment: Double = 1
  ) -> StyledText {
    var filled = text
    let share = isAlone ? alignment : 1
    for first in firstStyles {
      for (offset, width) in [(1, 0), (2, ems * share), (3, ems * (1 - share))] {
        filled.styles[first + offset].letterSpacing = Length(ems: width)
      }
    }
    filled.spans = text.spans.flatMap { span -> [StyledText.Span] in
      guard firstStyles.contains(span.style) else { return [span] }
      return [
        .init(Self.spacer, style: span.style + 2),
        .init(String(repeating: Self.spacer, count: characters), style: span.style + 1),
        .init(number, style: span.style), .init(Self.spacer, style: span.style + 3),
        .init(Self.spacer, style: span.style + 1),
      ]
    }
    return filled
  }

  /// The digits that are on their way in `frame`. A change takes `length` frames, or fewer if the next comes sooner.
  func changes(in layout: TextLayout, texts: [String], frame: Int, length: Int, lastFrame: Int)
    -> [Int: TextChanges
    .Change]
  {
    func character(_ column: Int, inFrame frame: Int) -> Character? {
      texts[min(frame, texts.count - 1)].dropLast(column).last
    }
    var changes: [Int: TextChanges.Change] = [:]
    for style in firstStyles {
      let slices = layout.data.readingOrder.filter {
        layout.data.runs[layout.data.slices[$0].run].style == style
      }
      for (column, slice) in slices.reversed().enumerated() {
        let shown = character(column, inFrame: frame)
        guard
          let before = (max(frame - length, 0)..<frame).last(where: {
            character(column, inFrame: $0) != shown
          })
        else { continue }
        let latest = max(min(before + length, lastFrame), frame)
        let end = (frame..<latest).first { character(column, inFrame: $0 + 1) != shown } ?? latest
        changes[slice] = .init(
          progress: Double(frame - before) / Double(end - before),
          previous: character(column, inFrame: before)?.unicodeScalars.first)
      }
    }
    return changes
  }
}
