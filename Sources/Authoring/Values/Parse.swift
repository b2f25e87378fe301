import Motion
import Raster
import Support
import Typesetting

/// Reads the values that options share. Problems get their place from the caller.
package enum Parse {
  static func wrong(_ text: String, is what: String, _ fix: String) -> Problem {
    Problem("\(text.quoted) is not \(what)", fix: fix)
  }

  static func boolean(_ text: String) throws -> Bool {
    if ["true", "yes", "on", "1"].contains(text.folded) { return true }
    if ["false", "no", "off", "0"].contains(text.folded) { return false }
    throw wrong(text, is: "true or false", "Write true or false.")
  }

  static func number(_ text: String) throws -> Double {
    guard let value = Double(decimal: text.trimmed) else {
      throw wrong(text, is: "a number", "Write one such as 2 or 0.5.")
    }
    return value
  }

  package static func integer(in range: ClosedRange<Int>) -> (String) throws -> Int {
    { text in
      guard let value = Int(text.trimmed), range.contains(value) else {
        throw wrong(
          text, is: "a whole number in range",
          "Use \(range.lowerBound) to \(range.upperBound.grouped).")
      }
      return value
    }
  }

  /// `2`, `2s`, `400ms`, `1:30` or `1:02:03`.
  static func time(_ text: String) throws -> Fraction {
    let plain = text.trimmed.lowercased()
    let isMilliseconds = plain.hasSuffix("ms")
    let fields = plain.dropLast(isMilliseconds ? 2 : plain.hasSuffix("s") ? 1 : 0).split(
      separator: ":", omittingEmptySubsequences: false)
    let larger = fields.dropLast().compactMap { UInt16($0) }
    guard let last = fields.last.flatMap({ Fraction(decimal: $0.trimmed) }),
      larger.count == fields.count - 1,
      larger.count <= 2,
      larger.isEmpty || (last.value < 60 && !isMilliseconds)
    else {
      throw wrong(text, is: "a time", "Write seconds from 0, such as 2, 2.5s, 400ms or 1:30.")
    }
    let seconds = larger.reduce(0) { ($0 + Int($1)) * 60 }
    return Fraction(
      last.numerator + seconds * last.denominator,
      over: last.denominator * (isMilliseconds ? 1000 : 1))
  }

  /// A time that may have a minus sign.
  package static func signedTime(_ text: String) throws -> Double {
    text.trimmed.hasPrefix("-")
      ? -(try time(String(text.trimmed.dropFirst())).value) : try time(text).value
  }

  /// `150000`, `150KB`, `1.5MB` or `1MiB`.
  static func bytes(_ text: String) throws -> Int {
    let plain = text.trimmed.lowercased()
    let number = plain.prefix { !$0.isLetter }
    let units: [Substring: Double] = [
      "": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9, "kib": 0x1p10,
      "mib": 0x1p20,
      "gib": 0x1p30,
    ]
    guard let value = Double(decimal: number.trimmed),
      let unit = units[plain.dropFirst(number.count)],
      (1...1e15).contains(value * unit)
    else {
      throw wrong(text, is: "a size in bytes", "Write one such as 150KB or 1.5MB.")
    }
    return Int((value * unit).rounded())
  }

  /// A length that no font size bears on.
  static func pixels(_ text: String, percentOf whole: Double?, mayBeNegative: Bool = false) throws
    -> Double
  {
    let length = try length(text, percentOf: whole, mayBeNegative: mayBeNegative)
    guard length.ems == 0 else {
      throw Problem("there is no font size here for em to refer to", fix: "Give it in px or %.")
    }
    return length.pixels
  }

  package static func frameRate(_ text: String) throws -> Fraction {
    let parts = text.trimmed.split(separator: "/", omittingEmptySubsequences: false).map {
      Int32($0) ?? 0
    }
    let broadcast = [
      "23.976": 24, "23.98": 24, "29.97": 30, "47.952": 48, "59.94": 60, "119.88": 120,
    ][text.trimmed]
    let exact =
      parts.count == 2 && parts[1] > 0
      ? Fraction(Int(parts[0]), over: Int(parts[1])) : Fraction(decimal: text.trimmed)
    guard let rate = broadcast.map({ Fraction($0 * 1000, over: 1001) }) ?? exact,
      rate.value >= 0.01,
      rate.denominator <= 1_000_000
    else {
      throw wrong(text, is: "a frame rate", "Write one from 0.01, such as 30, 29.97 or 30000/1001.")
    }
    guard rate <= Fraction(Limits.frameRate) else {
      throw Limits.exceeded("the frame rate is \(rate.value.text())", limit: "\(Limits.frameRate)")
    }
    return rate
  }

  /// `12`, `12px`, `0.2em`, or `5%` of `whole`, which is nil while the canvas has no size yet.
  static func length(_ text: String, percentOf whole: Double?, mayBeNegative: Bool = false) throws
    -> Length
  {
    let plain = text.trimmed.lowercased()
    let unit = ["px", "em", "%"].first(where: plain.hasSuffix) ?? ""
    guard let value = Double(decimal: plain.dropLast(unit.count).trimmed) else {
      throw wrong(text, is: "a length", "Write one such as 12, 12px, 0.2em or 5%.")
    }
    guard value >= 0 || mayBeNegative else {
      throw Problem("\(text.quoted) is negative", fix: "Use 0 or more.")
    }
    guard abs(value) <= 1e6 else {
      throw Limits.exceeded("\(text.quoted) is too long a length", limit: "1,000,000")
    }
    guard unit == "%" else { return unit == "em" ? Length(ems: value) : Length(pixels: value) }
    guard let whole else {
      throw Problem(
        "a percentage needs a canvas of fixed size", fix: "Use px or em with --size auto.")
    }
    return Length(pixels: value / 100 * whole)
  }

  static let sizeNames = sizes.keys.sorted() + ["auto"]
  private static let sizes = [
    "720p": "1280x720", "1080p": "1920x1080", "4k": "3840x2160", "square": "1080x1080",
    "portrait": "1080x1350",
    "story": "1080x1920",
  ]

  /// Nil for `auto`.
  static func canvas(_ text: String) throws -> PixelRect? {
    let plain = text.trimmed.lowercased()
    if plain == "auto" { return nil }
    let fields = (sizes[plain] ?? plain).split(omittingEmptySubsequences: false) {
      $0 == "x" || $0 == "×"
    }
    let sides = fields.compactMap { Int($0.trimmed) }
    guard fields.count == 2, sides.count == 2, sides[0] > 0, sides[1] > 0 else {
      throw Problem.unknown(
        "size", text, among: sizeNames,
        otherwise: "Write WIDTHxHEIGHT, \(sizeNames.listed(with: "or")).")
    }
    let canvas = PixelRect(maxX: sides[0], maxY: sides[1])
    try Limits.check(canvas: canvas)
    return canvas
  }

  static let weights: [(String, Double)] = [
    ("thin", 100), ("extra-light", 200), ("light", 300), ("regular", 400), ("normal", 400),
    ("medium", 500),
    ("semi-bold", 600),
    ("bold", 700), ("extra-bold", 800), ("black", 900), ("heavy", 900),
  ]
  static let widths: [(String, Double)] = [
    ("ultra-condensed", 50), ("extra-condensed", 62.5), ("condensed", 75), ("semi-condensed", 87.5),
    ("normal", 100),
    ("semi-expanded", 112.5), ("expanded", 125), ("extra-expanded", 150), ("ultra-expanded", 200),
  ]

  static func weight(_ text: String) throws -> Double {
    try named(text, "weight", weights, range: 1...1000)
  }
  static func width(_ text: String) throws -> Double {
    try named(text.replacing("%", with: ""), "width", widths, range: 1...1000)
  }

  private static func named(
    _ text: String, _ what: String, _ table: [(String, Double)], range: ClosedRange<Double>
  )
    throws -> Double
  {
    if let value = Double(decimal: text.trimmed)
      ?? table.first(where: { $0.0.folded == text.folded })?.1,
      range.contains(value)
    {
      return value
    }
    let advice =
      "Use \(range.lowerBound.text()) to \(range.upperBound.text()), \(table.map(\.0).listed(with: "or"))."
    throw Problem.unknown(what, text, among: table.map(\.0), otherwise: advice)
  }

  /// `NAME=VALUE`, where the value may hold further equals signs.
  static func assignment(_ text: String, like example: String) throws -> (
    name: String, value: String
  ) {
    let scalars = text.unicodeScalars
    guard let equals = scalars.firstIndex(of: "="), equals != scalars.startIndex else {
      throw wrong(text, is: "NAME=VALUE", "Write it like \(example).")
    }
    return (String(scalars[..<equals]).trimmed, String(scalars[equals...].dropFirst()))
  }

  static func axis(_ text: String) throws -> (tag: FontTag, value: Double) {
    let (name, value) = try assignment(text, like: "wght=650")
    return (try FontTag(parsing: name), try number(value))
  }

  static func feature(_ text: String) throws -> FontFeature {
    if text.contains("=") {
      let (name, value) = try assignment(text, like: "salt=2")
      return FontFeature(try FontTag(parsing: name), value: UInt32(try integer(in: 0...255)(value)))
    }
    return FontFeature(
      try FontTag(parsing: String(text.drop { $0 == "-" || $0 == "+" })),
      value: text.hasPrefix("-") ? 0 : 1)
  }

  /// Splits at separators that are outside parentheses, and drops empty pieces.
  static func fields(_ text: some StringProtocol, at isSeparator: (Character) -> Bool) -> [String] {
    var depth = 0
    return text.split { character in
      depth += character == "(" ? 1 : character == ")" ? -1 : 0
      return depth == 0 && isSeparator(character)
    }.map(\.trimmed).filter { !$0.isEmpty }
  }

  /// The name and the inside of `name(inside)`.
  static func call(_ text: String) -> (name: String, inside: Substring)? {
    let plain = text.trimmed
    guard let open = plain.firstIndex(of: "("), plain.last == ")" else { return nil }
    return (plain[..<open].trimmed.lowercased(), plain[open...].dropFirst().dropLast())
  }
}
