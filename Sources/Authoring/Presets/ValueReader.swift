import Effects
import Motion
import Raster
import Rendering
import Support

/// Reads a preset's formulas, colours and tracks, with its parameters filled in.
struct ValueReader {
  static let tweenKeys = ["from", "to", "keyframes", "easing", "start", "end"] + states
  private static let states = ["upcoming", "active", "spoken"]
  static let keyframeKeys = ["at", "value", "easing"]

  let canvas: PixelRect?
  private let followsSpeech: Bool

  /// The parameters that are numbers before the text is known.
  private var constants: [String: Expression] = [:]
  private var names = Variable.expressions
  /// The parameters that are colours or words.
  private var words: [String: Setting] = [:]

  init(_ preset: Preset, arguments: [String: Setting], canvas: PixelRect?) throws {
    (self.canvas, followsSpeech) = (canvas, preset.followsSpeech)
    for parameter in preset.parameters {
      let setting = try arguments[parameter.name] ?? parameter.standard.setting()
      let number: Double
      switch parameter.kind {
      case .color, .text:
        if parameter.kind == .color { _ = try setting.read(Parse.paintOrOwn) }
        words[parameter.name] = setting
        continue
      case .length:
        let length = try setting.read {
          try Parse.length($0, percentOf: canvas?.shorterSide, mayBeNegative: true)
        }
        names[parameter.name] = Formula(length).expression
        continue
      case .number: number = try setting.read(Parse.number)
      case .time: number = try setting.read(Parse.time).value
      case .boolean: number = try setting.read(Parse.boolean) ? 1 : 0
      }
      if let range = parameter.range, !range.contains(number) {
        let bounds = [("at least", range.lowerBound), ("at most", range.upperBound)].filter(
          \.1.isFinite
        ).map {
          "\($0) \($1.text())"
        }
        throw Problem(
          "\(preset.name)'s \(parameter.name) cannot be \(number.text())",
          fix: "Use \(bounds.listed(with: "and")).",
          at: setting.place)
      }
      constants[parameter.name] = Expression(constant: number)
      names[parameter.name] = constants[parameter.name]
    }
  }

  /// A word, which may be given as the name of a parameter.
  func word(_ json: JSON) throws -> Setting {
    try json.text.flatMap { words[$0] } ?? json.setting()
  }

  func choice<Choice: RawRepresentable<String> & CaseIterable>(_ json: JSON?, _ what: String) throws
    -> Choice?
  {
    try json.map(word)?.read { try Choice(named: $0, what: what) }
  }

  func easing(_ json: JSON?) throws -> Easing? { try json.map(word)?.read(Easing.init(parsing:)) }

  /// A number that may depend on parameters, but not on the text or the time.
  func constant(_ json: JSON?, in range: ClosedRange<Double> = 0...1e6) throws -> Double? {
    guard let json else { return nil }
    let value = try expression(json, names: constants, percentOf: 1).evaluate([])
    guard range.contains(value) else {
      throw Problem(
        "this is \(value.text())",
        fix: "Use \(range.lowerBound.text()) to \(range.upperBound.text()).", at: json.place)
    }
    return value
  }

  /// `whole` is what 100% stands for, if that is known.
  func formula(_ json: JSON, percentOf whole: Double? = 1) throws -> Formula {
    Formula(try expression(json, names: names, percentOf: whole), at: json.place)
  }

  private func expression(_ json: JSON, names: [String: Expression], percentOf whole: Double?)
    throws -> Expression
  {
    if case .number(let number) = json.value { return Expression(constant: number) }
    let setting = try json.setting()
    guard setting.text.trimmed.hasSuffix("%") else {
      return try Expression(parsing: setting.text, names: names, at: json.place?.advanced(by: 1))
    }
    return Expression(
      constant: try setting.read { try Parse.length($0, percentOf: whole, mayBeNegative: true) }
        .pixels)
  }

  func track(_ json: JSON?, percentOf whole: Double? = 1) throws -> Track<Formula>? {
    try json.map { try track($0) { try formula($0, percentOf: whole) } }
  }

  func colorTrack(_ json: JSON?) throws -> Track<ColorFormula>? {
    try json.map { try track($0, value: color) }
  }

  private func color(_ json: JSON) throws -> ColorFormula {
    let setting = try word(json)
    if let (name, inside) = Parse.call(setting.text), name == "hsl" || name == "oklch",
      !inside.contains("%") || inside.contains(",")
    {
      let parts = Parse.fields(inside) { $0 == "," }
      guard (3...4).contains(parts.count) else {
        throw Problem("\(name) takes 3 or 4 values, with commas between them", at: json.place)
      }
      let formulas = try parts.map { part in
        let offset = Array(setting.text.utf8).firstRange(of: part.utf8)?.lowerBound ?? 0
        return try formula(JSON(value: .string(part), place: json.place?.advanced(by: offset)))
      }
      if name == "hsl", parts.dropFirst().contains(where: { Double(decimal: $0) ?? 0 > 1 }) {
        throw Problem(
          "saturation and lightness run from 0 to 1 here", fix: "Write 0.5 or 50%.", at: json.place)
      }
      return name == "hsl" ? .hsl(formulas) : .oklch(formulas)
    }
    switch try setting.read(Parse.paintOrOwn) {
    case nil: return .text
    case .color(let color): return .constant(color)
    case .gradient:
      throw Problem(
        "an effect cannot tint with a gradient",
        fix: "Use one colour, or give the gradient to --color.",
        at: setting.place)
    }
  }

  private func track<Value>(_ json: JSON, value read: (JSON) throws -> Value) throws -> Track<Value>
  {
    func valueOrRest(_ json: JSON?) throws -> Value? {
      try json.flatMap { $0.text == "rest" ? nil : try read($0) }
    }
    let fields: [String: JSON]
    switch json.value {
    case .array: fields = ["keyframes": json]
    case .object: fields = try json.fields(Self.tweenKeys)
    default: return Track(try read(json))
    }
    let curve = try easing(fields["easing"])
    if let state = Self.states.lazy.compactMap({ fields[$0] }).first {
      guard followsSpeech, fields.keys.allSatisfy((Self.states + ["easing"]).contains) else {
        throw Problem(
          "upcoming, active and spoken are for caption styles, and go with easing alone",
          at: state.place)
      }
      return Track(
        try Self.states.enumerated().map {
          .init(at: Double($0) / 2, try valueOrRest(fields[$1]), easing: curve)
        })
    }
    let start = try constant(fields["start"], in: 0...1) ?? 0
    let end = try constant(fields["end"], in: 0...1) ?? 1
    guard start <= end else {
      throw Problem("the end lies before the start", fix: "Swap them.", at: fields["end"]?.place)
    }
    guard (fields["keyframes"] == nil) != (fields["from"] == nil && fields["to"] == nil) else {
      throw Problem(#"a property needs "from", "to" or both, or else "keyframes""#, at: json.place)
    }
    guard let list = try fields["keyframes"]?.elements() else {
      return Track([
        .init(at: start, try valueOrRest(fields["from"])),
        .init(at: end, try valueOrRest(fields["to"]), easing: curve),
      ])
    }
    guard list.count >= 2 else {
      throw Problem("keyframes need at least two values", at: json.place)
    }
    var earliest = 0.0
    return Track(
      try list.enumerated().map { index, item in
        let key: [String: JSON] =
          if case .object = item.value { try item.fields(Self.keyframeKeys) } else {
            ["value": item]
          }
        let position =
          try constant(key["at"], in: 0...1)
          ?? max(earliest, Double(index) / Double(list.count - 1))
        guard position >= earliest else {
          throw Problem(
            "this keyframe lies before the one before it", fix: "List keyframes in order.",
            at: key["at"]?.place)
        }
        earliest = position
        return .init(
          at: mix(start, end, earliest), try valueOrRest(key["value"]),
          easing: try easing(key["easing"]) ?? curve)
      })
  }
}
