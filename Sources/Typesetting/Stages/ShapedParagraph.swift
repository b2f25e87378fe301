import Raster
import Support

/// Text that ends on both a grapheme and a shaping-cluster boundary. It becomes a slice once it is placed.
struct Cluster: Sendable {
  var range: Range<Int>
  let item: Int
  /// From left to right.
  var glyphs: [ShapedGlyph]
  var advance = Length.zero
  /// The letter spacing that follows, unless the line ends.
  var spacing = Length.zero
  var isJoinedToNext = false
  let isSafeStart: Bool
}

/// A paragraph shaped once, at no size in particular. It measures and cuts lines, and reshapes only unsafe ends.
final class ShapedParagraph: Sendable {
  let paragraph: Paragraph
  let items: [Item]
  let clusters: [Cluster]
  private let shaping: ClusterShaper
  /// The width of all clusters before each one.
  private let widthBefore: [Length]
  /// For each text offset, the nearest cluster at or after it, and at or before it, where the text may be cut as it is.
  private let safeCuts: [(after: Int32, before: Int32)]
  private let reshaped = Memo<Range<Int>, [Cluster]>(capacity: 1 << 16)

  init(_ paragraph: Paragraph, items: [Item], styles: [TextStyle]) {
    (self.paragraph, self.items) = (paragraph, items)
    shaping = ClusterShaper(paragraph: paragraph, items: items, styles: styles)
    clusters = shaping.clusters(in: paragraph.text.indices)
    var widths = [Length.zero]
    for cluster in clusters {
      widths.append(widths[widths.count - 1] + cluster.advance + cluster.spacing)
    }
    widthBefore = widths

    let end = Int32(clusters.count)
    var cuts = [(after: Int32, before: Int32)](
      repeating: (end, end), count: paragraph.text.count + 1)
    var (last, lastOffset): (Int32, Int) = (0, 0)
    for index in 0...clusters.count where index == clusters.count || clusters[index].isSafeStart {
      let offset = index == clusters.count ? paragraph.text.count : clusters[index].range.lowerBound
      for between in lastOffset..<offset {
        cuts[between] = (between == lastOffset ? last : Int32(index), last)
      }
      (last, lastOffset) = (Int32(index), offset)
    }
    safeCuts = cuts
  }

  /// The line `range` as a reshaped head, a middle that stands as it was shaped, and a reshaped tail.
  private func parts(of range: Range<Int>) -> (head: [Cluster], middle: Range<Int>, tail: [Cluster])
  {
    func reshape(_ part: Range<Int>) -> [Cluster] {
      part.isEmpty ? [] : reshaped.value(for: part) { shaping.clusters(in: part) }
    }
    let (first, end) = (
      Int(safeCuts[range.lowerBound].after), Int(safeCuts[range.upperBound].before)
    )
    guard first < end else { return (reshape(range), 0..<0, []) }
    return (
      reshape(range.lowerBound..<clusters[first].range.lowerBound), first..<end,
      reshape(clusters[end - 1].range.upperBound..<range.upperBound)
    )
  }

  func itemIndex(at offset: Int) -> Int { shaping.itemIndex(at: offset) }

  /// The hyphen that shows when a line ends after a soft hyphen at `end`.
  private func hyphen(at end: Int) -> (glyph: ShapedGlyph, advance: Length)? {
    guard end > 0, end < paragraph.text.count, paragraph.text[end - 1] == Paragraph.softHyphen
    else { return nil }
    let item = items[itemIndex(at: end - 1)]
    guard let id = item.font.glyph(for: "-") ?? item.font.glyph(for: "\u{2010}") else { return nil }
    let advance = item.font.advance(of: id)
    let glyph = ShapedGlyph(
      id: id, cluster: end - 1, advance: advance, offsetX: 0, offsetY: 0, isUnsafeToBreak: false)
    return (glyph, item.size * advance)
  }

  func width(ofLine range: Range<Int>) -> Length {
    guard !range.isEmpty else { return .zero }
    let (head, middle, tail) = parts(of: range)
    var width = widthBefore[middle.upperBound] - widthBefore[middle.lowerBound]
    for cluster in head { width += cluster.advance + cluster.spacing }
    for cluster in tail { width += cluster.advance + cluster.spacing }
    let trailing =
      tail.last?.spacing ?? middle.last.map { clusters[$0].spacing } ?? head.last?.spacing
    return width - (trailing ?? .zero) + (hyphen(at: range.upperBound)?.advance ?? .zero)
  }

  func clusters(ofLine range: Range<Int>) -> [Cluster] {
    guard !range.isEmpty else { return [] }
    let (head, middle, tail) = parts(of: range)
    var line = head + clusters[middle] + tail
    let last = line.count - 1
    (line[last].spacing, line[last].isJoinedToNext) = (.zero, false)
    if let hyphen = hyphen(at: range.upperBound) {
      line[last].glyphs.insert(
        hyphen.glyph, at: items[line[last].item].level & 1 == 0 ? line[last].glyphs.count : 0)
      line[last].advance += hyphen.advance
    }
    return line
  }
}
