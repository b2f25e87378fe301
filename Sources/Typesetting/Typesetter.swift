import Raster
import Support

package enum Alignment: String, CaseIterable, Sendable {
  case left, center, right, start, end

  /// 0 at the left and 1 at the right.
  package func fraction(in direction: Direction) -> Double {
    switch self {
    case .left: 0
    case .center: 0.5
    case .right: 1
    case .start: direction == .ltr ? 0 : 1
    case .end: direction == .ltr ? 1 : 0
    }
  }
}

/// How lines are made and stacked.
package struct ParagraphStyle: Sendable {
  package var alignment = Alignment.center
  package var wrap = Wrap.balance
  /// Multiplies the distance between baselines.
  package var lineHeight = 1.0
  /// Is added to that distance.
  package var lineSpacing = Length.zero

  package init() {}
}

struct MeasuredLine {
  let paragraph: Int
  let broken: LineBreaker.Line
  let baseline: Double
  let ascent: Double
  let descent: Double
}

/// Text broken into lines at one size, but not placed yet. Trying many sizes this way is cheap.
package struct MeasuredText {
  package let fontSize: Double
  let lines: [MeasuredLine]
  let style: ParagraphStyle

  package var lineCount: Int { lines.count }
  package var width: Double { lines.reduce(0) { max($0, $1.broken.width) } }
  package var height: Double { lines.reduce(0) { max($0, $1.baseline + $1.descent) } }

  package func fits(width limit: Double) -> Bool { width <= limit + LineBreaker.tolerance }
}

/// Takes text through the stages. All that does not depend on the size is done once, when it is made.
package final class Typesetter: Sendable {
  private let styles: [TextStyle]
  private let paragraphs: [(shaped: ShapedParagraph, breaker: LineBreaker)]
  private let primaryFont: Font

  package init(
    _ text: StyledText, library: FontLibrary, direction: Direction? = nil,
    missingGlyphs: MissingGlyphPolicy = .error,
    warnings: Warnings
  ) throws {
    let count = text.spans.reduce(0) { $0 + $1.text.unicodeScalars.count }
    guard count <= Limits.characters else {
      throw Limits.exceeded(
        "the text has \(count.grouped) characters", limit: Limits.characters.grouped)
    }
    var known: [FontRequest: FontStack] = [:]
    let stacks = try text.styles.map { style in
      let stack =
        try known[style.font] ?? FontStack(style.font, library: library, warnings: warnings)
      known[style.font] = stack
      return stack
    }
    var itemizer = Itemizer(styles: text.styles, stacks: stacks, missingGlyphs: missingGlyphs)
    let itemized = Paragraph.split(text, direction: direction).map { ($0, itemizer.items(of: $0)) }
    try Self.report(missing: itemizer.missing, policy: missingGlyphs, warnings: warnings)
    styles = text.styles
    primaryFont = stacks[0].primary
    paragraphs = itemized.map { paragraph, items in
      let shaped = ShapedParagraph(paragraph, items: items, styles: text.styles)
      Self.warnOfBrokenJoins(in: shaped, warnings: warnings)
      return (shaped, LineBreaker(shaped))
    }
  }

  private static func report(missing: [String], policy: MissingGlyphPolicy, warnings: Warnings)
    throws
  {
    let graphemes = missing.uniqued()
    guard !graphemes.isEmpty else { return }
    let names = graphemes.prefix(5).map { grapheme in
      let codes = grapheme.unicodeScalars.prefix(12).map {
        "U+\($0.value.padded(to: 4, radix: 16))"
      }
      let name = grapheme.unicodeScalars.first?.properties.name
      return codes.joined(separator: " ")
        + (name.map { " \(grapheme.quoted) (\($0.lowercased()))" } ?? "")
    }
    let list = (names + (graphemes.count > 5 ? ["\(graphemes.count - 5) more"] : [])).listed(
      with: "and")
    let cause = "no font can draw \(list)"
    switch policy {
    case .error: throw Problem(cause, remedy: .addFontForCharacter)
    case .box: warnings.add("\(cause), so a box stands in")
    case .skip: warnings.add("\(cause), so it is left out")
    }
  }

  private static func warnOfBrokenJoins(in shaped: ShapedParagraph, warnings: Warnings) {
    for (cluster, next) in zip(shaped.clusters, shaped.clusters.dropFirst())
    where cluster.isJoinedToNext {
      let (before, after) = (
        shaped.items[cluster.item].font.file.family, shaped.items[next.item].font.file.family
      )
      guard before != after else { continue }
      warnings.add(
        Problem(
          "joined letters come from two fonts, \(min(before, after)) and \(max(before, after)), and may not meet",
          remedy: .chooseFontWithWholeAlphabet))
    }
  }

  /// The direction of the first paragraph.
  package var direction: Direction { paragraphs[0].shaped.paragraph.direction }

  /// Breaks the text into lines. With `keepingWords`, no line ends inside a Chinese, Japanese or Korean word.
  package func measure(fontSize: Double, width: Double, style: ParagraphStyle, keepingWords: Bool)
    -> MeasuredText
  {
    var lines: [MeasuredLine] = []
    for (index, (shaped, breaker)) in paragraphs.enumerated() {
      for line in breaker.lines(
        width: width, fontSize: fontSize, wrap: style.wrap, keepingWords: keepingWords)
      {
        var extent = SIMD3<Double>.zero
        func include(_ font: Font, size: Length) {
          extent = pointwiseMax(
            extent, SIMD3(font.ascent, font.descent, font.lineGap) * size.resolved(em: fontSize))
        }
        if let last = line.content.last {
          for item in shaped.items[
            shaped.itemIndex(at: line.content.lowerBound)...shaped.itemIndex(at: last)]
          {
            include(item.metrics, size: item.size)
          }
        } else {
          include(primaryFont, size: styles[0].size)
        }
        let baseline = lines.last.map { above in
          above.baseline + (above.descent + extent.z + extent.x) * style.lineHeight
            + style.lineSpacing.resolved(em: fontSize)
        }
        lines.append(
          MeasuredLine(
            paragraph: index, broken: line, baseline: baseline ?? extent.x, ascent: extent.x,
            descent: extent.y))
      }
    }
    return MeasuredText(fontSize: fontSize, lines: lines, style: style)
  }

  /// A picture or a shape, given in ems, set as the one letter of a text, so that every effect and look applies to it.
  package func place(_ artwork: Artwork, em: Double) -> TextLayout {
    let (width, height) = (artwork.bounds.width * em, artwork.bounds.height * em)
    var data = LayoutData(fontSize: em, width: width, height: height, styles: styles)
    data.glyphs = [.init(id: 0, position: Point(x: 0, y: height), advance: width, artwork: artwork)]
    data.slices = [
      .init(
        text: "", glyphs: 0..<1, run: 0, index: 0, word: 0, x: 0, width: width,
        isJoinedToNext: false, isSpace: false)
    ]
    data.runs = [
      .init(
        slices: 0..<1, line: 0, style: 0, font: primaryFont, ascent: height, descent: 0,
        fontSize: em, direction: .ltr)
    ]
    data.lines = [
      .init(
        text: "", runs: 0..<1, slices: 0..<1, x: 0, baseline: height, width: width, ascent: height,
        descent: 0,
        direction: .ltr, alignment: 0.5)
    ]
    (data.readingOrder, data.wordCount) = ([0], 1)
    return TextLayout(data)
  }

  /// The text of the widest line, for messages.
  package func widestLine(of text: MeasuredText) -> String {
    guard let line = text.lines.max(by: { $0.broken.width < $1.broken.width }) else { return "" }
    return paragraphs[line.paragraph].shaped.paragraph.text.string(in: line.broken.content)
  }

  /// Places the first `maxLines` lines.
  package func place(_ text: MeasuredText, maxLines: Int = .max) -> TextLayout {
    let kept = MeasuredText(
      fontSize: text.fontSize, lines: Array(text.lines.prefix(maxLines)), style: text.style)
    var placer = LinePlacer(
      fontSize: text.fontSize, styles: styles, width: kept.width, height: kept.height)
    for line in kept.lines {
      let shaped = paragraphs[line.paragraph].shaped
      placer.add(
        line, of: shaped, alignment: text.style.alignment.fraction(in: shaped.paragraph.direction))
    }
    return placer.finish()
  }
}
