import Raster
import Support

/// A colour written as a function, such as `hsl(16, 100%, 56%)` or `oklch(0.7 0.2 30 / 50%)`.
///
/// Flags, scenes and presets all read colours through this. A preset may also put formulas in the
/// place of the components.
package struct ColorFunction {
  /// The colour spaces, by their names in CSS.
  package enum Space: String {
    case rgb, hsl, oklch
  }

  package let space: Space
  private let text: String
  private let inside: Substring

  /// Nil if the text is no such function.
  package init?(_ text: String) {
    guard let call = FunctionCall(text) else { return nil }
    let name = ["rgba": "rgb", "hsla": "hsl"][call.name] ?? call.name
    guard let space = Space(rawValue: name) else { return nil }
    self.space = space
    self.text = text
    inside = call.inside
  }

  /// The pieces between commas, each of which may hold spaces, as a formula does.
  package var componentsBetweenCommas: [String] { inside.fieldsBetweenCommas }

  /// The colour, if all components are numbers as CSS writes them.
  func color() throws -> Color {
    let fields = inside.lowercased().fields { $0 == "," || $0 == "/" || $0.isWhitespace }
    guard (3...4).contains(fields.count),
      let opacity = fields.count == 4 ? Self.fraction(fields[3], of: 1) : 1,
      let color = color(fields, opacity: opacity)
    else { throw Problem.wrong(text, is: "a colour", fix: "Write it like \(example).") }
    return color
  }

  private func color(_ fields: [String], opacity: Double) -> Color? {
    switch space {
    case .rgb:
      let channels = fields.prefix(3).compactMap { Self.fraction($0, of: 255) }
      guard channels.count == 3 else { return nil }
      return Color(red: channels[0], green: channels[1], blue: channels[2], opacity: opacity)
    case .hsl:
      guard let hue = Self.hue(fields[0]),
        let saturation = Self.fraction(fields[1], of: 100),
        let lightness = Self.fraction(fields[2], of: 100)
      else { return nil }
      return Color(hue: hue, saturation: saturation, lightness: lightness, opacity: opacity)
    case .oklch:
      guard let lightness = Self.fraction(fields[0], of: 1),
        let chroma = Self.chroma(fields[1]),
        let hue = Self.hue(fields[2])
      else { return nil }
      return Color(lightness: lightness, chroma: chroma, hue: hue, opacity: opacity)
    }
  }

  private var example: String {
    switch space {
    case .rgb: "rgb(255, 90, 31) or rgb(255 90 31 / 0.5)"
    case .hsl: "hsl(16, 100%, 56%)"
    case .oklch: "oklch(0.7 0.2 30) or oklch(70% 0.2 30 / 0.5)"
    }
  }

  /// A percentage, or a number up to `whole`, as a value from 0 to 1.
  private static func fraction(_ field: String, of whole: Double) -> Double? {
    let isPercentage = field.hasSuffix("%")
    guard let number = number(field.dropLast(isPercentage ? 1 : 0)) else { return nil }
    let fraction = number / (isPercentage ? 100 : whole)
    return (0...1).contains(fraction) ? fraction : nil
  }

  /// CSS Color 4 makes 100% a chroma of 0.4.
  private static func chroma(_ field: String) -> Double? {
    guard let fraction = fraction(field, of: 1) else { return nil }
    return field.hasSuffix("%") ? fraction * 0.4 : fraction
  }

  private static func hue(_ field: String) -> Double? {
    number(field[...]) ?? Angle.degrees(written: field)
  }

  private static func number(_ field: Substring) -> Double? {
    field == "none" ? 0 : Double(decimal: field)
  }
}

extension Angle {
  private static let degreesInUnit: KeyValuePairs<String, Double> = [
    "deg": 1, "turn": 360, "grad": 0.9, "rad": 180 / .pi,
  ]

  /// A CSS angle in whole turns, up to a hundred. Nil if the text is none.
  static func turns(written text: String) -> Double? {
    guard let unit = degreesInUnit.first(where: { text.hasSuffix($0.key) }) else { return nil }
    return Double(decimal: text.dropLast(unit.key.count)).map {
      ($0 * unit.value / 360).held(within: 100)
    }
  }

  /// A CSS angle in degrees, within half a turn of 0. Nil if the text is none.
  static func degrees(written text: String) -> Double? {
    guard let unit = degreesInUnit.first(where: { text.hasSuffix($0.key) }),
      let amount = Double(decimal: text.dropLast(unit.key.count))
    else { return nil }
    return amount.remainder(dividingBy: 360 / unit.value) * unit.value
  }
}

extension Grammar where Value == Color {
  package static let color = Grammar("COLOUR") { text in
    let plain = text.trimmed.lowercased()
    if plain == "transparent" { return .clear }
    if let hex = namedColors[plain] { return Color(hex: hex) }
    if plain.hasPrefix("#") { return try hexadecimalColor(plain.dropFirst(), in: text) }
    if let function = ColorFunction(text) { return try function.color() }
    if let mix = ColorMix(text) { return try mix.color() }
    if [3, 6, 8].contains(plain.count), plain.allSatisfy(\.isHexDigit) {
      throw Problem.wrong(text, is: "a colour", fix: "Write '#\(text.trimmed)'.")
    }
    if ["none", "true", "false"].contains(text.folded) {
      let fix = "Write transparent for none. A line or a plate takes text for the text's own."
      throw Problem.wrong(text, is: "a colour", fix: fix)
    }
    throw Problem.unknown(
      "colour", text, among: Array(namedColors.keys) + ["transparent"],
      otherwise: "Use a CSS name, '#rrggbb' (in quotes, for the shell), rgb(), hsl() or oklch().")
  }

  private static func hexadecimalColor(_ hex: Substring, in text: String) throws -> Color {
    let digits = hex.filter(\.isASCII).compactMap(\.hexDigitValue)
    guard digits.count == hex.count, [3, 4, 6, 8].contains(digits.count) else {
      throw Problem.wrong(text, is: "a colour", fix: "Write #rgb, #rrggbb or #rrggbbaa.")
    }
    let longForm = digits.count <= 4 ? digits.flatMap { [$0, $0] } : digits
    let channels = stride(from: 0, to: longForm.count, by: 2).map { index in
      Double(longForm[index] * 16 + longForm[index + 1]) / 255
    }
    let opacity = channels.count == 4 ? channels[3] : 1
    return Color(red: channels[0], green: channels[1], blue: channels[2], opacity: opacity)
  }
}
