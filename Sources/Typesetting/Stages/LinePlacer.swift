import Raster

/// The last stage: puts each line's clusters in visual order, and gives every glyph its position.
struct LinePlacer {
  let fontSize: Double
  private var layout: LayoutData
  private var wordCount = 0

  init(fontSize: Double, styles: [TextStyle], width: Double, height: Double) {
    self.fontSize = fontSize
    layout = LayoutData(fontSize: fontSize, width: width, height: height, styles: styles)
  }

  /// `alignment` is 0 for a line at the block's left and 1 for one at its right.
  mutating func add(_ line: MeasuredLine, of shaped: ShapedParagraph, alignment: Double) {
    let paragraph = shaped.paragraph
    var clusters = shaped.clusters(ofLine: line.broken.content)
    var levels = clusters.map { shaped.items[$0.item].level }
    // Hanging spaces stay as slices of no width, so that a slice's index does not depend on the wrapping.
    for offset in line.broken.content.upperBound..<line.broken.end {
      clusters.append(
        Cluster(
          range: offset..<offset + 1, item: shaped.itemIndex(at: offset), glyphs: [],
          isSafeStart: true))
      levels.append(paragraph.baseLevel)
    }
    let words = clusters.map { cluster in
      let start = cluster.range.lowerBound
      wordCount =
        layout.styles[paragraph.styles[start]].word.map { $0 + 1 } ?? wordCount
        + (paragraph.startsWord(at: start) ? 1 : 0)
      return max(wordCount - 1, 0)
    }

    let (firstRun, firstIndex) = (layout.runs.count, layout.slices.count)
    let left = (layout.width - line.broken.width) * alignment
    let order = Bidi.visualOrder(of: levels)
    let gaps = Self.gaps(in: order, clusters: clusters)
    var pen = left
    layout.readingOrder += repeatElement(0, count: clusters.count)
    for (logical, gap) in zip(order, gaps) {
      let (cluster, level) = (clusters[logical], levels[logical])
      let item = shaped.items[cluster.item]
      let size = item.size.resolved(em: fontSize)
      let run = LayoutData.Run(
        slices: layout.slices.count..<layout.slices.count, line: layout.lines.count,
        style: paragraph.styles[cluster.range.lowerBound], font: item.font,
        ascent: item.metrics.ascent * size,
        descent: item.metrics.descent * size, fontSize: size, direction: Direction(level: level))
      if layout.runs.count == firstRun || !run.continues(layout.runs[layout.runs.count - 1]) {
        layout.runs.append(run)
      }

      let (start, firstGlyph) = (pen, layout.glyphs.count)
      for glyph in cluster.glyphs {
        let position = Point(
          x: pen + glyph.offsetX * run.fontSize, y: line.baseline + glyph.offsetY * run.fontSize)
        let artwork = item.font.artwork(of: glyph.id).flatMap { $0.isEmpty ? nil : $0 }
        layout.glyphs.append(
          .init(
            id: glyph.id, position: position, advance: glyph.advance * run.fontSize,
            artwork: artwork))
        pen += glyph.advance * run.fontSize
      }
      layout.readingOrder[firstIndex + logical] = layout.slices.count
      layout.slices.append(
        LayoutData.Slice(
          text: paragraph.text.string(in: cluster.range), glyphs: firstGlyph..<layout.glyphs.count,
          run: layout.runs.count - 1, index: firstIndex + logical, word: words[logical], x: start,
          width: pen - start,
          isJoinedToNext: cluster.isJoinedToNext,
          isSpace: paragraph.isSpace(at: cluster.range.lowerBound)))
      layout.runs[layout.runs.count - 1].slices =
        layout.runs[layout.runs.count - 1].slices.lowerBound..<layout.slices.count
      pen += gap.resolved(em: fontSize)
    }
    layout.lines.append(
      LayoutData.Line(
        text: paragraph.text.string(in: line.broken.content), runs: firstRun..<layout.runs.count,
        slices: firstIndex..<layout.slices.count, x: left, baseline: line.baseline,
        width: line.broken.width,
        ascent: line.ascent, descent: line.descent, direction: paragraph.direction,
        alignment: alignment))
  }

  /// The letter spacing to the right of each visual position.
  ///
  /// Spacing lies between neighbours in the text. Where a change of direction parts two of them, their spacing goes to
  /// the seams between runs, of which there are just as many; so the line is as wide as it was measured.
  private static func gaps(in order: [Int], clusters: [Cluster]) -> [Length] {
    let shared = zip(order, order.dropFirst()).map { abs($0 - $1) == 1 ? min($0, $1) : nil }
    let taken = Set(shared.compactMap { $0 })
    var parted = clusters.indices.dropLast().filter { !taken.contains($0) }[...]
    return shared.map { ($0 ?? parted.popFirst()).map { clusters[$0].spacing } ?? .zero } + [.zero]
  }

  func finish() -> TextLayout {
    var data = layout
    data.wordCount = wordCount
    return TextLayout(data)
  }
}
