import Document

/// A bound on how far an animator can take ink. It decides only what need not be drawn, so it may
/// be generous but never short.
extension BoundAnimator {
  /// How far from its position at rest ink may get, if it reaches `inner` without this animator.
  /// Infinite if that is not known.
  func reach(beyond inner: Double) -> Double {
    guard animator.axes.isEmpty, !playsOnChange, !hasShaders else { return .infinity }
    let unitSize = table.units.reduce(0) { max($0, $1.extent.width + $1.extent.height) }
    let variables = variableBounds(unitSize: unitSize)

    var distance = 0.0
    var growth = 1.0
    var usesAnchor = false
    for moved in animator.tracks {
      let bound = bound(of: moved.track, rest: moved.property.rest, variables: variables)
      switch moved.property {
      case .x, .y, .outlineWidth:
        distance += bound
      case .blur, .glow:
        // A Gaussian is cut off at three standard deviations.
        distance += 3 * bound
      case .scale, .scaleX, .scaleY:
        growth *= bound
        usesAnchor = true
      case .rotation:
        usesAnchor = true
      case .scramble:
        // A stand-in may be larger than the letter that it replaces.
        distance += 2 * unitSize
      case .skew, .flipX, .flipY, .tracking:
        return .infinity
      case .zoom, .opacity, .fillOpacity, .colorAmount, .outline,
        .wipe, .wipeStart, .wipeAngle, .wipeSoftness:
        break
      }
    }
    guard usesAnchor else { return inner + distance }
    let toAnchor = unitSize * (1 + abs(animator.anchor.along) + abs(animator.anchor.down ?? 0))
    return (inner + distance + toAnchor) * (1 + growth)
  }

  /// The greatest magnitude of each variable, by its slot.
  private func variableBounds(unitSize: Double) -> [Double] {
    Variable.allCases.map { variable in
      switch variable {
      case .phase, .progress: animator.effectiveEasing.bound
      case .amount, .direction, .trend, .leaving, .level: 1
      case .width, .height, .ascent, .descent: unitSize
      case .em: table.units.reduce(0) { max($0, $1.em) }
      case .copy: Double(animator.copies?.count ?? 0)
      default: .infinity
      }
    }
  }

  /// The greatest magnitude of a track's value.
  private func bound(of track: Track<Formula>, rest: Double, variables: [Double]) -> Double {
    let largest = track.values.reduce(abs(rest)) { largest, formula in
      max(largest, formula.expression.bound(variables: variables))
    }
    guard track.keyframes.count > 1 else { return largest }
    let overshoot = track.keyframes.reduce(animator.effectiveEasing.bound) { overshoot, keyframe in
      max(overshoot, keyframe.easing?.bound ?? 0)
    }
    return 2 * overshoot * largest
  }
}
