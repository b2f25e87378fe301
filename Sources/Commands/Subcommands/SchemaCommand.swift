import Support
import Syntax
import Templates

extension Command {
  static let schema = Command(
    name: "schema",
    argument: FileFormat.names.joined(separator: "|"),
    summary: "Prints the JSON Schema of a file format.",
    options: [],
    examples: ["textfx schema scene"],
    run: { invocation, _ in try printSchema(named: invocation.argument) })
}

private func printSchema(named name: String?) throws {
  guard let name else {
    throw Problem("which schema?", fix: "Add \(FileFormat.names.listed(with: "or")).")
  }
  guard let format = FileFormat(rawValue: name) else {
    throw Problem.unknown("schema", name, among: FileFormat.names)
  }
  try Console.print(format.schema.written())
}

/// The formats that have a schema.
private enum FileFormat: String, CaseIterable {
  case effect, scene, component, brand, style, transition, shader, channel

  var schema: JSON {
    switch self {
    case .effect: EffectSchema.json
    case .scene: SceneSchema.json
    case .component: SceneSchema.component
    case .brand: WrittenBrand.schema
    case .style: EffectSchema.captionStyle
    case .transition: EffectSchema.transition
    case .shader: EffectSchema.shader
    case .channel: Channel.schema
    }
  }
}
