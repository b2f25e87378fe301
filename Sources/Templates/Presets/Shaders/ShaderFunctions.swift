import Motion
import Raster
import Support

/// The functions of a shader's formulas.
extension ShaderCompiler {
  /// Those that effects do not have, with how many arguments each takes.
  private static let ownFunctions: [String: ClosedRange<Int>] = [
    "rgb": 2...4, "rgba": 2...4, "hsl": 3...4, "oklch": 3...4, "fade": 2...2, "luma": 1...1,
    "sample": 2...2, "smooth": 1...1,
  ]

  func call(_ name: String, _ values: [Value]) throws -> Value {
    if let counts = Self.ownFunctions[name] {
      try Expression.check(values.count, isIn: counts, for: name)
      return try callOwn(name, values)
    }
    let others = Self.ownFunctions.keys.sorted()
    switch try Expression.Step.calling(name, arguments: values.count, besides: others) {
    case .ease(let easing): return .number(graph.ease(try values[0].number(), by: easing))
    case .call(let function, _): return try apply(function, to: values)
    case .constant, .variable: return values[0]
    }
  }

  func apply(_ function: Expression.Function, to values: [Value]) throws -> Value {
    let colors = values.compactMap(\.color)
    guard let first = colors.first, !function.isSeeded else {
      return .number(try apply(function, toNumbers: values.map { try $0.number() }))
    }
    switch function {
    case .mix, .lerp:
      let share = try values[2].number()
      return .color(
        color(of: values[0]).joined(with: color(of: values[1])) { $0.applying(.mix, $1, share) })
    case .if:
      let holds = try values[0].number()
      return .color(
        color(of: values[1]).joined(with: color(of: values[2])) { holds.applying(.if, $0, $1) })
    default:
      // Any other works on red, green and blue, and keeps the greatest opacity.
      let straight = try (0..<3).map { channel in
        graph.call(function, try values.map { try $0.color?.straight[channel] ?? $0.number() })
      }
      return .color(
        ShaderColor(straight: straight, alpha: colors.map(\.alpha).reduce(first.alpha, greater)))
    }
  }

  private func greater(_ first: ShaderTerm, _ second: ShaderTerm) -> ShaderTerm {
    if first == second || first.constant == 1 { return first }
    return second.constant == 1 ? second : first.applying(.max, second)
  }

  private func apply(_ function: Expression.Function, toNumbers terms: [ShaderTerm]) throws
    -> ShaderTerm
  {
    switch function {
    case .random where terms.isEmpty:
      let subject: [ShaderGraph.Input] = subject == .particles ? [.index] : [.x, .y]
      // Each that is written gives other numbers, as in an effect.
      return graph.call(.random, subject.map(graph.input) + [graph.constant(Double(graph.count))])
    case .fbm:
      guard let octaves = terms.count > 3 ? terms[3].constant : GroundNoise.usualOctaves,
        GroundNoise.octaveCounts.contains(octaves)
      else { throw Problem("the octaves of fbm are a fixed number from 1 to 8") }
      return graph.fbm(Array(terms.prefix(3)), octaves: octaves)
    default:
      return graph.call(function, terms)
    }
  }

  private func callOwn(_ name: String, _ values: [Value]) throws -> Value {
    switch name {
    case "fade":
      return .color(color(of: values[0]).faded(by: try values[1].number()))
    case "luma":
      return .number(color(of: values[0]).luma)
    case "smooth":
      return smoothed(values[0])
    case "sample":
      guard subject == .layer else {
        let fix = #"Use it in a shader of the kind "color"."#
        throw Problem("there is no layer to sample here", fix: fix)
      }
      return .color(graph.sample(x: try values[0].number(), y: try values[1].number()))
    default:
      return .color(try color(inSpace: name, values))
    }
  }

  private func smoothed(_ value: Value) -> Value {
    guard subject != .particles else { return value }
    switch value {
    case .number(let term):
      return .number(graph.smooth(term))
    case .color(let color) where color.alpha.inputs.contains(.pixel):
      return .color(ShaderColor(straight: color.straight.map(graph.smooth), alpha: color.alpha))
    case .color(let color):
      return .color(
        ShaderColor(light: color.light.map(graph.smooth), alpha: graph.smooth(color.alpha)))
    }
  }

  /// Three components, or one colour, and then perhaps an opacity.
  private func color(inSpace space: String, _ values: [Value]) throws -> ShaderColor {
    let opaque: ShaderColor
    if values.count == 2 {
      guard let given = values[0].color else { throw Problem("\(space) takes red, green and blue") }
      opaque = given
    } else {
      let parts = try values.prefix(3).map { try $0.number() }
      opaque =
        switch space {
        case "hsl": ShaderColor(hue: parts[0], saturation: parts[1], lightness: parts[2])
        case "oklch": ShaderColor(lightness: parts[0], chroma: parts[1], hue: parts[2])
        default: ShaderColor(rgb: parts)
        }
      if space.hasPrefix("rgb"), parts.contains(where: { $0.constant ?? 0 > 2 }) {
        throw Problem("channels run from 0 to 1 here", fix: "Divide by 255, or write '#RRGGBB'.")
      }
    }
    guard values.count != 3, let opacity = try values.last?.number() else {
      return withinLayer(opaque)
    }
    return ShaderColor(straight: opaque.straight, alpha: opacity.applying(.clamp, to: 0, 1))
  }
}
