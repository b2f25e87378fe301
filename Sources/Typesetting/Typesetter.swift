import Raster
import Support

/// Takes text through the steps to a layout. All that does not depend on the size is done once,
/// when it is made.
package final class Typesetter: Sendable {
  private let styles: [TextStyle]
  /// The first font of the first style.
  private let primaryFont: Font
  /// One for each paragraph.
  private let breakers: [LineBreaker]

  package init(
    _ text: StyledText,
    library: FontLibrary,
    direction: Direction? = nil,
    missingGlyphs: MissingGlyphPolicy = .error,
    warnings: Warnings
  ) throws {
    try Self.checkLength(of: text)
    let stacks = try Self.fontStacks(for: text.styles, library: library, warnings: warnings)
    let paragraphs = Paragraph.split(text, direction: direction).map(\.withoutBidiControls)
    var itemizer = Itemizer(styles: text.styles, stacks: stacks, missingGlyphs: missingGlyphs)
    let items = paragraphs.map { itemizer.items(of: $0) }

    let checker = FontChecker(warnings: warnings)
    try checker.report(missing: itemizer.missing, policy: missingGlyphs)
    for warning in stacks.flatMap(\.substitutions.warnings) { warnings.add(warning) }
    let fonts = stacks.map(\.primary) + items.joined().map(\.font)
    try checker.checkShortFeatures(of: text.styles, in: fonts)

    styles = text.styles
    primaryFont = stacks[0].primary
    breakers = zip(paragraphs, items).map { paragraph, items in
      let shaped = ShapedParagraph(paragraph, items: items, styles: text.styles)
      checker.warnOfBrokenJoins(in: shaped)
      return LineBreaker(shaped)
    }
  }

  private static func checkLength(of text: StyledText) throws {
    let count = text.spans.reduce(0) { sum, span in sum + span.text.unicodeScalars.count }
    guard count <= Limits.characters else {
      throw Limits.exceeded(
        "the text has \(count.grouped) characters", limit: Limits.characters.grouped)
    }
  }

  /// One for each style. Styles that ask for the same font share theirs.
  private static func fontStacks(
    for styles: [TextStyle], library: FontLibrary, warnings: Warnings
  ) throws -> [FontStack] {
    var known: [FontRequest: FontStack] = [:]
    return try styles.map { style in
      if let stack = known[style.font] { return stack }
      let stack = try FontStack(style.font, library: library, warnings: warnings)
      known[style.font] = stack
      return stack
    }
  }

  /// The direction of the first paragraph.
  package var direction: Direction { breakers[0].shaped.paragraph.direction }

  /// Breaks the text into lines. With `keepingWords`, no line ends inside a word or a quantity.
  package func measure(
    fontSize: Double, width: Double, style: ParagraphStyle, keepingWords: Bool
  ) -> MeasuredText {
    measure(
      fontSize: fontSize, width: width, style: style, keeping: keepingWords ? .words : .nothing)
  }

  func measure(
    fontSize: Double, width: Double, style: ParagraphStyle, keeping cohesion: Cohesion
  ) -> MeasuredText {
    var lines: [MeasuredLine] = []
    for (index, breaker) in breakers.enumerated() {
      let brokenLines = breaker.lines(
        width: width, fontSize: fontSize, wrap: style.wrap, keeping: cohesion)
      for line in brokenLines {
        let extent = extent(of: line, in: breaker.shaped, fontSize: fontSize)
        lines.append(
          MeasuredLine(
            paragraph: index,
            broken: line,
            baseline: extent.baseline(below: lines.last, style: style, fontSize: fontSize),
            ascent: extent.ascent,
            descent: extent.descent))
      }
    }
    return MeasuredText(fontSize: fontSize, lines: lines, style: style)
  }

  private func extent(
    of line: LineBreaker.Line, in shaped: ShapedParagraph, fontSize: Double
  ) -> LineExtent {
    var extent = LineExtent()
    if line.content.isEmpty {
      extent.include(primaryFont, size: styles[0].size.resolved(em: fontSize))
    }
    for item in shaped.items(in: line.content) {
      extent.include(item.metrics, size: item.size.resolved(em: fontSize))
    }
    return extent
  }

  /// Gives every glyph its position.
  func layout(_ text: MeasuredText) -> TextLayout {
    var builder = LayoutBuilder(for: text, styles: styles)
    for line in text.lines {
      let shaped = breakers[line.paragraph].shaped
      let alignment = text.style.alignment.fraction(in: shaped.paragraph.direction)
      builder.add(line, of: shaped, alignment: alignment)
    }
    return builder.layout
  }

  /// The text of the widest line, for messages.
  func widestLine(of text: MeasuredText) -> String {
    guard let line = text.lines.max(by: { $0.broken.width < $1.broken.width }) else { return "" }
    let paragraph = breakers[line.paragraph].shaped.paragraph
    return paragraph.text.string(in: line.broken.content)
  }
}

/// The room that a line's fonts ask for above and below its baseline, in pixels.
private struct LineExtent {
  var ascent = 0.0
  var descent = 0.0
  var lineGap = 0.0

  mutating func include(_ font: Font, size: Double) {
    ascent = .maximum(ascent, font.ascent * size)
    descent = .maximum(descent, font.descent * size)
    lineGap = .maximum(lineGap, font.lineGap * size)
  }

  /// `above` is nil for the first line.
  func baseline(below above: MeasuredLine?, style: ParagraphStyle, fontSize: Double) -> Double {
    guard let above else { return ascent }
    let natural = above.descent + lineGap + ascent
    return above.baseline + natural * style.lineHeight + style.lineSpacing.resolved(em: fontSize)
  }
}
