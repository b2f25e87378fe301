import Document
import Raster
import Syntax

/// The JSON Schema of presets, for editors. Its keys come from the reader's own lists.
package enum EffectSchema {
  package static var json: JSON {
    document(
      title: "textfx effect preset", keys: Preset.keys, required: ["version", "kind", "animators"])
  }

  package static var captionStyle: JSON {
    document(title: "textfx caption style", keys: Preset.captionKeys, required: ["version"])
  }

  package static var transition: JSON {
    let movement = object(TransitionReader.movementKeys, otherwise: track)
    let shapes = ["shape": word(Transition.Edge.Shape.names)]
    let letters = ["leaving": movement, "arriving": movement]
    let own: [String: JSON] = [
      "version": ["const": .number(TransitionPreset.version)],
      "easing": string,
      "old": movement,
      "new": movement,
      "edge": object(TransitionReader.edgeKeys, special: shapes, otherwise: track),
      "morph": object(TransitionReader.morphKeys, special: letters),
      "shader": namedOrInPlace,
      "stacking": word(Transition.Stacking.names),
    ]
    return document(
      title: "textfx transition", keys: TransitionPreset.keys, required: ["version"], own: own)
  }

  package static var shader: JSON {
    document(
      title: "textfx shader", keys: ShaderPreset.keys, required: ["version", "kind"],
      own: shaderParts)
  }

  static var shaderInPlace: JSON {
    object(ShaderPreset.keys, required: ["kind"], special: shaderParts)
  }

  private static var shaderParts: [String: JSON] {
    [
      "version": ["const": .number(ShaderPreset.version)],
      "kind": oneOf(ShaderKind.names),
      "params": ["type": "object", "additionalProperties": parameter],
      "let": lets,
    ]
  }

  private static var namedOrInPlace: JSON { ["anyOf": [string, shaderInPlace]] }

  private static var particles: JSON {
    let special = ["shape": word(ParticleField.Shape.names), "let": lets]
    return object(OwnedShaderReader.particleKeys, special: special)
  }

  private static var lets: JSON { ["type": "object", "additionalProperties": formula] }

  /// An effect in a scene. Like `animate`, it needs `trackDefinition` beside it.
  static var inPlace: JSON {
    object(Preset.keys, required: ["kind", "animators"], special: presetParts)
  }

  static var animate: JSON {
    object(WrittenMotion.trackKeys + ["easing"], special: ["easing": string], otherwise: track)
  }

  private static var presetParts: [String: JSON] {
    [
      "$schema": string,
      "version": ["const": .number(Preset.version)],
      "description": string,
      "kind": oneOf(Effect.Kind.names),
      "trigger": oneOf(["start", "change"]),
      "params": ["type": "object", "additionalProperties": parameter],
      "animators": list(of: animator, atLeast: 1),
    ]
  }

  private static func document(
    title: String, keys: [String], required: [String], own: [String: JSON] = [:]
  ) -> JSON {
    var special = presetParts
    special["layer"] = .object(SceneSchema.object(CaptionStyle.layerOptions))
    special["brand"] = special["layer"]
    special.merge(own) { _, own in own }
    var members: [(String, JSON)] = [
      ("$schema", "https://json-schema.org/draft/2020-12/schema"),
      ("title", .string(title)),
    ]
    members += objectMembers(keys, required: required, special: special, otherwise: formula)
    members.append(("$defs", ["track": trackDefinition, "effect": inPlace]))
    return .object(members)
  }

  // MARK: - The parts of a preset

  private static var parameter: JSON {
    let special = ["help": string, "min": number, "max": number]
    return object(PresetParameter.keys, required: ["default"], special: special)
  }

  private static var animator: JSON {
    let anchors = word(EffectReader.anchors.keys.sorted())
    let special: [String: JSON] = [
      "by": word(Animator.Unit.names),
      "anchor": ["anyOf": [anchors, list(of: formula, atLeast: 2)]],
      "stagger": object(EffectReader.staggerKeys),
      "order": word(Animator.Order.names),
      "delay": formula,
      "duration": formula,
      "easing": string,
      "autoreverse": formula,
      "split-joins": formula,
      "clip": word(["line", "none"]),
      "when": formula,
      "selector": selector,
      "axes": axes,
      "characters": string,
      "copies": object(EffectReader.copiesKeys),
      "decoration": decoration,
      "shader": namedOrInPlace,
      "particles": particles,
    ]
    return object(EffectReader.animatorKeys, special: special, otherwise: track)
  }

  private static var selector: JSON {
    let special = ["shape": word(RangeSelector.Shape.names)]
    return object(EffectReader.selectorKeys, special: special, otherwise: track)
  }

  private static var axes: JSON {
    [
      "type": "object",
      "propertyNames": ["pattern": "^[A-Za-z0-9]{4}$"],
      "additionalProperties": track,
    ]
  }

  private static var decoration: JSON {
    let special = [
      "shape": word(Decoration.Shape.names),
      "color": string,
      "start": track,
      "end": track,
      "position": track,
      "opacity": track,
    ]
    return object(EffectReader.decorationKeys, special: special)
  }

  /// A value that may change with time: a formula, keyframes or a tween.
  static var trackDefinition: JSON {
    let keyframe = object(TrackReader.keyframeKeys, special: ["easing": string])
    let keyframes = list(of: ["anyOf": [formula, keyframe]], atLeast: 2)
    let tween = object(TrackReader.tweenKeys, special: ["keyframes": keyframes, "easing": string])
    return ["anyOf": [formula, keyframes, tween]]
  }

  // MARK: - Building blocks

  private static let formula: JSON = ["type": ["number", "string", "boolean"]]
  private static let string: JSON = ["type": "string"]
  private static let number: JSON = ["type": "number"]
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

  /// An object with `keys` and no others. Each has its schema in `special`, or else `otherwise`.
  private static func object(
    _ keys: [String], required: [String] = [], special: [String: JSON] = [:],
    otherwise: JSON = formula
  ) -> JSON {
    .object(objectMembers(keys, required: required, special: special, otherwise: otherwise))
  }

  private static func objectMembers(
    _ keys: [String], required: [String], special: [String: JSON], otherwise: JSON
  ) -> [(String, JSON)] {
    let properties = keys.map { key in (key, special[key] ?? otherwise) }
    return [
      ("type", "object"),
      ("properties", .object(properties)),
      ("required", .array(required.map(JSON.string))),
      ("additionalProperties", false),
    ]
  }
}
