import Effects
import Rendering
import Support

/// The JSON Schema of presets, for editors. Its keys come from the reader's own lists.
package enum EffectSchema {
  private static let formula: JSON = ["type": ["number", "string", "boolean"]]
  private static let string: JSON = ["type": "string"]
  private static let track: JSON = ["$ref": "#/$defs/track"]

  /// A word may also be the name of a parameter, so the choices are offered and not enforced.
  private static func word(_ choices: [String]) -> JSON {
    ["type": "string", "examples": .array(choices.map(JSON.string))]
  }
  private static func oneOf(_ choices: [String]) -> JSON {
    ["enum": .array(choices.map(JSON.string))]
  }
  private static func list(of item: JSON, atLeast count: Int) -> JSON {
    ["type": "array", "items": item, "minItems": .number(count)]
  }

  private static func object(
    _ keys: [String], required: [String] = [], otherwise: JSON = formula,
    _ special: [String: JSON] = [:]
  ) -> JSON {
    [
      "type": "object", "properties": .object(keys.map { ($0, special[$0] ?? otherwise) }),
      "required": .array(required.map(JSON.string)),
      "additionalProperties": false,
    ]
  }

  private static var animator: JSON {
    let decoration = object(
      EffectReader.decorationKeys,
      [
        "shape": word(Decoration.Shape.names), "color": string, "start": track, "end": track,
        "position": track,
        "opacity": track,
      ])
    return object(
      EffectReader.animatorKeys, otherwise: track,
      [
        "by": word(Animator.Unit.names),
        "anchor": [
          "anyOf": [word(EffectReader.anchors.keys.sorted()), list(of: formula, atLeast: 2)]
        ],
        "stagger": object(EffectReader.staggerKeys), "order": word(Animator.Order.names),
        "delay": formula,
        "duration": formula,
        "easing": string, "autoreverse": formula, "split-joins": formula,
        "clip": word(["line", "none"]),
        "when": formula,
        "selector": object(
          EffectReader.selectorKeys, otherwise: track, ["shape": word(RangeSelector.Shape.names)]),
        "axes": [
          "type": "object", "propertyNames": ["pattern": "^[A-Za-z0-9]{4}$"],
          "additionalProperties": track,
        ],
        "characters": string, "copies": object(EffectReader.copiesKeys), "decoration": decoration,
      ])
  }

  package static var json: JSON {
    schema(
      of: Preset.keys, required: ["version", "kind", "animators"], title: "textfx effect preset")
  }
  package static var captionStyle: JSON {
    schema(of: Preset.captionKeys, required: ["version"], title: "textfx caption style")
  }

  private static func schema(of keys: [String], required: [String], title: String) -> JSON {
    let keyframes = list(
      of: ["anyOf": [formula, object(ValueReader.keyframeKeys, ["easing": string])]], atLeast: 2)
    let tween = object(ValueReader.tweenKeys, ["keyframes": keyframes, "easing": string])
    let parameter = object(
      Preset.Parameter.keys, required: ["default"],
      ["help": string, "min": ["type": "number"], "max": ["type": "number"]])
    let preset = object(
      keys, required: required,
      [
        "layer": .object(SceneSchema.object(Captions.layerOptions)),
        "$schema": string, "version": ["const": .number(Preset.version)], "description": string,
        "kind": oneOf(Effect.Kind.names),
        "trigger": oneOf(["start", "change"]),
        "params": ["type": "object", "additionalProperties": parameter],
        "animators": list(of: animator, atLeast: 1),
      ])
    let members = ((try? preset.members()) ?? []).map { ($0.key, $0.value) }
    return .object(
      [("$schema", "https://json-schema.org/draft/2020-12/schema"), ("title", .string(title))]
        + members
        + [("$defs", ["track": ["anyOf": [formula, keyframes, tween]]])])
  }
}
