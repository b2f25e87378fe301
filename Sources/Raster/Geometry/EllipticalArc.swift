import Platform

/// A part of an ellipse between two points, as SVG's `A` command gives it.
package struct EllipticalArc {
  package var radii = Point.zero
  /// Of the ellipse's x axis.
  package var rotation = Angle.degrees(0)
  package var isLarge = false
  package var isClockwise = false

  package init() {}

  /// Adds a curve for each quarter turn or less. This follows SVG 2, appendices B.2.4 and B.2.5.
  package func add(to path: inout Path, from start: Point, to end: Point) {
    guard start != end else { return }
    var toPlane = Transform.rotation(rotation) * .scale(x: abs(radii.x), y: abs(radii.y))
    let halfChord = Point(x: (end.x - start.x) / 2, y: (end.y - start.y) / 2)
    // From here on the ellipse is a unit circle, and the chord's middle is the origin.
    guard var half = toPlane.inverse?.apply(to: halfChord), hypot(half.x, half.y) > 1e-12 else {
      return path.addLine(to: end)
    }
    let growth = max(hypot(half.x, half.y), 1)
    half = Point(x: half.x / growth, y: half.y / growth)
    toPlane = toPlane * .scale(x: growth, y: growth)

    let reach = min(hypot(half.x, half.y), 1)
    let side = isLarge == isClockwise ? -1.0 : 1.0
    let apart = side * (1 - reach * reach).squareRoot() / reach
    let center = Point(x: -half.y * apart, y: half.x * apart)
    let middle = start.moved(towards: end, by: 0.5)
    toPlane =
      .translation(x: middle.x, y: middle.y) * toPlane * .translation(x: center.x, y: center.y)

    let smallTurn = 2 * asin(reach)
    let turn = isLarge ? 2 * .pi - smallTurn : smallTurn
    let count = max(Int((turn / (.pi / 2) - 1e-9).rounded(.up)), 1)
    let step = (isClockwise ? turn : -turn) / Double(count)
    let first = atan2(-half.y - center.y, -half.x - center.x)
    // This puts the middle of each curve on the circle.
    let pull = 4 * tan(step / 4) / 3
    for index in 0..<count {
      let opening = toPlane * .rotation(.radians(first + step * Double(index)))
      let closing = opening * .rotation(.radians(step))
      path.addCurve(
        to: index == count - 1 ? end : closing.apply(to: Point(x: 1, y: 0)),
        control1: opening.apply(to: Point(x: 1, y: pull)),
        control2: closing.apply(to: Point(x: 1, y: -pull)))
    }
  }
}
