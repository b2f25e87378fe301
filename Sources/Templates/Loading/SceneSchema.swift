import Document
import Syntax

/// The JSON Schema of scenes, for editors. Its keys come from their declarations.
package enum SceneSchema {
  private static let plainValue: JSON = ["type": ["string", "number", "boolean", "null"]]

  private static let layers = list(of: ["$ref": "#/$defs/layer"])

  package static var json: JSON {
    let structure: [(String, JSON)] = [
      ("$schema", ["type": "string"]),
      ("version", ["enum": .array((1...WrittenScene.version).map { .number($0) })]),
      ("description", ["type": "string"]),
      ("extends", ["type": ["string", "array"], "items": ["type": "string"]]),
      ("samples", ["type": "object"]),
      ("default-brand", ["type": "object"]),
      ("components", table(of: ["$ref": "#/$defs/component"])),
      ("cases", cases(ScenePartReader.clipOptionsOfCase + [.layer.when], with: parts)),
    ]
    var members: [(String, JSON)] = [
      ("$schema", "https://json-schema.org/draft/2020-12/schema"),
      ("title", "textfx scene"),
    ]
    members += object(ClipKeys.options, with: structure + parts, required: ["version"])
    members.append(("$defs", definitions))
    return .object(members)
  }

  /// That of a component's file.
  package static var component: JSON {
    let head: [(String, JSON)] = [
      ("$schema", "https://json-schema.org/draft/2020-12/schema"), ("title", "textfx component"),
      ("$ref", "#/$defs/component"), ("required", ["version"]),
    ]
    return .object(head + [("$defs", definitions)])
  }

  private static var definitions: JSON {
    [
      "layer": entry(LayerKeys.options, with: use),
      "component": entry(LayerKeys.options, with: componentHead),
      "card": entry(ScenePartReader.cardOptions),
      "style": .object(object(ScenePartReader.styleOptions)),
      "effect": EffectSchema.inPlace,
      "shader": EffectSchema.shaderInPlace,
      "animate": EffectSchema.animate,
      "track": EffectSchema.trackDefinition,
    ]
  }

  private static var use: [(String, JSON)] {
    [("use", ["type": "string"]), ("vars", ["type": "object"])]
  }

  private static var componentHead: [(String, JSON)] {
    let kinds = ComponentVariable.Kind.names.map(JSON.string)
    let variable: JSON = [
      "properties": ["type": ["enum": .array(kinds)]],
      "propertyNames": ["enum": .array(ComponentVariable.keys.map(JSON.string))],
    ]
    return [
      ("$schema", ["type": "string"]), ("version", ["const": .number(Component.version)]),
      ("description", ["type": "string"]), ("vars", table(of: variable)),
    ]
  }

  /// What a scene has in common with a case of it.
  private static var parts: [(String, JSON)] {
    [
      ("vars", ["type": "object"]),
      ("styles", table(of: ["$ref": "#/$defs/style"])),
      ("layers", layers),
      ("cards", list(of: ["$ref": "#/$defs/card"])),
    ]
  }

  /// A layer or a card.
  private static func entry(_ options: [Option], with others: [(String, JSON)] = []) -> JSON {
    let ofCase = cases(options.filter { $0 != .layer.repeat }, with: others + [("layers", layers)])
    return .object(object(options, with: others + [("layers", layers), ("cases", ofCase)]))
  }

  private static func cases(_ options: [Option], with others: [(String, JSON)]) -> JSON {
    list(of: .object(object(options, with: others, required: ["when"])))
  }

  private static func list(of item: JSON) -> JSON { ["type": "array", "items": item] }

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
    if option.traits.contains(.structure) {
      let kind = option.presetKind?.noun ?? option.name
      let object: JSON = ["$ref": .string("#/$defs/\(kind)")]
      forms.append(object)
      if option.repeats { forms.append(list(of: ["anyOf": [plainValue, object]])) }
    }
    if option == .card.transition { forms.append(["type": "object", "required": ["name"]]) }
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
