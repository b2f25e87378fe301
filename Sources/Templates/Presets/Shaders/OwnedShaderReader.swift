import Assets
import Document
import Raster
import Support
import Syntax

/// Reads the shaders and the particles of an effect or a transition, which share its parameters.
struct OwnedShaderReader {
  static let particleKeys = [
    "count", "shape", "reach", "let", "x", "y", "size", "scale-y", "rotation", "opacity", "color",
  ]

  let ownerName: String
  /// Nil if the owner has no file.
  let ownerPath: String?
  let formulas: FormulaReader

  /// A name, a path or an object.
  func shader(_ json: JSON) throws -> Shader {
    let preset = try preset(json)
    guard preset.kind != .paint else {
      throw Problem(
        "\(preset.name.quoted) is a paint",
        fix: #"Use a shader of the kind "color" or "distortion"."#, at: json.place)
    }
    guard json.text != nil else { return try preset.shader(with: formulas.adding(preset)) }
    let arguments = formulas.arguments.filter { preset.parameterNames.contains($0.key) }
    return try preset.shader(arguments: arguments, canvas: formulas.canvas)
  }

  private func preset(_ json: JSON) throws -> ShaderPreset {
    guard let name = json.text else { return try ShaderPreset(inPlace: json, name: ownerName) }
    let folder = ownerPath?.folder ?? "."
    let nameOrPath = PresetLibrary.isPath(name) ? folder.appending(path: name) : name
    return try locating(at: json.place) {
      try ShaderPreset(PresetLibrary(.shaders).file(nameOrPath))
    }
  }

  func particles(_ json: JSON) throws -> Animator.Particles {
    let fields = try json.fields(Self.particleKeys)
    var compiler = try ShaderCompiler(for: .particles, formulas: formulas, lets: fields["let"])
    let graph = compiler.graph
    func number(_ key: String, otherwise rest: ShaderTerm) throws -> ShaderTerm {
      try fields[key].map { try compiler.number($0) } ?? rest
    }
    let size = try number("size", otherwise: graph.input(.em) * 0.04)
    let others = [
      graph.input(.x) + (try number("x", otherwise: graph.constant(0))),
      graph.input(.y) + (try number("y", otherwise: graph.constant(0))),
      size,
      size * (try number("scale-y", otherwise: graph.constant(1))),
      try number("rotation", otherwise: graph.constant(0)),
    ]
    let color =
      try fields["color"].map { try compiler.color($0) } ?? ShaderColor(rgb: graph.own.straight)
    let faded = color.faded(by: try number("opacity", otherwise: graph.constant(1)))
    let reach = try fields["reach"].map { try compiler.reach($0) } ?? graph.input(.em) * 2
    var label = Shader.Label(name: ownerName)
    label.place = fields["reach"]?.place ?? json.place
    let shader = Shader(label, color: faded, others: others, reach: reach)
    let count = try formulas.constant(fields["count"], in: 0...Double(ParticleField.mostParticles))
    return Animator.Particles(
      try shader.withinLimits(at: json.place),
      shape: try formulas.choice(fields["shape"], "shape") ?? .dot, count: Int(count ?? 500))
  }
}
