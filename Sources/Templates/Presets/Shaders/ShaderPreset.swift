import Assets
import Document
import Raster
import Support
import Syntax

/// A shader's file, read as far as its parameters. Its formulas are compiled once those have their
/// values.
package struct ShaderPreset: ShaderRecipe, Parameterized {
  package static let version = 1
  static let keys = [
    "$schema", "version", "description", "kind", "duration", "params", "let", "color", "x", "y",
    "reach",
  ]

  package let name: String
  package let path: String?
  package let kind: ShaderKind
  package let description: String
  package let parameters: [PresetParameter]
  private let fields: [String: JSON]
  private let place: Place?
  private let shaders = Memo<PresetBinding, Shader>(capacity: 64)

  package init(_ file: PresetLibrary.File) throws {
    let json = try JSON(parsing: file.source, as: "shader", version: Self.version)
    try self.init(json, name: file.name, path: file.path)
  }

  /// One that stands in a scene, an effect or a transition. It needs no version.
  init(inPlace json: JSON, name: String = "in-place") throws {
    try json.requireVersion(Self.version)
    try self.init(json, name: name, path: nil)
  }

  private init(_ json: JSON, name: String, path: String?) throws {
    let fields = try json.fields(Self.keys)
    guard let kindName = try fields["kind"]?.setting() else {
      throw Problem(
        #"a shader needs a "kind""#, fix: #"Add "paint", "color" or "distortion"."#, at: json.place)
    }
    kind = try kindName.use { try ShaderKind(named: $0, what: "kind") }
    try Self.checkKeys(fields, of: kind, at: json.place)
    let members = try fields["params"]?.members() ?? []
    self.fields = fields
    self.name = name
    self.path = path
    place = json.place
    description = try fields["description"]?.setting().text ?? ""
    parameters = try members.map { try PresetParameter($0, besides: ShaderCompiler.variableNames) }
  }

  private static func checkKeys(_ fields: [String: JSON], of kind: ShaderKind, at place: Place?)
    throws
  {
    let needed = kind == .distortion ? ["reach"] : ["color"]
    let allowed: [ShaderKind: [String]] = [
      .paint: needed, .color: needed + ["reach"], .distortion: needed + ["x", "y"],
    ]
    for key in ["color", "x", "y", "reach"] {
      if needed.contains(key), fields[key] == nil {
        throw Problem(
          "a shader of the kind \(kind.rawValue.quoted) needs \(key.quoted)",
          fix: "Start from a copy: 'textfx shaders' lists some.", at: place)
      }
      if let idle = fields[key], allowed[kind]?.contains(key) != true {
        throw Problem(
          "a shader of the kind \(kind.rawValue.quoted) has no \(key.quoted)",
          fix: "Remove it, or change the kind.", at: idle.place)
      }
    }
  }

  package var parameterNames: [String] { parameters.map(\.name) }

  package func shader(arguments: [String: Located<String>] = [:], canvas: PixelRect?) throws
    -> Shader
  {
    try shaders.value(for: PresetBinding(arguments: arguments, canvas: canvas)) {
      let formulas = try FormulaReader(self, arguments: arguments, canvas: canvas)
      let asked = parameterNames.contains("duration") ? nil : arguments["duration"]
      return try shader(with: formulas, duration: asked?.read(.effectLength))
    }
  }

  func shader(with formulas: FormulaReader, duration: Double? = nil) throws -> Shader {
    var compiler = try ShaderCompiler(
      for: kind == .paint ? .paint : .layer, formulas: formulas, lets: fields["let"])
    let reach = try compiler.reach(fields["reach"])
    let color =
      try fields["color"].map { try compiler.color($0) } ?? distorted(by: &compiler, within: reach)
    var label = Shader.Label(name: name)
    label.path = path
    label.place = fields["reach"]?.place ?? place
    label.duration = try duration ?? formulas.constant(fields["duration"], in: 0.001...1e6) ?? 1
    label.colors = compiler.colors.uniqued()
    return try Shader(label, color: color, reach: reach).withinLimits(at: place)
  }

  /// Where a formula gives no number, the pixel stays.
  private func distorted(by compiler: inout ShaderCompiler, within reach: ShaderTerm) throws
    -> ShaderColor
  {
    let graph = compiler.graph
    func source(_ input: ShaderGraph.Input) throws -> ShaderTerm {
      let own = graph.input(input)
      guard let wanted = try fields[input.rawValue].map({ try compiler.number($0) }) else {
        return own
      }
      let held = wanted.applying(.clamp, own - reach, own + reach)
      return wanted.applying(.equal, wanted).applying(.if, held, own)
    }
    return graph.sample(x: try source(.x), y: try source(.y))
  }
}

extension ShaderCompiler {
  mutating func reach(_ json: JSON?) throws -> ShaderTerm {
    guard let json else { return graph.constant(0) }
    let reach = try number(json)
    guard reach.inputs.allSatisfy(\.isOfFrame) else {
      throw Problem(
        "the reach differs from pixel to pixel", fix: "Give the most that it can be.",
        at: json.place)
    }
    return reach.applying(.abs)
  }
}

extension Shader {
  func withinLimits(at place: Place?) throws -> Shader {
    guard sampleCount <= Self.mostSamples else {
      throw Limits.exceeded(
        "the shader takes \(sampleCount.grouped) samples", limit: "\(Self.mostSamples)", at: place)
    }
    guard operationCount <= Self.mostOperations else {
      throw Limits.exceeded(
        "the shader takes \(operationCount.grouped) operations", limit: Self.mostOperations.grouped,
        fix: "Use less noise, or fewer octaves.", at: place)
    }
    return self
  }
}
