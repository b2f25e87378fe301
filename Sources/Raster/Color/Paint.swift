/// A colour, a gradient or a shader, not yet fitted to a box.
package enum Paint: Hashable, Sendable {
  case color(Color)
  case gradient(Gradient)
  case shader(ShaderPaint)

  /// Nil unless it is a shader that the composer has found.
  package var shader: Shader? {
    if case .shader(let paint) = self { paint.shader } else { nil }
  }

  package var isFlat: Bool {
    if case .color = self { true } else { false }
  }

  /// Those that it names. A shader may name none.
  package var colors: [Color] {
    switch self {
    case .color(let color): [color]
    case .gradient(let gradient): gradient.stops.map(\.color)
    case .shader(let paint): paint.shader?.label.colors ?? []
    }
  }

  /// The alpha of the paint's clearest part.
  package var leastAlpha: Double {
    switch self {
    case .color(let color): color.alpha
    case .gradient(let gradient): gradient.leastAlpha
    case .shader(let paint): paint.isOpaque ? 1 : 0
    }
  }

  package var isInvisible: Bool {
    switch self {
    case .color(let color): color.alpha == 0
    case .gradient(let gradient): gradient.stops.allSatisfy { $0.color.alpha == 0 }
    case .shader: false
    }
  }

  package func mixed(with tint: Color, by amount: Double) -> Paint {
    if amount == 0 { return self }
    if amount == 1 { return .color(tint) }
    switch self {
    case .color(let color): return .color(color.mixed(with: tint, by: amount))
    case .shader(let paint): return .shader(paint.tinted(by: Tint(tint).scaled(by: amount)))
    case .gradient(let gradient):
      let stops = gradient.stops.map {
        Gradient.Stop($0.color.mixed(with: tint, by: amount), at: $0.position)
      }
      return .gradient(Gradient(gradient.form, stops: stops))
    }
  }

  /// The paint spread over `box`, which `transform` takes to the canvas. `setting` is asked if it is
  /// a shader.
  package func brush(
    over box: Rect, transform: Transform, setting: (Shader) -> ShaderSetting = { _ in .init() }
  ) -> Brush {
    switch self {
    case .color(let color):
      return .solid(color.pixel)
    case .gradient(let gradient):
      return gradient.brush(over: box, transform: transform)
    case .shader(let paint):
      guard let shader = paint.shader else { return .solid(0) }
      let call = ShaderCall(shader, over: box, transform: transform, in: setting(shader))
      return .shader(ShaderBrush(call, of: paint))
    }
  }
}
