import Document
import Raster
import Support
import Values

/// Finds the shaders that a layer or a background names, and hands each its parameters.
struct ShaderChooser {
  private static let mostOnLayer = 8

  let context: ComposerContext
  /// Those of the layer. The clip's own come after them.
  var parameters: [Located<Assignment>] = []

  /// Those that the finished layer goes through.
  func shaders(named names: [Located<PresetName>]) throws -> [Shader] {
    guard names.count <= Self.mostOnLayer else {
      throw Limits.exceeded(
        "the layer has \(names.count.grouped) shaders", limit: "\(Self.mostOnLayer)",
        at: names.last?.place)
    }
    return try names.filter { !$0.value.isNone }.map { name in
      let recipe = try name.use(context.resources.shader)
      guard recipe.kind != .paint else {
        throw Problem(
          "\(recipe.name.quoted) is a paint",
          fix: "Give it as a colour or a background: \("shader(\(name.value.text))".quoted).",
          at: name.place)
      }
      return try locating(at: name.place) { try shader(of: recipe, arguments: [:]) }
    }
  }

  /// The paint with its shader, if it names one.
  func found(_ paint: Paint, at place: Place?) throws -> Paint {
    guard case .shader(let written) = paint, written.shader == nil else { return paint }
    return try locating(at: place) {
      let recipe = try context.resources.shader(PresetName(written.name))
      guard recipe.kind == .paint else {
        throw Problem(
          "\(recipe.name.quoted) changes a layer, and is no paint",
          remedy: .addSetting(LayerKeys.keys.shader.name, value: written.name))
      }
      let known = (recipe.parameterNames + ["duration"]).uniqued()
      if let stray = written.arguments.keys.sorted().first(where: { !known.contains($0) }) {
        throw Problem.unknown("parameter", stray, among: known)
      }
      let arguments = written.arguments.mapValues { Located($0, at: place) }
      let shader = try shader(of: recipe, arguments: arguments)
      return .shader(ShaderPaint(name: written.name, arguments: written.arguments, shader: shader))
    }
  }

  func found(_ backdrop: Located<Backdrop>) throws -> Located<Backdrop> {
    guard case .paint(let paint) = backdrop.value else { return backdrop }
    return Located(.paint(try found(paint, at: backdrop.place)), at: backdrop.place)
  }

  private func shader(of recipe: any ShaderRecipe, arguments own: [String: Located<String>]) throws
    -> Shader
  {
    var arguments = own
    for parameter in parameters + context.shaderParameters {
      let offer = ParameterOffer(parameter)
      guard offer.reaches(recipe.name) else { continue }
      // A bare `duration` is meant for the effects.
      let known = recipe.parameterNames + (offer.presetName == nil ? [] : ["duration"])
      guard known.contains(offer.name) else {
        let problem = Problem.unknown("parameter", offer.name, among: known, at: parameter.place)
        context.resources.usage.noteNoUse(of: offer.subject, problem.asError)
        continue
      }
      arguments[offer.name] = offer.argument
      context.resources.usage.noteUse(of: offer.subject)
    }
    let shader = try recipe.shader(arguments: arguments, canvas: context.canvas.size)
    context.resources.note(shader, setsLength: true)
    return shader
  }
}

/// One `NAME=VALUE` or `preset.NAME=VALUE`, on its way to the effects and shaders that take it.
struct ParameterOffer {
  let name: String
  /// Nil if it is for any preset.
  let presetName: String?
  let argument: Located<String>
  /// What `Usage` knows it by.
  let subject: String

  init(_ parameter: Located<Assignment>) {
    let key = parameter.value.name
    let dot = key.lastIndex(of: ".")
    name = dot.map { String(key[$0...].dropFirst()) } ?? key
    presetName = dot.map { String(key[..<$0]) }
    subject = "param \(key)=\(parameter.value.value)"
    var place = parameter.place
    if case .named(let flag) = place { place = .named("\(flag) \(key.printable)") }
    argument = Located(parameter.value.value, at: place)
  }

  func reaches(_ preset: String) -> Bool { presetName.map { $0.folded == preset.folded } ?? true }
}
