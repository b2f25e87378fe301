import Document

/// The JSON Schema of scenes, for editors. Its keys come from their declarations.
package enum SceneSchema {
  private static let plainValue: JSON = ["type": ["string", "number", "boolean", "null"]]

  package static var json: JSON {
    let layers: JSON = ["type": "array", "items": ["$ref": "#/$defs/layer"]]
    let card = JSON.object(object(Card.options, with: [("layers", layers)]))
    let structure: [(String, JSON)] = [
      ("$schema", ["type": "string"]),
      ("version", ["enum": .array(SceneVersion.allCases.map { .number($0.rawValue) })]),
      ("description", ["type": "string"]),
      ("extends", ["type": ["string", "array"], "items": ["type": "string"]]),
      ("vars", ["type": "object"]),
      ("samples", ["type": "object"]),
      ("styles", table(of: .object(object(SceneReader.styleOptions)))),
      ("layers", layers),
      ("cards", ["type": "array", "items": card]),
    ]

    var members: [(String, JSON)] = [
      ("$schema", "https://json-schema.org/draft/2020-12/schema"),
      ("title", "textfx scene"),
    ]
    members += object(ClipKeys.options, with: structure, required: ["version"])
    members.append(("$defs", ["layer": .object(object(LayerKeys.options))]))
    return .object(members)
  }

  /// The members of the schema of an object that holds `options` and `others`.
  static func object(
    _ options: [Option], with others: [(String, JSON)] = [], required: [String] = []
  ) -> [(String, JSON)] {
    let properties = options.map { ($0.name, property(for: $0)) }
    return [
      ("type", "object"),
      ("properties", .object(others + properties)),
      ("required", .array(required.map(JSON.string))),
      ("additionalProperties", false),
    ]
  }

  private static func property(for option: Option) -> JSON {
    var forms = [plainValue]
    if option.repeats { forms.append(list(for: option)) }
    if option.traits.contains(.object) { forms.append(table(of: plainValue)) }
    return ["description": .string(option.help), "anyOf": .array(forms)]
  }

  private static func list(for option: Option) -> JSON {
    var members: [(String, JSON)] = [("type", "array"), ("items", plainValue)]
    for case .tuple(let count, _) in option.traits {
      members += [("minItems", .number(count)), ("maxItems", .number(count))]
    }
    return .object(members)
  }

  private static func table(of value: JSON) -> JSON {
    ["type": "object", "additionalProperties": value]
  }
}
