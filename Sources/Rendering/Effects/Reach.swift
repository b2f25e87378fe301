import Motion
import Raster
import Typesetting

extension Stage {
  /// How far from its place at rest ink may get, if it reaches `inner` without this stage. Infinite if that is not
  /// known. It decides only what need not be drawn, so it may be generous but never short.
  func reach(beyond inner: Double) -> Double {
    let size = table.units.reduce(0) { max($0, $1.extent.width + $1.extent.height) }
    let easing = animator.forcedEasing ?? animator.easing
    var variables = [Double](repeating: .infinity, count: Variable.allCases.count)
    let known: [([Variable], Double)] = [
      ([.phase, .progress], easing.bound), ([.amount, .direction, .trend, .leaving], 1),
      ([.width, .height, .ascent, .descent], size),
      ([.em], table.units.reduce(0) { max($0, $1.em) }),
      ([.copy], Double(animator.copies?.count ?? 0)),
    ]
    for (names, bound) in known {
      for name in names { variables[name.rawValue] = bound }
    }

    var (distance, growth, turns) = (0.0, 1.0, false)
    for (property, track) in animator.tracks {
      let largest = track.keyframes.reduce(abs(property.rest)) {
        max($0, $1.value?.expression.bound(variables: variables) ?? 0)
      }
      let overshoot = track.keyframes.reduce(easing.bound) { max($0, $1.easing?.bound ?? 0) }
      let bound = track.keyframes.count == 1 ? largest : 2 * overshoot * largest
      switch property {
      case .x, .y, .outlineWidth: distance += bound
      case .blur, .glow: distance += 3 * bound
      case .scale, .scaleX, .scaleY: (growth, turns) = (growth * bound, true)
      // A stand-in may be larger than the letter that it replaces.
      case .scramble: distance += 2 * size
      case .rotation: turns = true
      case .skew, .flipX, .flipY, .tracking: return .infinity
      case .opacity, .colorAmount, .wipe, .wipeStart, .wipeAngle, .wipeSoftness, .outline,
        .fillOpacity:
        break
      }
    }
    guard animator.axes.isEmpty, !schedule.effect.playsOnChange else { return .infinity }
    let anchor = size * (1 + abs(animator.anchor.along) + abs(animator.anchor.down ?? 0))
    return turns ? (inner + distance + anchor) * (1 + growth) : inner + distance
  }
}

extension GraphicsContext {
  /// The slices of a layout that can show, if no ink gets further than `reach` from the origin of its slice.
  func visibleSlices(of data: LayoutData, reach: Double) -> [Int] {
    var window = Rect(minX: -.infinity, minY: -.infinity, maxX: .infinity, maxY: .infinity)
    if reach.isFinite, transform.isAffine, blur == 0, shadows.isEmpty,
      let inverse = transform.inverse
    {
      // The reach counts before and after the transform, since a blur does not shrink with it.
      let viewport = recorder.viewport.rect.insetBy(dx: -reach - 2, dy: -reach - 2)
      window = inverse.bounds(of: viewport).insetBy(dx: -reach, dy: -reach)
    }
    var visible: [Int] = []
    for line in data.lines where line.baseline >= window.minY && line.baseline <= window.maxY {
      for slice in line.slices where !data.slices[slice].glyphs.isEmpty {
        if data.slices[slice].x >= window.minX, data.slices[slice].x <= window.maxX {
          visible.append(slice)
        }
      }
    }
    return visible
  }
}
