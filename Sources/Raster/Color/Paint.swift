import Platform
import Support

/// A colour or a gradient, not yet fitted to a place.
package enum Paint: Hashable, Sendable {
  case color(Color)
  case gradient(Gradient)

  package var colors: [Color] {
    switch self {
    case .color(let color): [color]
    case .gradient(let gradient): gradient.stops.map(\.color)
    }
  }

  /// The alpha of the paint's clearest part.
  package var leastAlpha: Double {
    switch self {
    case .color(let color): color.alpha
    case .gradient(let gradient): gradient.leastAlpha
    }
  }

  package var isInvisible: Bool {
    switch self {
    case .color(let color): color.alpha == 0
    case .gradient(let gradient): gradient.stops.allSatisfy { $0.color.alpha == 0 }
    }
  }

  package func mixed(with tint: Color, by amount: Double) -> Paint {
    switch self {
    case .color(let color): return .color(color.mixed(with: tint, by: amount))
    case .gradient(let gradient):
      if amount == 0 || amount == 1 { return amount == 0 ? self : .color(tint) }
      let stops = gradient.stops.map {
        Gradient.Stop($0.color.mixed(with: tint, by: amount), at: $0.position)
      }
      return .gradient(Gradient(gradient.form, stops: stops))
    }
  }

  /// The paint spread over `box`, which `transform` takes to the canvas.
  package func shader(over box: Rect, transform: Transform) -> Shader {
    switch self {
    case .color(let color): return .solid(color.pixel)
    case .gradient(let gradient):
      guard let inverse = (transform * gradient.placement(over: box)).inverse else {
        return .solid(gradient.stops[0].color.pixel)
      }
      return .gradient(PlacedGradient(gradient, fromCanvas: inverse))
    }
  }
}

/// A linear or radial gradient, with the geometry of CSS.
package final class Gradient: Hashable, Sendable {
  package enum Form: Hashable, Sendable {
    /// 0° points up and 90° to the right.
    case linear(Angle)
    /// Towards a corner, given by the signs of its x and y.
    case diagonal(x: Double, y: Double)
    /// Reaches the farthest corner. The centre is in fractions of the box.
    case radial(center: Point, isCircle: Bool)
  }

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
  let digest: Digest
  let leastAlpha: Double

  package init(_ form: Form, stops: [Stop]) {
    self.form = form
    self.stops = stops
    leastAlpha = stops.map(\.color.alpha).min() ?? 1
    digest = stops.reduce(into: Digest()) { digest, stop in
      for lane in 0..<4 { digest.add(stop.color.premultiplied[lane]) }
      digest.add(stop.position)
    }
  }

  var isRadial: Bool { if case .radial = form { true } else { false } }

  /// Takes the gradient's own space, in which x or the radius runs from 0 to 1, to `box`.
  fileprivate func placement(over box: Rect) -> Transform {
    switch form {
    case .linear(let angle):
      let length = abs(box.width * sin(angle.radians)) + abs(box.height * cos(angle.radians))
      return .translation(x: box.midX, y: box.midY) * .rotation(.radians(angle.radians - .pi / 2))
        * .scale(x: length, y: length) * .translation(x: -0.5, y: 0)
    case .diagonal(let x, let y):
      return Gradient(.linear(.radians(atan2(x * box.height, -y * box.width))), stops: stops)
        .placement(over: box)
    case .radial(let center, let isCircle):
      let (far, low) = (
        max(center.x, 1 - center.x) * box.width, max(center.y, 1 - center.y) * box.height
      )
      let radii = isCircle ? SIMD2(repeating: hypot(far, low)) : SIMD2(far, low) * 2.0.squareRoot()
      return .translation(x: box.minX + center.x * box.width, y: box.minY + center.y * box.height)
        * .scale(x: radii.x, y: radii.y)
    }
  }

  package static func == (left: Gradient, right: Gradient) -> Bool {
    left.form == right.form && left.stops == right.stops
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(digest) }
}
