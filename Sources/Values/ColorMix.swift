import Platform
import Raster
import Support

/// `color-mix()`, as CSS Color 5 has it.
struct ColorMix {
  /// The spaces that colours are mixed in, by their names in CSS.
  private enum Space: String, CaseIterable {
    case srgb, oklab, oklch
    case linear = "srgb-linear"
  }

  /// A colour with its share, if it names one.
  private struct Part {
    let color: Color
    let share: Double?
  }

  /// With less chroma, a colour has no hue.
  private static let greyest = 4e-4
  private static let mostNested = 8

  private let text: String
  private let fields: [String]

  /// Nil if the text is no such function.
  init?(_ text: String) {
    guard let call = FunctionCall(text), call.name == "color-mix" else { return nil }
    self.text = text
    fields = call.inside.fieldsBetweenCommas
  }

  private var wrong: Problem {
    .wrong(text, is: "a mix of colours", fix: "Write it like color-mix(in oklab, red 30%, white).")
  }

  func color() throws -> Color {
    guard text.lowercased().ranges(of: "color-mix").count <= Self.mostNested else {
      throw Limits.exceeded("the colour is mixed too often", limit: "\(Self.mostNested) mixes")
    }
    let method = (fields.first ?? "").lowercased().fieldsBetweenSpaces
    let namesSpace = method.first == "in"
    guard fields.count == (namesSpace ? 3 : 2), !namesSpace || method.count == 2 else {
      throw wrong
    }
    let space = namesSpace ? try Space(named: method[1], what: "colour space") : .oklab
    let parts = try fields.suffix(2).map(part)
    let first = parts[0].share ?? 1 - (parts[1].share ?? 0.5)
    let second = parts[1].share ?? 1 - first
    guard first + second > 0 else { throw wrong }
    let mixed = Self.mix(parts[0].color, parts[1].color, by: second / (first + second), in: space)
    return mixed.opacity(min(first + second, 1))
  }

  private func part(_ field: String) throws -> Part {
    let words = field.fieldsBetweenSpaces
    let colors = words.filter { !$0.hasSuffix("%") }
    let shares = words.filter { $0.hasSuffix("%") }.compactMap { Double(decimal: $0.dropLast()) }
    guard colors.count == 1, shares.count == words.count - 1, shares.count <= 1,
      shares.allSatisfy((0...100).contains)
    else { throw wrong }
    return Part(color: try Grammar.color.read(colors[0]), share: shares.first.map { $0 / 100 })
  }

  private static func mix(_ first: Color, _ second: Color, by share: Double, in space: Space)
    -> Color
  {
    let alpha = Support.mix(first.alpha, second.alpha, share)
    guard alpha > 0 else { return .clear }
    // A clear colour lends no tint.
    let weight = second.alpha * share / alpha
    func between(_ from: SIMD3<Double>, _ to: SIMD3<Double>) -> SIMD3<Double> {
      from + (to - from) * weight
    }
    switch space {
    case .srgb:
      return first.mixed(with: second, by: share)
    case .linear:
      return Color(linearLight: between(first.linearLight, second.linearLight), opacity: alpha)
    case .oklab:
      let mixed = between(Oklab.coordinates(of: first), Oklab.coordinates(of: second))
      return Oklab.color(at: mixed, opacity: alpha)
    case .oklch:
      let ends = [first, second].map(polar)
      let hues = ends.filter { $0.y > greyest }.map(\.z)
      let start = hues.first ?? 0
      let turn = ((hues.last ?? 0) - start).remainder(dividingBy: 360)
      let mixed = between(ends[0], ends[1])
      return Color(lightness: mixed.x, chroma: mixed.y, hue: start + turn * share, opacity: alpha)
    }
  }

  /// Lightness, chroma and hue.
  private static func polar(_ color: Color) -> SIMD3<Double> {
    let lab = Oklab.coordinates(of: color)
    return SIMD3(lab.x, hypot(lab.y, lab.z), atan2(lab.z, lab.y) * 180 / .pi)
  }
}
