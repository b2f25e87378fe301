import Raster

/// What a line may not end inside, although UAX 14 would allow it.
enum Cohesion {
  /// A Chinese, Japanese or Korean word, and a number with its unit.
  case words
  /// A number with its unit, unless they are too wide for a line.
  case quantities
  case nothing
}

/// The fourth step: chooses where a paragraph's lines end.
struct LineBreaker: Sendable {
  /// A line's text and width.
  struct Line {
    /// What is drawn and measured.
    let content: Range<Int>
    /// Where the next line starts, after any hanging spaces.
    let end: Int
    let width: Double
  }

  /// Widths are printed to a thousandth of a pixel, and text must fit again in the width that it
  /// was measured at.
  static let tolerance = 0.002
  /// Longer paragraphs read as blocks, which balancing would only make narrower.
  private static let mostBalancedLines = 12

  let shaped: ShapedParagraph
  /// In order. The last is the end of the paragraph.
  private let everywhere: [Opportunity]
  /// Without the breaks that UAX 14 allows inside Chinese, Japanese and Korean words, and
  /// inside quantities.
  private let betweenWords: [Opportunity]

  init(_ shaped: ShapedParagraph) {
    self.shaped = shaped
    let paragraph = shaped.paragraph
    let end = paragraph.text.count
    var breaks = (0...end).compactMap { Opportunity(at: $0, in: paragraph) }
    let starts = [0] + breaks.map(\.offset)
    let parts = zip(starts, breaks).map { start, next in start..<max(start, next.contentEnd) }
    for (index, isTied) in Quantities.ties(between: parts, of: paragraph.text).enumerated() {
      breaks[index].isInQuantity = isTied
    }
    everywhere = breaks
    betweenWords = breaks.filter {
      if $0.isInQuantity { return false }
      return $0.offset == end || $0.isHyphenated || paragraph.wordBreaks[$0.offset]
    }
  }

  /// Lines no wider than `width`, except for a word that is wider by itself.
  func lines(width: Double, fontSize: Double, wrap: Wrap, keeping cohesion: Cohesion) -> [Line] {
    var search = BreakSearch(
      shaped: shaped,
      breaks: cohesion == .words ? betweenWords : everywhere,
      limit: width + Self.tolerance,
      fontSize: fontSize)
    let whole = search.wholeParagraph
    if wrap == .none || whole.width <= search.limit { return [whole] }
    if cohesion == .quantities { search.keepQuantitiesThatFit() }

    let greedy = search.greedyLines()
    guard wrap == .balance, greedy.count <= Self.mostBalancedLines else { return greedy }
    return search.balancedLines()
  }
}

/// An offset at which a line may end.
private struct Opportunity {
  /// Where the next line would start.
  let offset: Int
  /// The same, less the hanging spaces.
  let contentEnd: Int
  let isHyphenated: Bool
  /// It lies between a number and its unit.
  var isInQuantity = false

  init?(at offset: Int, in paragraph: Paragraph) {
    let isEnd = offset == paragraph.text.count
    let isBreak = paragraph.lineBreaks[offset] && paragraph.graphemeBreaks[offset]
    guard isEnd || isBreak else { return nil }

    var contentEnd = offset
    while contentEnd > 0, paragraph.isHangingSpace(at: contentEnd - 1) {
      contentEnd -= 1
    }
    // Leading spaces are an indent, not a line.
    guard isEnd || contentEnd > 0 else { return nil }

    self.offset = offset
    self.contentEnd = contentEnd
    isHyphenated = !isEnd && paragraph.isHyphenated(at: contentEnd)
  }
}

/// Chooses among a paragraph's breaks, for one size and width. Breaks go by their indices.
private struct BreakSearch {
  typealias Line = LineBreaker.Line

  /// A way to set the text up to some break.
  private struct Route {
    let lineCount: Int
    let cost: Double
    /// The break after which its last line starts.
    let previous: Int

    func isBetter(than other: Route) -> Bool {
      if lineCount != other.lineCount { return lineCount < other.lineCount }
      return cost < other.cost
    }
  }

  /// The start of the paragraph, as if it were a break before the first.
  private static let start = -1
  /// A hyphen is worth as much unevenness as five ems make between two lines. Lines that differ
  /// by d cost d² / 2 more than even ones. In square ems.
  private static let hyphenCost = 12.5

  let shaped: ShapedParagraph
  var breaks: [Opportunity]
  let limit: Double
  let fontSize: Double

  private var last: Int { breaks.count - 1 }

  var wholeParagraph: Line { line(after: Self.start, to: last) }

  private func line(after previous: Int, to index: Int) -> Line {
    let offset = previous == Self.start ? 0 : breaks[previous].offset
    let content = offset..<max(offset, breaks[index].contentEnd)
    let width = shaped.width(ofLine: content).resolved(em: fontSize)
    return Line(content: content, end: breaks[index].offset, width: width)
  }

  /// Drops each break inside a quantity whose two sides fit on one line.
  mutating func keepQuantitiesThatFit() {
    var kept: [Int] = []
    for index in breaks.indices {
      let previous = kept.last ?? Self.start
      if breaks[index].isInQuantity, line(after: previous, to: index + 1).width <= limit {
        continue
      }
      kept.append(index)
    }
    breaks = kept.map { breaks[$0] }
  }

  /// Each line takes as much as fits, and at least one word.
  func greedyLines() -> [Line] {
    var lines: [Line] = []
    var previous = Self.start
    while previous < last {
      var end = previous + 1
      var longest = line(after: previous, to: end)
      for index in end + 1..<breaks.count {
        let longer = line(after: previous, to: index)
        if longer.width <= limit {
          longest = longer
          end = index
        } else if !breaks[index].isHyphenated {
          // The rest of a word can be narrower than the hyphen, so a hyphenated line that fails
          // ends nothing.
          break
        }
      }
      lines.append(longest)
      previous = end
    }
    return lines
  }

  /// Of all ways with the fewest lines, the one with the least sum of squared widths, which is the
  /// most even.
  func balancedLines() -> [Line] {
    var routes: [Route] = []
    for index in breaks.indices {
      routes.append(bestRoute(to: index, extending: routes))
    }

    var lines: [Line] = []
    var index = last
    while index != Self.start {
      let previous = routes[index].previous
      lines.append(line(after: previous, to: index))
      index = previous
    }
    return lines.reversed()
  }

  /// `routes` holds the best route to each earlier break.
  private func bestRoute(to index: Int, extending routes: [Route]) -> Route {
    let empty = Route(lineCount: 0, cost: 0, previous: Self.start)
    let penalty = breaks[index].isHyphenated ? Self.hyphenCost * fontSize * fontSize : 0
    var best = Route(lineCount: .max, cost: 0, previous: index - 1)
    for previous in (Self.start..<index).reversed() {
      let width = line(after: previous, to: index).width
      let isOneWord = previous == index - 1
      if width > limit, !isOneWord { break }

      let before = previous == Self.start ? empty : routes[previous]
      let cost = before.cost + width * width + penalty
      let route = Route(lineCount: before.lineCount + 1, cost: cost, previous: previous)
      if route.isBetter(than: best) { best = route }
    }
    return best
  }
}
