import Raster
import Rendering
import Support

/// Colours, gradients and shadows, as CSS writes them.
extension Parse {
  static func color(_ text: String) throws -> Color {
    let plain = text.trimmed.lowercased()
    if plain == "transparent" { return .clear }
    if let hex = namedColors[plain] { return Color(hex: hex) }
    if plain.hasPrefix("#") { return try color(hex: plain.dropFirst(), in: text) }
    if let (name, inside) = call(plain), ["rgb", "rgba", "hsl", "hsla"].contains(name) {
      return try color(name, inside, in: text)
    }
    if [3, 6, 8].contains(plain.count), plain.allSatisfy(\.isHexDigit) {
      throw wrong(text, is: "a colour", "Write '#\(text.trimmed)'.")
    }
    throw Problem.unknown(
      "colour", text, among: Array(namedColors.keys) + ["transparent"],
      otherwise: "Use a CSS name, '#rrggbb' (in quotes, for the shell), rgb() or hsl().")
  }

  private static func color(hex: Substring, in text: String) throws -> Color {
    let digits = hex.compactMap { $0.isASCII ? $0.hexDigitValue : nil }
    guard digits.count == hex.count, [3, 4, 6, 8].contains(digits.count) else {
      throw wrong(text, is: "a colour", "Write #rgb, #rrggbb or #rrggbbaa.")
    }
    let bytes =
      digits.count <= 4
      ? digits.map { $0 * 17 }
      : stride(from: 0, to: digits.count, by: 2).map { digits[$0] * 16 + digits[$0 + 1] }
    let parts = (bytes + [255]).map { Double($0) / 255 }
    return Color(red: parts[0], green: parts[1], blue: parts[2], opacity: parts[3])
  }

  private static func color(_ function: String, _ inside: Substring, in text: String) throws
    -> Color
  {
    let isRGB = function.hasPrefix("rgb")
    let fields = fields(inside) { $0 == "," || $0 == "/" || $0.isWhitespace }
    let wholes: [Double] = isRGB ? [255, 255, 255, 1] : [1, 100, 100, 1]
    let parts = zip(fields, wholes).compactMap { field, whole in
      Double(decimal: field.replacing("%", with: "").replacing("deg", with: "")).map {
        $0 / (field.hasSuffix("%") ? 100 : whole)
      }
    }
    guard parts.count == fields.count, parts.count >= 3,
      parts.dropFirst(isRGB ? 0 : 1).allSatisfy((0...1).contains)
    else {
      throw wrong(
        text, is: "a colour",
        "Write it like \(isRGB ? "rgb(255, 90, 31) or rgb(255 90 31 / 0.5)" : "hsl(16, 100%, 56%)")."
      )
    }
    let alpha = parts.count == 4 ? parts[3] : 1
    return isRGB
      ? Color(red: parts[0], green: parts[1], blue: parts[2], opacity: alpha)
      : Color(hue: parts[0], saturation: parts[1], lightness: parts[2], opacity: alpha)
  }

  static func paint(_ text: String) throws -> Paint {
    guard let (name, inside) = call(text), name.contains("grad") else {
      return .color(try color(text))
    }
    guard name == "linear-gradient" || name == "radial-gradient" else {
      throw Problem.unknown("gradient", name, among: ["linear-gradient", "radial-gradient"])
    }
    let parts = fields(inside) { $0 == "," }
    let words = fields(parts.first?.lowercased() ?? "", at: \.isWhitespace)
    let given = name == "linear-gradient" ? try linearForm(words) : try radialForm(words)
    let standard =
      name == "linear-gradient"
      ? Gradient.Form.linear(.degrees(180))
      : .radial(Gradient.Radial())
    let stops = try stops(parts.dropFirst(given == nil ? 0 : 1))
    guard (2...256).contains(stops.count) else {
      throw Problem(
        "a gradient needs 2 to 256 colours", fix: "Write it like linear-gradient(90deg, red, blue)."
      )
    }
    return .gradient(Gradient(given ?? standard, stops: stops))
  }

  /// Nil for `text` and `currentColor`, which stand for the text's own paint.
  static func paintOrOwn(_ text: String) throws -> Paint? {
    ["text", "currentcolor"].contains(text.folded) ? nil : try paint(text)
  }

  private static let sides = [
    "left": Point(x: -1, y: 0), "right": Point(x: 1, y: 0), "top": Point(x: 0, y: -1),
    "bottom": Point(x: 0, y: 1),
  ]

  /// Nil if the words are a colour stop.
  private static func linearForm(_ words: [String]) throws -> Gradient.Form? {
    guard let first = words.first else { return nil }
    for (unit, degrees) in [("deg", 1), ("turn", 360), ("rad", 180 / Double.pi)]
    where first.hasSuffix(unit) {
      if let value = Double(decimal: first.dropLast(unit.count)) {
        return .linear(.degrees(value.remainder(dividingBy: 360 / degrees) * degrees))
      }
    }
    guard first == "to" else { return nil }
    let pulls = words.dropFirst().compactMap { sides[$0] }
    let (x, y) = (pulls.reduce(0) { $0 + $1.x }, pulls.reduce(0) { $0 + $1.y })
    guard pulls.count == words.count - 1, max(abs(x), abs(y)) == 1 else {
      throw wrong(
        words.joined(separator: " "), is: "a direction",
        "Write one such as 90deg, to right or to top left.")
    }
    return x != 0 && y != 0 ? .diagonal(x: x, y: y) : .linear(.degrees(y > 0 ? 180 : 90 * x))
  }

  private static func radialForm(_ words: [String]) throws -> Gradient.Form? {
    guard let first = words.first, ["circle", "ellipse", "at"].contains(first) else { return nil }
    var center = Point(x: 0.5, y: 0.5)
    let place = words.dropFirst(first == "at" ? 0 : 1)
    for (index, word) in place.dropFirst().enumerated() where word != "center" {
      if let side = sides[word] {
        center = Point(x: center.x + side.x / 2, y: center.y + side.y / 2)
      } else if index == 0 {
        center.x = try percentage(word)
      } else {
        center.y = try percentage(word)
      }
    }
    guard place.isEmpty || place.first == "at" else {
      throw wrong(
        words.joined(separator: " "), is: "a radial gradient's shape",
        "Write one such as circle or ellipse at 30% 40%."
      )
    }
    var radial = Gradient.Radial()
    radial.isCircle = first == "circle"
    radial.x.fraction = center.x
    radial.y.fraction = center.y
    return .radial(radial)
  }

  private static func percentage(_ text: String) throws -> Double {
    guard text.hasSuffix("%") || text == "0",
      let value = Double(decimal: text.prefix { $0 != "%" }), abs(value) <= 1e4
    else {
      throw wrong(text, is: "a place in a gradient", "Write a percentage, such as 40%.")
    }
    return value / 100
  }

  /// Stops without a position are spread evenly, and none lies before the one before it.
  private static func stops(_ parts: ArraySlice<String>) throws -> [Gradient.Stop] {
    let given: [(color: Color, position: Double?)] = try parts.flatMap { part in
      let words = fields(part, at: \.isWhitespace)
      let color = try color(words.first ?? part)
      return words.count <= 1
        ? [(color, nil)] : try words.dropFirst().map { (color, Optional(try percentage($0))) }
    }
    var stops: [Gradient.Stop] = []
    for (index, stop) in given.enumerated() {
      let before = stops.last?.position
      let next = given[index...].firstIndex { $0.position != nil } ?? given.count - 1
      let spread =
        before.map { mix($0, given[next].position ?? 1, 1 / Double(next - index + 1)) } ?? 0
      stops.append(
        Gradient.Stop(stop.color, at: max(stop.position ?? spread, before ?? -.infinity)))
    }
    return stops
  }

  /// `X Y [BLUR] [COLOUR]`, several with commas between them, or `none`.
  static func shadows(_ text: String, canvas: PixelRect?) throws -> [Look.Shadow] {
    try fields(text) { $0 == "," }.filter { $0.folded != "none" }.map { one in
      let words = fields(one, at: \.isWhitespace)
      let lengths = words.filter { $0.first.map("0123456789+-.".contains) == true }
      let colors = words.filter { !lengths.contains($0) }
      guard (2...3).contains(lengths.count), colors.count <= 1 else {
        throw wrong(one, is: "a shadow", "Write X Y BLUR COLOUR in quotes, such as '0 4 12 #0008'.")
      }
      return Look.Shadow(
        x: try length(lengths[0], percentOf: canvas?.rect.width, mayBeNegative: true),
        y: try length(lengths[1], percentOf: canvas?.rect.height, mayBeNegative: true),
        blur: lengths.count == 3 ? try blurRadius(lengths[2], canvas: canvas) : .zero,
        paint: try paintOrOwn(colors.first ?? "#00000099"))
    }
  }

  static func blurRadius(_ text: String, canvas: PixelRect?) throws -> Length {
    let radius = try length(text, percentOf: canvas?.shorterSide)
    guard radius.pixels <= Limits.blur else {
      throw Limits.exceeded("the radius is \(radius.pixels.text()) px", limit: "1,000 px")
    }
    return radius
  }
}

extension PixelRect {
  package var shorterSide: Double { Double(min(width, height)) }
}
