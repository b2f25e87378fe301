/// A colour or a gradient, not yet fitted to a box.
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
      if amount == 0 { return self }
      if amount == 1 { return .color(tint) }
      let stops = gradient.stops.map {
        Gradient.Stop($0.color.mixed(with: tint, by: amount), at: $0.position)
      }
      return .gradient(Gradient(gradient.form, stops: stops))
    }
  }

  /// The paint spread over `box`, which `transform` takes to the canvas.
  package func shader(over box: Rect, transform: Transform) -> Shader {
    switch self {
    case .color(let color): .solid(color.pixel)
    case .gradient(let gradient): gradient.shader(over: box, transform: transform)
    }
  }
}
