import Raster

/// How a drawing takes an opacity as a whole.
extension DisplayList {
  /// The finished drawing at `opacity`.
  ///
  /// Where no two items meet, fading each is the same as fading the whole, and costs no bitmap.
  /// Otherwise one would show through another, so the drawing is isolated. So is one that blends,
  /// since an opacity keeps a blend from reaching what lies behind the drawing.
  func faded(by opacity: Double) -> DisplayList {
    let itemByItem = fadingEachItem(by: opacity)
    guard itemByItem.hasOverlappingItems || items.contains(where: \.isBlending) else {
      return itemByItem
    }
    var isolated = DisplayList()
    isolated.append(IsolatedGroup(self), opacity: opacity)
    return isolated
  }

  private func fadingEachItem(by opacity: Double) -> DisplayList {
    var faded = DisplayList()
    var followsOpaqueItem = false
    for item in items {
      var ink = item.ink
      ink.opacity *= opacity
      guard ink.isVisible else { continue }
      let isOpaque = !item.ink.isSeeThrough
      if let group = item.group {
        faded.append(group, opacity: ink.opacity)
      }
      for index in item.marks {
        // Opaque neighbours of one paint become one coverage. See-through items stay as they are,
        // since two of them are meant to be darker than one.
        let mayJoin = index > item.marks.lowerBound || (isOpaque && followsOpaqueItem)
        faded.append(marks[index], bounds: item.bounds, ink: ink, mayJoin: mayJoin)
      }
      followsOpaqueItem = isOpaque
    }
    return faded
  }

  /// Sweeps down the canvas, so that each item is compared only with those that share its rows.
  private var hasOverlappingItems: Bool {
    guard items.count > 1 else { return false }
    var open: [PixelRect] = []
    for bounds in items.map(\.bounds).sorted(by: { $0.minY < $1.minY }) {
      open.removeAll { $0.maxY <= bounds.minY }
      if open.contains(where: { !$0.intersection(bounds).isEmpty }) { return true }
      open.append(bounds)
    }
    return false
  }
}
