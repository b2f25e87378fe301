import Raster

/// A mark with the ink that it is painted in.
struct InkedMark {
  var mark: Mark
  var ink: Ink

  /// Its shape in one opaque colour, under the same clips and at the same opacity.
  func filled(with color: Color) -> InkedMark {
    var filled = self
    filled.ink.brush = .solid(color.pixel)
    if mark.hasColors { filled.mark = mark.redrawn(as: mark.artwork) ?? mark }
    return filled
  }
}

/// To learn what some marks add to a frame, it is painted with them and without them.
extension DisplayList {
  /// What the list draws in `area`, with each mark changed, or left out for nil. It reaches into
  /// groups and their masks.
  func edited(
    within area: PixelRect, sparingMasks: Bool = false, _ change: (InkedMark) -> InkedMark?
  ) -> DisplayList {
    var result = DisplayList()
    for position in items.indices where !items[position].bounds.intersection(area).isEmpty {
      let item = items[position]
      if let group = item.group {
        let edited = group.edited(within: area, sparingMasks: sparingMasks, change)
        result.append(edited, opacity: item.ink.opacity)
      }
      for index in item.marks {
        let reached = item.ink.bounds(of: marks[index]).intersection(area)
        guard !reached.isEmpty, let changed = change(InkedMark(mark: marks[index], ink: item.ink))
        else { continue }
        result.append(changed.mark, bounds: reached, ink: changed.ink)
      }
    }
    return result
  }
}

extension IsolatedGroup {
  fileprivate func edited(
    within area: PixelRect, sparingMasks: Bool, _ change: (InkedMark) -> InkedMark?
  ) -> IsolatedGroup {
    var parts = DisplayList()
    var mixed = mixture
    if let mixture {
      // A share goes with its drawing.
      mixed?.shares = []
      for (item, share) in zip(content.items, mixture.shares) {
        let part = item.group?.edited(within: area, sparingMasks: sparingMasks, change)
        guard let part, !part.bounds.isEmpty else { continue }
        parts.append(part, opacity: 1)
        mixed?.shares.append(share)
      }
    } else {
      let read = filter == nil ? area : content.bounds
      parts = content.edited(within: read, sparingMasks: sparingMasks, change)
    }
    let cut = mask?.edited(within: area) { sparingMasks ? $0 : change($0) }
    let narrowed = filter.map {
      GroupFilter(kind: $0.kind, viewport: $0.viewport.intersection(area))
    }
    let group = IsolatedGroup(
      parts, mask: cut, blend: blend, rule: rule, mixture: mixed, filter: narrowed)
    group.owner = owner
    return group
  }
}

extension Recording {
  /// All that is drawn in `area`, as one list.
  func list(within area: PixelRect) -> DisplayList {
    var joined = DisplayList()
    for index in lists.indices where !lists[index].bounds.intersection(area).isEmpty {
      joined.append(lists[index].edited(within: area) { $0 })
    }
    return joined
  }
}
