import Platform
import Support

/// A linear, radial or conic gradient, with the geometry of CSS.
package final class Gradient: Hashable, Sendable {
  /// How the stops are laid over a box.
  package enum Form: Hashable, Sendable {
    /// 0° points up and 90° to the right.
    case linear(Angle)
    /// Towards a corner, given by the signs of its x and y.
    case diagonal(x: Double, y: Double)
    /// From one point to another, in fractions of the box's sides.
    case between(Point, Point)
    case radial(Radial)
    /// Clockwise round a point, from an angle that counts as that of `linear` does.
    case conic(from: Angle, x: Measure, y: Measure)

    var shape: GradientCourse.Shape {
      switch self {
      case .linear, .diagonal, .between: .linear
      case .radial: .radial
      case .conic: .sweep(start: 0, end: 1)
      }
    }
  }

  /// A colour at a fraction of the gradient's length.
  package struct Stop: Hashable, Sendable {
    package let color: Color
    package let position: Double

    package init(_ color: Color, at position: Double) {
      self.color = color
      self.position = position
    }
  }

  package let form: Form
  /// At least one, in rising order of position.
  package let stops: [Stop]
  /// Of the stops alone.
  package let digest: Digest
  let leastAlpha: Double

  package init(_ form: Form, stops: [Stop]) {
    self.form = form
    self.stops = stops
    leastAlpha = stops.map(\.color.alpha).min() ?? 1
    var digest = Digest()
    for stop in stops {
      let channels = stop.color.premultiplied
      for index in channels.indices { digest.add(channels[index]) }
      digest.add(stop.position)
    }
    self.digest = digest
  }

  package var isRadial: Bool { form.shape == .radial }

  package var isConic: Bool {
    if case .conic = form { true } else { false }
  }

  /// The gradient spread over `box`, which `transform` takes to the canvas.
  func brush(over box: Rect, transform: Transform) -> Brush {
    if case .radial(let radial) = form, radial.isDegenerate(in: box) {
      return .solid(stops[stops.count - 1].color.pixel)
    }
    let toCanvas = transform * toBox(box)
    guard let fromCanvas = toCanvas.inverse else { return .solid(stops[0].color.pixel) }
    return .gradient(GradientBrush(self, fromCanvas: fromCanvas))
  }

  /// Takes the gradient's own space, in which x or the radius runs from 0 to 1, to `box`.
  private func toBox(_ box: Rect) -> Transform {
    switch form {
    case .linear(let angle):
      return Self.line(at: angle, through: box)
    case .diagonal(let x, let y):
      // At right angles to the other diagonal, so that both of its corners get the middle colour.
      let angle = Angle.radians(atan2(x * box.height, -y * box.width))
      return Self.line(at: angle, through: box)
    case .between(let start, let end):
      let dx = (end.x - start.x) * box.width
      let dy = (end.y - start.y) * box.height
      let origin = box.placing(width: 0, height: 0, at: start)
      return Transform(a: dx, b: dy, c: -dy, d: dx, tx: origin.minX, ty: origin.minY)
    case .radial(let radial):
      return radial.toBox(box)
    case .conic(let start, let x, let y):
      let toCenter = Transform.translation(
        x: box.minX + x.resolved(side: box.width), y: box.minY + y.resolved(side: box.height))
      return toCenter * .rotation(.radians(start.radians - .pi / 2))
    }
  }

  /// The gradient line passes through the centre, and is just long enough to reach the corners.
  private static func line(at angle: Angle, through box: Rect) -> Transform {
    let length = abs(box.width * sin(angle.radians)) + abs(box.height * cos(angle.radians))
    let toCenter = Transform.translation(x: box.midX, y: box.midY)
    let turn = Transform.rotation(.radians(angle.radians - .pi / 2))
    let stretch = Transform.scale(x: length, y: length)
    let middleToOrigin = Transform.translation(x: -0.5, y: 0)
    return toCenter * turn * stretch * middleToOrigin
  }

  package static func == (left: Gradient, right: Gradient) -> Bool {
    left.form == right.form && left.stops == right.stops
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}
