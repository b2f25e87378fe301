import Document
import Motion
import Raster
import Support
import Syntax
import Values

/// Reads a preset's formulas, words and colours, with its parameters filled in.
struct FormulaReader {
  let canvas: PixelRect?
  /// The parameters that are numbers before the text is known.
  private var constants: [String: Expression] = [:]
  /// All that a formula may name.
  private var names = Variable.expressions
  /// The parameters that are colours or words.
  private var words: [String: Setting] = [:]

  /// What each parameter is set to, as it was written.
  private(set) var arguments: [String: Setting] = [:]
  private(set) var numberParameters: [String: Expression] = [:]
  /// In the order of the preset.
  private(set) var colorParameters: [ColorParameter] = []

  /// A parameter that is a colour.
  struct ColorParameter {
    let name: String
    let setting: Setting
  }

  init(canvas: PixelRect?) { self.canvas = canvas }

  init(
    _ preset: some Parameterized, arguments: [String: Located<String>], canvas: PixelRect?
  ) throws {
    self.canvas = canvas
    for parameter in preset.parameters {
      try bind(parameter, of: preset, to: arguments[parameter.name] ?? parameter.standard.setting())
    }
  }

  /// With the defaults of a preset that stands inside this one's.
  func adding(_ inner: some Parameterized) throws -> FormulaReader {
    var both = self
    for parameter in inner.parameters where arguments[parameter.name] == nil {
      try both.bind(parameter, of: inner, to: parameter.standard.setting())
    }
    return both
  }

  private mutating func bind(
    _ parameter: PresetParameter, of preset: some Parameterized, to setting: Setting
  ) throws {
    func bindNumber(_ number: Double) throws {
      guard parameter.range.contains(number) else {
        throw Problem(
          "\(preset.name)'s \(parameter.name) cannot be \(number.text())",
          fix: "Use \(Self.words(for: parameter.range)).", at: setting.place)
      }
      constants[parameter.name] = Expression(constant: number)
      numberParameters[parameter.name] = Expression(constant: number)
    }

    switch parameter.kind {
    case .number: try bindNumber(setting.read(.number))
    case .time: try bindNumber(setting.read(.time))
    case .boolean: try bindNumber(setting.read(.toggle) ? 1 : 0)
    case .length:
      let dimension = try setting.read(.signedLength)
      let length = try locating(at: setting.place) { try dimension.length(on: canvas) }
      numberParameters[parameter.name] = Formula(length).expression
    case .color:
      if Self.functionOfFormulas(setting.text) == nil { _ = try setting.read(.paintOrOwn) }
      words[parameter.name] = setting
      colorParameters.append(ColorParameter(name: parameter.name, setting: setting))
    case .text:
      words[parameter.name] = setting
    }
    arguments[parameter.name] = setting
    if let number = numberParameters[parameter.name] { names[parameter.name] = number }
  }

  static func words(for range: ClosedRange<Double>) -> String {
    var bounds: [String] = []
    if range.lowerBound.isFinite { bounds.append("at least \(range.lowerBound.text())") }
    if range.upperBound.isFinite { bounds.append("at most \(range.upperBound.text())") }
    return bounds.listed(with: "and")
  }

  // MARK: Words

  /// A word, which may be given as the name of a parameter.
  func word(_ json: JSON) throws -> Setting {
    try json.text.flatMap { words[$0] } ?? json.setting()
  }

  func choice<Choice: RawRepresentable<String> & CaseIterable>(
    _ json: JSON?, _ what: String
  ) throws -> Choice? {
    try json.map(word)?.use { try Choice(named: $0, what: what) }
  }

  func easing(_ json: JSON?) throws -> Easing? { try json.map(word)?.read(.easing) }

  // MARK: Numbers

  /// A number that may depend on parameters, but not on the text or the time.
  func constant(_ json: JSON?, in range: ClosedRange<Double> = 0...1e6) throws -> Double? {
    guard let json else { return nil }
    let value = try expression(json, names: constants, percentOf: 1).evaluate([])
    guard range.contains(value) else {
      let fix = "Use \(range.lowerBound.text()) to \(range.upperBound.text())."
      throw Problem("this is \(value.text())", fix: fix, at: json.place)
    }
    return value
  }

  func flag(_ json: JSON?) throws -> Bool { (try constant(json, in: 0...1) ?? 0) != 0 }

  /// `whole` is what 100% stands for, if that is known.
  func formula(_ json: JSON, percentOf whole: Double? = 1) throws -> Formula {
    Formula(try expression(json, names: names, percentOf: whole), at: json.place)
  }

  private func expression(
    _ json: JSON, names: [String: Expression], percentOf whole: Double?
  ) throws -> Expression {
    if case .number(let number) = json.value { return Expression(constant: number) }
    let setting = try json.setting()
    let isShare = setting.text.trimmed.hasSuffix("%") || Dimension(setting.text)?.isRelative == true
    guard isShare else {
      return try Expression(parsing: setting.text, names: names, at: json.place?.advanced(by: 1))
    }
    let share = try setting.read(.signedLength)
    return try locating(at: setting.place) {
      Expression(constant: try share.length(percentOf: whole, canvas: canvas).pixels)
    }
  }

  // MARK: Colours

  /// Any colour that a flag takes, or `hsl()` or `oklch()` of formulas.
  func color(_ json: JSON) throws -> ColorFormula {
    let setting = try word(json)
    if let function = Self.functionOfFormulas(setting.text) {
      let formulas = try components(of: function, written: setting.text, at: json.place)
      return function.space == .hsl ? .hsl(formulas) : .oklch(formulas)
    }
    switch try setting.read(.paintOrOwn) {
    case nil: return .text
    case .color(let color): return .constant(color)
    case .gradient, .shader:
      throw Problem(
        "an effect cannot tint with a gradient or a shader",
        fix: "Use one colour, or give the gradient to --color.", at: setting.place)
    }
  }

  /// Formulas stand between commas, since they may hold spaces. Their saturation and lightness run
  /// from 0 to 1, so `hsl(16, 100, 56)` can only be CSS.
  private static func functionOfFormulas(_ text: String) -> ColorFunction? {
    guard let function = ColorFunction(text), function.space != .rgb,
      function.componentsBetweenCommas.count > 1
    else { return nil }
    let isCSS = function.hasWholeNumberShares && (try? Grammar.color.read(text)) != nil
    return isCSS ? nil : function
  }

  private func components(
    of function: ColorFunction, written text: String, at place: Place?
  ) throws -> [Formula] {
    let parts = function.componentsBetweenCommas
    guard (3...4).contains(parts.count) else {
      throw Problem("\(function.space) takes 3 or 4 values, with commas between them", at: place)
    }
    guard !function.hasWholeNumberShares else {
      throw Problem(
        "saturation and lightness run from 0 to 1 here", fix: "Write 0.5 or 50%.", at: place)
    }
    return try parts.map { part in
      var json = JSON.string(part)
      let offset = Array(text.utf8).firstRange(of: part.utf8)?.lowerBound ?? 0
      json.place = place?.advanced(by: offset)
      return try formula(json)
    }
  }
}

extension ColorFunction {
  /// Whether a saturation or a lightness is a bare number above 1.
  fileprivate var hasWholeNumberShares: Bool {
    space == .hsl && componentsBetweenCommas.dropFirst().contains { (Double(decimal: $0) ?? 0) > 1 }
  }
}
