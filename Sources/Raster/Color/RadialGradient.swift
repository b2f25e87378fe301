import Platform

extension Gradient {
  /// A distance along a side of the box: a fraction of that side, plus pixels.
  package struct Measure: Hashable, Sendable {
    package var fraction: Double
    package var pixels: Double

    package init(fraction: Double = 0, pixels: Double = 0) {
      self.fraction = fraction
      self.pixels = pixels
    }

    func resolved(side: Double) -> Double { fraction * side + pixels }

    /// The same point, measured from the side's other end.
    fileprivate var fromOtherEnd: Measure { Measure(fraction: 1 - fraction, pixels: -pixels) }
  }

  /// The shape on which a radial gradient reaches position 1: CSS Images 3's "ending shape".
  package struct Radial: Hashable, Sendable {
    /// What the shape reaches. The box's sides count as endless lines.
    package enum Size: Hashable, Sendable {
      case closestSide, farthestSide, closestCorner, farthestCorner
      /// A circle takes `x` for its radius.
      case radii(x: Measure, y: Measure)
    }

    package var isCircle = false
    package var size = Size.farthestCorner
    /// The centre, from the box's left and top. It may lie outside.
    package var x = Measure(fraction: 0.5)
    package var y = Measure(fraction: 0.5)

    package init() {}
  }
}

extension Gradient.Radial {
  /// In pixels. Anything smaller is zero, or what rounding has left of it.
  private static let leastRadius = 1e-6

  /// Whether the shape has no width or no height, so that all of the box lies past the last stop.
  func isDegenerate(in box: Rect) -> Bool {
    // In a box without area, every kind of gradient falls back on its first colour.
    let hasArea = box.width > 0 && box.height > 0
    return hasArea && radii(in: box).min() < Self.leastRadius
  }

  /// Takes the unit circle to the shape.
  func toBox(_ box: Rect) -> Transform {
    let centerX = box.minX + x.resolved(side: box.width)
    let centerY = box.minY + y.resolved(side: box.height)
    let radii = radii(in: box)
    return .translation(x: centerX, y: centerY) * .scale(x: radii.x, y: radii.y)
  }

  private func radii(in box: Rect) -> SIMD2<Double> {
    let left = abs(x.resolved(side: box.width))
    let right = abs(x.fromOtherEnd.resolved(side: box.width))
    let top = abs(y.resolved(side: box.height))
    let bottom = abs(y.fromOtherEnd.resolved(side: box.height))
    let closest = SIMD2(min(left, right), min(top, bottom))
    let farthest = SIMD2(max(left, right), max(top, bottom))

    switch size {
    case .closestSide: return isCircle ? SIMD2(repeating: closest.min()) : closest
    case .farthestSide: return isCircle ? SIMD2(repeating: farthest.max()) : farthest
    case .closestCorner: return radii(throughCorner: closest)
    case .farthestCorner: return radii(throughCorner: farthest)
    case .radii(let x, let y):
      let across = x.resolved(side: box.width)
      return SIMD2(across, isCircle ? across : y.resolved(side: box.height))
    }
  }

  /// An ellipse keeps the proportions that it would have if it touched the corner's two sides.
  private func radii(throughCorner corner: SIMD2<Double>) -> SIMD2<Double> {
    isCircle ? SIMD2(repeating: hypot(corner.x, corner.y)) : corner * 2.0.squareRoot()
  }
}
