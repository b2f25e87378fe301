import Support

extension Paint {
  /// The paint that lies `amount` of the way to another, whatever kind either is.
  package func mixed(with other: Paint, by amount: Double) -> Paint {
    if self == other { return self }
    switch (self, other) {
    case (_, .color(let color)): return mixed(with: color, by: amount)
    case (.color(let color), _): return other.mixed(with: color, by: 1 - amount)
    case (.gradient(let first), .gradient(let second)):
      if let between = first.mixed(with: second, by: amount) { return between }
    default: break
    }
    // Paints that have nothing between them change places while they are flat.
    let flat = (colors.first ?? .white).mixed(with: other.colors.first ?? .white, by: 0.5)
    let nearer = amount < 0.5 ? self : other
    return nearer.mixed(with: flat, by: 1 - abs(2 * amount - 1))
  }
}

extension Gradient {
  fileprivate func mixed(with other: Gradient, by amount: Double) -> Paint? {
    guard let form = form(towards: other.form, by: amount) else { return nil }
    let mixedStops = (0..<max(stops.count, other.stops.count)).map { index in
      let from = stops[min(index, stops.count - 1)]
      let to = other.stops[min(index, other.stops.count - 1)]
      let position = mix(from.position, to.position, amount)
      return Stop(from.color.mixed(with: to.color, by: amount), at: position)
    }
    return .gradient(Gradient(form, stops: mixedStops))
  }

  private func form(towards other: Form, by amount: Double) -> Form? {
    if form == other { return form }
    guard case .linear(let from) = form, case .linear(let to) = other else { return nil }
    let turn = (to.radians - from.radians).remainder(dividingBy: 2 * .pi)
    return .linear(.radians(from.radians + turn * amount))
  }
}
