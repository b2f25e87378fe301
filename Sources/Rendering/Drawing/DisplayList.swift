import Raster
import Support

/// One node's drawing, in painting order.
struct DisplayList {
  private(set) var marks: [Mark] = []
  private(set) var items: [DisplayItem] = []
  /// The isolated groups among the items, and those inside them.
  private(set) var groups: [IsolatedGroup] = []
  /// Those of all items, each once.
  private(set) var frosts: [Double] = []
  private(set) var bounds = PixelRect.empty
  /// Covers all items, so that lists that are equal need no closer look.
  private(set) var digest = Digest()

  /// The bounds without the haze of blurs and particles, which may run off the canvas unnoticed.
  var solidBounds: PixelRect {
    var solid = PixelRect.empty
    for item in items {
      for mark in marks[item.marks] {
        if case .particles = mark.artwork.content { continue }
        solid = solid.union(item.ink.cut(mark.bounds, to: .window))
      }
      guard let group = item.group else { continue }
      var content = group.content.solidBounds
      if case .shader = group.filter?.kind { content = group.bounds }
      solid = solid.union(content.intersection(group.mask?.solidBounds ?? content))
    }
    return solid
  }

  /// Marks that let something through join the item before them if it has the same ink, or they
  /// would be darker where they overlap.
  mutating func append(_ mark: Mark, bounds: PixelRect, ink: Ink, mayJoin: Bool = true) {
    let shapeDigest = ink.shapeDigest
    var inkDigest = shapeDigest
    inkDigest.add(ink.brush.digest)
    inkDigest.add(ink.opacity)

    let joins =
      mayJoin && ink.isSeeThrough && !mark.hasColors && endsInCoverage(paintedWith: inkDigest)
    if marks.count == 1 { reserveUsualRoom() }
    if !joins {
      items.append(
        DisplayItem(
          marks: marks.count..<marks.count, ink: ink, inkDigest: inkDigest,
          bitmapKey: shapeDigest, bounds: .empty))
    }
    marks.append(mark)
    if ink.frost > 0 { note(frosts: [ink.frost]) }

    var positionedKey = mark.key
    positionedKey.add((mark.x << 32) &+ mark.y)
    let last = items.count - 1
    items[last].marks = items[last].marks.lowerBound..<marks.count
    items[last].bounds = items[last].bounds.union(bounds)
    items[last].bitmapKey.add(positionedKey)
    self.bounds = self.bounds.union(bounds)
    digest.add(items[last].digest)
  }

  mutating func append(_ group: IsolatedGroup, opacity: Double) {
    // A colour bitmap is painted as it is, whatever the brush.
    let ink = Ink(brush: .solid(.max), opacity: opacity)
    guard ink.isVisible, !group.bounds.isEmpty else { return }
    var inkDigest = Digest()
    inkDigest.add(opacity)
    inkDigest.add(BlendMode.allCases.firstIndex(of: group.blend) ?? 0)
    if let rule = group.rule { inkDigest.add(rule.rawValue) }
    let item = DisplayItem(
      marks: marks.count..<marks.count, group: group, ink: ink, inkDigest: inkDigest,
      bitmapKey: group.key, bounds: group.bounds)
    items.append(item)
    note(frosts: group.content.frosts)
    groups += [group] + group.content.groups + (group.mask?.groups ?? [])
    bounds = bounds.union(item.bounds)
    digest.add(item.digest)
  }

  mutating func append(_ other: DisplayList) {
    // The digest is never simply taken over, since adding a digest to itself forgets it.
    var combined = digest
    combined.add(other.digest)
    defer { digest = combined }
    guard !items.isEmpty else {
      self = other
      return
    }
    let shift = marks.count
    marks += other.marks
    for var item in other.items {
      item.marks = (item.marks.lowerBound + shift)..<(item.marks.upperBound + shift)
      items.append(item)
    }
    groups += other.groups
    note(frosts: other.frosts)
    bounds = bounds.union(other.bounds)
  }

  private mutating func note(frosts more: [Double]) {
    for sigma in more where !frosts.contains(sigma) { frosts.append(sigma) }
  }

  /// To grow mark by mark would move a word's marks five times.
  private mutating func reserveUsualRoom() {
    marks.reserveCapacity(16)
    items.reserveCapacity(16)
  }

  private func endsInCoverage(paintedWith inkDigest: Digest) -> Bool {
    let last = items.count - 1
    guard last >= 0, items[last].inkDigest == inkDigest, items[last].group == nil else {
      return false
    }
    return !marks[marks.count - 1].hasColors
  }
}
