import Support

package enum Overflow: String, CaseIterable, Sendable {
  case error, shrink, clip
}

/// Sets text in a box: finds the size that fits, or says why a given one does not.
package struct TextFitter: Sendable {
  package var style = ParagraphStyle()
  package var width = Double.infinity
  package var height = Double.infinity
  package var maxLines = Int.max

  package init() {}

  private func fits(_ text: MeasuredText) -> Bool {
    text.fits(width: width) && text.height <= height + 0.002 && text.lineCount <= maxLines
  }

  /// The best setting at one size, which may not fit. Balanced text breaks inside a CJK word only if it must.
  private func measure(_ typesetter: Typesetter, size: Double) -> MeasuredText {
    func attempt(_ wrap: Wrap, keepingWords: Bool) -> MeasuredText {
      var style = style
      style.wrap = wrap
      return typesetter.measure(
        fontSize: size, width: width, style: style, keepingWords: keepingWords)
    }
    if style.wrap == .balance {
      for (wrap, keepingWords) in [(Wrap.balance, true), (.greedy, true), (.balance, false)] {
        let text = attempt(wrap, keepingWords: keepingWords)
        if fits(text) { return text }
      }
    }
    return attempt(style.wrap == .none ? .none : .greedy, keepingWords: false)
  }

  /// Whether the text fits with no word broken.
  package func fits(_ typesetter: Typesetter, at size: Double) -> Bool {
    var quick = style
    if quick.wrap == .balance { quick.wrap = .greedy }
    return fits(typesetter.measure(fontSize: size, width: width, style: quick, keepingWords: true))
  }

  /// The largest size up to `limit` at which the text fits: `limit` itself, or a whole number.
  package func largestSize(for typesetter: Typesetter, upTo limit: Double) -> Double? {
    if fits(typesetter, at: limit) { return limit }
    var (low, high) = (0.0, limit.rounded(.up))
    while high - low > 1 {
      let middle = ((low + high) / 2).rounded(.down)
      if fits(typesetter, at: middle) { low = middle } else { high = middle }
    }
    return low >= 1 ? low : nil
  }

  package func layout(_ typesetter: Typesetter, size: Double, overflow: Overflow) throws
    -> TextLayout
  {
    let text = measure(typesetter, size: size)
    if overflow != .shrink, fits(text) || overflow == .clip {
      return typesetter.place(text, maxLines: maxLines)
    }
    let smaller = largestSize(for: typesetter, upTo: size)
    // Text that may shrink does so by up to a third before a Chinese, Japanese or Korean word is broken.
    if fits(text), smaller == size || smaller ?? 0 < size / 1.5 {
      return typesetter.place(text, maxLines: maxLines)
    }
    if overflow == .shrink, let smaller {
      return typesetter.place(measure(typesetter, size: smaller))
    }

    let reason =
      if !text.fits(width: width) {
        "\(typesetter.widestLine(of: text).quoted) is \(text.width.text(places: 0)) px wide, with room for \(width.text(places: 0))"
      } else if text.lineCount > maxLines {
        "it takes \(text.lineCount) lines, and may take \(maxLines)"
      } else {
        "it is \(text.height.text(places: 0)) px tall, with room for \(height.text(places: 0))"
      }
    throw Problem(
      "the text does not fit at \(size.text(places: 1)) px: \(reason)",
      remedy: smaller.map { .shrinkText(toPixels: $0) } ?? .makeRoomForText)
  }
}
