import Support

/// What is done with text that does not fit its box.
package enum Overflow: String, CaseIterable, Sendable {
  case error, shrink, clip
}

/// Sets text in a box: finds the size that fits, or says why a given one does not.
package struct TextFitter: Sendable {
  /// Text that may shrink does so by up to a third, which is to divide its size by this, before a
  /// Chinese, Japanese or Korean word is broken, or a number is parted from its unit.
  private static let mostShrinkingForWords = 1.5

  package var style = ParagraphStyle()
  package var width = Double.infinity
  package var height = Double.infinity
  package var maxLines = Int.max

  package init() {}

  /// Whether the text fits with no word broken, and no number parted from its unit.
  package func fits(_ typesetter: Typesetter, at size: Double) -> Bool {
    fits(lines(of: typesetter, at: size))
  }

  /// The text in as few lines as the width allows, with no word broken. It may not fit.
  package func lines(of typesetter: Typesetter, at size: Double) -> MeasuredText {
    measure(typesetter, size: size, wrap: quickWrap, keeping: .words)
  }

  /// The largest size up to `limit` at which the text fits: `limit` itself, or a whole number.
  package func largestSize(for typesetter: Typesetter, upTo limit: Double) -> Double? {
    if fits(typesetter, at: limit) { return limit }
    var fitting = 0.0
    var tooLarge = limit.rounded(.up)
    while tooLarge - fitting > 1 {
      let middle = ((fitting + tooLarge) / 2).rounded(.down)
      if fits(typesetter, at: middle) {
        fitting = middle
      } else {
        tooLarge = middle
      }
    }
    return fitting >= 1 ? fitting : nil
  }

  package func layout(
    _ typesetter: Typesetter, size: Double, overflow: Overflow
  ) throws -> TextLayout {
    let text = bestSetting(typesetter, size: size)
    switch overflow {
    case .clip:
      return typesetter.layout(text.prefix(maxLines))
    case .shrink:
      return typesetter.layout(try shrink(text, of: typesetter))
    case .error:
      if fits(text) { return typesetter.layout(text) }
      throw misfit(text, of: typesetter, fittingSize: largestSize(for: typesetter, upTo: size))
    }
  }

  private func fits(_ text: MeasuredText) -> Bool {
    text.fits(width: width) && text.fits(height: height) && text.lineCount <= maxLines
  }

  /// The style's wrap without the cost of balancing, which saves no lines.
  private var quickWrap: Wrap { style.wrap == .balance ? .greedy : style.wrap }

  private func measure(
    _ typesetter: Typesetter, size: Double, wrap: Wrap, keeping cohesion: Cohesion
  ) -> MeasuredText {
    var style = style
    style.wrap = wrap
    return typesetter.measure(
      fontSize: size, width: width, style: style, keeping: cohesion)
  }

  /// The best setting at one size, which may not fit. Balanced text breaks inside a Chinese,
  /// Japanese or Korean word only if it must, and so does any text between a number and its unit.
  private func bestSetting(_ typesetter: Typesetter, size: Double) -> MeasuredText {
    let isBalanced = style.wrap == .balance
    let cohesions: [Cohesion] =
      isBalanced ? [.words, .quantities, .nothing] : [.quantities, .nothing]
    for cohesion in cohesions {
      for wrap in [style.wrap, quickWrap].uniqued() {
        let text = measure(typesetter, size: size, wrap: wrap, keeping: cohesion)
        if fits(text) { return text }
      }
    }
    return measure(typesetter, size: size, wrap: quickWrap, keeping: .quantities)
  }

  /// The text as it is, or at a smaller size if it needs one to fit or to keep its words whole.
  private func shrink(_ text: MeasuredText, of typesetter: Typesetter) throws -> MeasuredText {
    let size = text.fontSize
    guard let smaller = largestSize(for: typesetter, upTo: size) else {
      if fits(text) { return text }
      throw misfit(text, of: typesetter, fittingSize: nil)
    }
    let isWorthIt = smaller != size && smaller >= size / Self.mostShrinkingForWords
    if fits(text), !isWorthIt { return text }
    return bestSetting(typesetter, size: smaller)
  }

  private func misfit(
    _ text: MeasuredText, of typesetter: Typesetter, fittingSize: Double?
  ) -> Problem {
    let size = text.fontSize.text(places: 1)
    let cause = "the text does not fit at \(size) px: \(excess(of: text, in: typesetter))"
    guard let fittingSize else { return Problem(cause, remedy: .makeRoomForText) }
    return Problem(cause, remedy: .shrinkText(toPixels: fittingSize))
  }

  /// In words, the first way in which the text is too large.
  private func excess(of text: MeasuredText, in typesetter: Typesetter) -> String {
    func whole(_ pixels: Double) -> String { pixels.text(places: 0) }

    if !text.fits(width: width) {
      let line = typesetter.widestLine(of: text)
      return "\(line.quoted) is \(whole(text.width)) px wide, with room for \(whole(width))"
    }
    if text.lineCount > maxLines {
      return "it takes \(text.lineCount) lines, and may take \(maxLines)"
    }
    return "it is \(whole(text.height)) px tall, with room for \(whole(height))"
  }
}
