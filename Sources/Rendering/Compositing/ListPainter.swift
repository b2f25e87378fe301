import Raster

/// Paints the items of display lists, and keeps the bitmaps that it makes on the way.
final class ListPainter {
  private let stampMaker: StampMaker
  private var groupCache: GroupCache

  /// Groups are kept up to a few times `canvasBytes`.
  init(canvasBytes: Int = 0, isForPatches: Bool = false) {
    groupCache = GroupCache(canvasBytes: canvasBytes)
    stampMaker = StampMaker(isForPatches: isForPatches)
  }

  func keepOnlyGroups(of recording: Recording) { groupCache.keepOnlyGroups(of: recording) }

  func forgetItems() { stampMaker.forgetItems() }

  func stamp(for item: DisplayItem, marks: [Mark]) -> Stamp {
    guard let group = item.group else { return stampMaker.stamp(for: item, marks: marks) }
    if let known = groupCache.bitmap(of: group) { return Stamp(known) }
    let mixed = group.mixture?.paint(group.content) { stamp(for: $0, marks: []) }
    let filtered = group.filter?.apply(
      to: bitmap(of: group.content, in: group.content.bounds), in: group.bounds)
    let painted = mixed ?? filtered ?? bitmap(of: group.content, in: group.bounds)
    if let mask = group.mask { painted.cut(by: bitmap(of: mask, in: group.bounds)) }
    groupCache.offer(painted, of: group)
    return Stamp(painted)
  }

  /// The list on a bitmap of its own, which is clear unless it is given a ground.
  func bitmap(of list: DisplayList, in area: PixelRect, on ground: Background? = nil) -> Bitmap {
    let result = Bitmap(area, format: .color)
    ground?.paint(area, into: result)
    for item in list.items {
      let shown = item.bounds.intersection(area)
      guard !shown.isEmpty else { continue }
      draw(item, marks: list.marks, into: result, within: CollectionOfOne(shown))
    }
    return result
  }

  /// `marks` are those of the item's list.
  func draw(
    _ item: DisplayItem, marks: [Mark], into target: Bitmap, within limits: some Sequence<PixelRect>
  ) {
    for sigma in item.frosts {
      let panes = item.panes(frostedBy: sigma, among: marks)
      target.frost(
        under: bitmap(of: panes, in: panes.bounds.intersection(target.bounds)), sigma: sigma)
    }
    if item.ink.frost > 0 { return }
    if let group = item.group, let only = group.onlyItem {
      let stamp = stamp(for: only, marks: group.content.marks)
      for limit in limits { target.draw(stamp, as: only, isolatedAs: item, within: limit) }
      return
    }
    let stamp = stamp(for: item, marks: marks)
    for limit in limits { target.draw(stamp, as: item, within: limit) }
  }
}

extension DisplayItem {
  /// The item's frosted marks alone, in white. Those in a group take its opacity, masks and edges,
  /// since they blur what lies behind the group too.
  fileprivate func panes(frostedBy sigma: Double, among all: [Mark]) -> DisplayList {
    var alone = DisplayList()
    if let group { alone.append(group, opacity: ink.opacity) }
    for mark in all[marks] { alone.append(mark, bounds: bounds, ink: ink) }
    return alone.edited(within: bounds, sparingMasks: true) { drawn in
      var pane = drawn
      pane.ink.frost = 0
      return drawn.ink.frost == sigma ? pane : nil
    }
  }
}

extension IsolatedGroup {
  /// Nil unless the group is no more than one item that is mixed with what lies behind it.
  fileprivate var onlyItem: DisplayItem? {
    guard content.items.count == 1, mask == nil, mixture == nil, filter == nil,
      content.frosts.isEmpty
    else { return nil }
    return content.items[0].group == nil ? content.items[0] : nil
  }
}

extension Bitmap {
  /// Paints a group of one item band by band, which stays in the processor's cache.
  fileprivate func draw(
    _ stamp: Stamp, as item: DisplayItem, isolatedAs group: DisplayItem, within limit: PixelRect
  ) {
    var band = limit.intersection(item.bounds)
    let bottom = band.maxY
    while band.minY < bottom {
      band.maxY = min(band.minY + Damage.bandHeight, bottom)
      let apart = Bitmap(band, format: .color)
      apart.draw(stamp, as: item, within: band)
      draw(Stamp(apart), as: group, within: band)
      band.minY = band.maxY
    }
  }
  func draw(_ stamp: Stamp, as item: DisplayItem, within limit: PixelRect) {
    let ink = item.ink
    if let rule = item.group?.rule {
      return draw(stamp.bitmap, by: rule, opacity: ink.opacity, within: limit)
    }
    if let group = item.group {
      return draw(stamp.bitmap, mode: group.blend, opacity: ink.opacity, within: limit)
    }
    // A knockout has its opacity in its coverage already.
    let opacity = ink.knockout == nil ? ink.opacity : 1
    draw(stamp, brush: ink.brush, opacity: opacity, within: limit)
  }
}
