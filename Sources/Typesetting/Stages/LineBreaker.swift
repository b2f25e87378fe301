import Raster

package enum Wrap: String, CaseIterable, Sendable {
  case balance, greedy, none
}

/// The fourth stage: chooses where a paragraph's lines end.
struct LineBreaker: Sendable {
  struct Line {
    /// What is drawn and measured.
    let content: Range<Int>
    /// Where the next line starts, after any hanging spaces.
    let end: Int
    let width: Double
  }

  private struct Opportunity {
    let offset: Int
    let contentEnd: Int
    let isHyphenated: Bool
  }

  /// Widths are printed to a thousandth of a pixel, and text must fit again in the width that it was measured at.
  static let tolerance = 0.002
  /// Longer paragraphs read as blocks, which balancing would only make narrower.
  private static let mostBalancedLines = 12

  private let shaped: ShapedParagraph
  private let everywhere: [Opportunity]
  /// Without the breaks that UAX 14 allows inside Chinese, Japanese and Korean words.
  private let betweenWords: [Opportunity]

  init(_ shaped: ShapedParagraph) {
    let paragraph = shaped.paragraph
    let count = paragraph.text.count
    self.shaped = shaped
    everywhere = (0...count).compactMap { offset in
      guard offset == count || (paragraph.lineBreaks[offset] && paragraph.graphemeBreaks[offset])
      else { return nil }
      var end = offset
      while end > 0, paragraph.isHangingSpace(at: end - 1) { end -= 1 }
      // Leading spaces are an indent, not a line.
      if end == 0, offset < count { return nil }
      return Opportunity(
        offset: offset, contentEnd: end,
        isHyphenated: offset < count && paragraph.text[end - 1] == Paragraph.softHyphen
      )
    }
    betweenWords = everywhere.filter {
      $0.offset == count || $0.isHyphenated || paragraph.wordBreaks[$0.offset]
    }
  }

  /// Lines no wider than `width`, except for a word that is wider by itself.
  func lines(width: Double, fontSize: Double, wrap: Wrap, keepingWords: Bool) -> [Line] {
    let breaks =
      wrap == .none ? Array(everywhere.suffix(1)) : keepingWords ? betweenWords : everywhere
    func line(after previous: Int, to index: Int) -> Line {
      let start = previous < 0 ? 0 : breaks[previous].offset
      let content = start..<max(start, breaks[index].contentEnd)
      return Line(
        content: content, end: breaks[index].offset,
        width: shaped.width(ofLine: content).resolved(em: fontSize))
    }
    let limit = width + Self.tolerance
    let whole = line(after: -1, to: breaks.count - 1)
    if whole.width <= limit { return [whole] }

    var lines: [Line] = []
    var previous = -1
    while previous < breaks.count - 1 {
      var (best, bestIndex) = (line(after: previous, to: previous + 1), previous + 1)
      for index in previous + 2..<max(breaks.count, previous + 2) {
        let longer = line(after: previous, to: index)
        if longer.width <= limit {
          (best, bestIndex) = (longer, index)
        } else if !breaks[index].isHyphenated {
          // The rest of a word can be narrower than the hyphen, so a hyphenated line that fails ends nothing.
          break
        }
      }
      lines.append(best)
      previous = bestIndex
    }
    guard wrap == .balance, lines.count <= Self.mostBalancedLines else { return lines }
    return balanced(breaks, limit: limit, fontSize: fontSize, line: line)
  }

  /// Of all ways with the fewest lines, the one with the least sum of squared widths, which is the most even.
  private func balanced(
    _ breaks: [Opportunity], limit: Double, fontSize: Double, line: (Int, Int) -> Line
  ) -> [Line] {
    var best: [(count: Int, cost: Double, previous: Int)] = []
    for index in breaks.indices {
      var choice = (count: Int.max, cost: 0.0, previous: index - 1)
      for previous in (-1..<index).reversed() {
        let width = line(previous, index).width
        if width > limit, previous < index - 1 { break }
        // A hyphen is worth as much unevenness as five ems make between two lines.
        let penalty = breaks[index].isHyphenated ? 12.5 * fontSize * fontSize : 0
        let before = previous < 0 ? (0, 0) : (best[previous].count, best[previous].cost)
        let candidate = (before.0 + 1, before.1 + width * width + penalty)
        if candidate < (choice.count, choice.cost) { choice = (candidate.0, candidate.1, previous) }
      }
      best.append(choice)
    }
    return sequence(first: breaks.count - 1) { best[$0].previous < 0 ? nil : best[$0].previous }
      .map { line(best[$0].previous, $0) }.reversed()
  }
}
