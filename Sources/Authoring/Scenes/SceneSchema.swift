import Support

/// The JSON Schema of scenes, for editors. Its keys come from the option table.
package enum SceneSchema {
  private static let plain: JSON = ["type": ["string", "number", "boolean", "null"]]

  static func object(
    _ options: [Option], with others: [(String, JSON)] = [], required: [String] = []
  ) -> [(
    String, JSON
  )] {
    let properties = options.map { option -> (String, JSON) in
      let list: JSON =
        option == .box
        ? ["type": "array", "items": plain, "minItems": .number(4), "maxItems": .number(4)]
        : ["type": "array", "items": plain]
      let forms =
        [plain] + (option.traits.contains(.repeats) ? [list] : [])
        + (option == .param || option == .axis ? [table(of: plain)] : [])
      return (option.name, ["description": .string(option.help), "anyOf": .array(forms)])
    }
    return [
      ("type", "object"), ("properties", .object(others + properties)),
      ("required", .array(required.map(JSON.string))),
      ("additionalProperties", false),
    ]
  }

  private static func table(of value: JSON) -> JSON {
    ["type": "object", "additionalProperties": value]
  }

  package static var json: JSON {
    let layers: JSON = ["type": "array", "items": ["$ref": "#/$defs/layer"]]
    let structure: [(String, JSON)] = [
      ("$schema", ["type": "string"]), ("version", ["const": .number(SceneDocument.version)]),
      ("description", ["type": "string"]),
      ("extends", ["type": ["string", "array"], "items": ["type": "string"]]),
      ("vars", table(of: plain)),
      ("samples", table(of: plain)),
      ("styles", table(of: .object(object(SceneReader.styleOptions)))), ("layers", layers),
      (
        "cards",
        [
          "type": "array",
          "items": .object(object(SceneReader.cardOptions, with: [("layers", layers)])),
        ]
      ),
    ]
    return .object(
      [("$schema", "https://json-schema.org/draft/2020-12/schema"), ("title", "textfx scene")]
        + object(SceneReader.clipOptions, with: structure, required: ["version"]) + [
          ("$defs", ["layer": .object(object(SceneReader.layerOptions))])
        ])
  }
}
