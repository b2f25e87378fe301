import Raster
import Support

/// Shapes any part of a paragraph, item by item, and gathers the glyphs into clusters in reading order.
struct ClusterShaper: Sendable {
  private let paragraph: Paragraph
  private let items: [Item]
  private let styles: [TextStyle]
  /// The text with tabs as spaces. Fonts have no glyph for a tab.
  private let text: [UInt16]

  init(paragraph: Paragraph, items: [Item], styles: [TextStyle]) {
    (self.paragraph, self.items, self.styles) = (paragraph, items, styles)
    text = paragraph.text.map { $0 == 0x09 ? 0x20 : $0 }
  }

  func itemIndex(at offset: Int) -> Int {
    var (low, high) = (0, items.count - 1)
    while low < high {
      let middle = (low + high) / 2
      if items[middle].range.upperBound <= offset { low = middle + 1 } else { high = middle }
    }
    return low
  }

  func clusters(in range: Range<Int>) -> [Cluster] {
    guard !range.isEmpty else { return [] }
    var clusters = (itemIndex(at: range.lowerBound)...itemIndex(at: range.upperBound - 1)).flatMap {
      shape(items[$0].range.clamped(to: range), item: $0)
    }
    for index in clusters.indices {
      let (range, item) = (clusters[index].range, items[clusters[index].item])
      clusters[index].advance = item.size * clusters[index].glyphs.reduce(0) { $0 + $1.advance }
      clusters[index].isJoinedToNext = isJoined(at: range.upperBound)
      // Invisible characters take no spacing, except the word joiner, which serves as a spacer.
      let isInvisible = clusters[index].advance == .zero && text[range.lowerBound] != 0x2060
      if !clusters[index].isJoinedToNext, !isInvisible {
        clusters[index].spacing = styles[paragraph.styles[range.lowerBound]].letterSpacing.resolved(
          em: item.size)
      }
    }
    return clusters
  }

  private func shape(_ range: Range<Int>, item index: Int) -> [Cluster] {
    let item = items[index]
    let direction = Direction(level: item.level)
    let glyphs = Shaper.shape(
      text, range: range, font: item.font, script: item.script, direction: direction,
      language: item.language,
      features: features(in: range, script: item.script))
    let groups = glyphs.chunked { $0.cluster == $1.cluster }
    var clusters: [Cluster] = []
    for group in direction == .ltr ? groups : groups.reversed() {
      let start = clusters.isEmpty ? range.lowerBound : group[0].cluster
      let kept = item.isSkipped ? [] : group
      let last = clusters.count - 1
      if last >= 0, belongsToPrevious(group, font: item.font) {
        clusters[last].glyphs.insert(
          contentsOf: kept, at: direction == .ltr ? clusters[last].glyphs.count : 0)
        continue
      }
      if last >= 0 { clusters[last].range = clusters[last].range.lowerBound..<start }
      let isSafe = clusters.isEmpty || !group.contains(where: \.isUnsafeToBreak)
      clusters.append(
        Cluster(range: start..<range.upperBound, item: index, glyphs: kept, isSafeStart: isSafe))
    }
    // HarfBuzz drops invisible characters altogether if the font has no space to stand in for them.
    return clusters.isEmpty
      ? [Cluster(range: range, item: index, glyphs: [], isSafeStart: true)] : clusters
  }

  /// Whether a shaping cluster is part of a grapheme, or is stacked on the one before.
  private func belongsToPrevious(_ group: [ShapedGlyph], font: Font) -> Bool {
    let start = group[0].cluster
    if !paragraph.graphemeBreaks[start]
      || text.scalars(in: max(start - 2, 0)..<start).last?.isStacker == true
    {
      return true
    }
    return group.allSatisfy { $0.advance == 0 }
      && group.contains { font.artwork(of: $0.id)?.isEmpty == false }
  }

  private func isJoined(at offset: Int) -> Bool {
    guard offset < text.count, text[offset] >= 0x600 || text[offset] == Paragraph.softHyphen else {
      return false
    }
    let window = 32
    let before = text.scalars(in: max(offset - window, 0)..<offset).last {
      !$0.isTransparentToJoining
    }
    let after = text.scalars(in: offset..<min(offset + window, text.count)).first {
      !$0.isTransparentToJoining
    }
    guard let before, let after else { return false }
    return before.isJoined(to: after)
  }

  /// Features go by ranges, so that a span with its own does not cut the shaping and lose the kerning at its ends.
  private func features(in range: Range<Int>, script: Script) -> [(
    feature: FontFeature, range: Range<Int>?
  )] {
    var stretches: [(features: [FontFeature], range: Range<Int>)] = []
    for offsets in range.chunked(by: { paragraph.styles[$0] == paragraph.styles[$1] }) {
      let style = styles[paragraph.styles[offsets[0]]]
      let dropsLigatures =
        (style.separatesLetters || style.letterSpacing != .zero) && script.hasOptionalLigatures
      let features =
        (dropsLigatures ? [FontFeature("liga", value: 0), FontFeature("clig", value: 0)] : [])
        + style.features
      let start =
        stretches.last?.features == features ? stretches.removeLast().range.lowerBound : offsets[0]
      stretches.append((features, start..<offsets[0] + offsets.count))
    }
    return stretches.flatMap { stretch in
      stretch.features.map { ($0, stretches.count == 1 ? nil : stretch.range) }
    }
  }
}
