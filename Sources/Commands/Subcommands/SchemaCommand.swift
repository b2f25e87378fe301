import Authoring
import Support

extension Command {
  private static var schemas: [(name: String, json: () -> JSON)] {
    [
      ("effect", { EffectSchema.json }), ("scene", { SceneSchema.json }),
      ("style", { EffectSchema.captionStyle }),
    ]
  }

  static let schema = Command(
    name: "schema", argument: schemas.map(\.name).joined(separator: "|"),
    summary: "Prints the JSON Schema of a file format.", options: [],
    examples: ["textfx schema scene"]
  ) { invocation, _ in
    guard let name = invocation.argument else {
      throw Problem("which schema?", fix: "Add \(schemas.map(\.name).listed(with: "or")).")
    }
    guard let schema = schemas.first(where: { $0.name == name }) else {
      throw Problem.unknown("schema", name, among: schemas.map(\.name))
    }
    try Console.print(schema.json().written())
  }
}
