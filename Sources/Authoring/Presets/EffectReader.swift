import Effects
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// Turns a preset's animators into an effect.
struct EffectReader {
  static let animatorKeys =
    [
      "by", "anchor", "stagger", "order", "delay", "duration", "easing", "autoreverse",
      "split-joins", "clip", "when",
      "selector",
    ]
    + ["color", "glow-color", "axes", "characters", "copies", "decoration"] + Property.names
  static let staggerKeys = ["each", "total"]
  static let selectorKeys = ["shape", "start", "end", "offset"]
  static let copiesKeys = ["count", "front"]
  static let decorationKeys = [
    "shape", "color", "start", "end", "position", "opacity", "thickness", "radius", "padding-x",
    "padding-y", "front",
  ]
  static let anchors: [String: Animator.Anchor] = [
    "center": .init(), "baseline": .init(down: nil), "top": .init(down: 0),
    "bottom": .init(down: 1),
    "start": .init(along: 0),
    "end": .init(along: 1), "baseline-start": .init(along: 0, down: nil),
    "baseline-end": .init(along: 1, down: nil),
  ]
  private static let mostAnimators = 64

  private let preset: Preset
  private let values: ValueReader

  init(_ preset: Preset, arguments: [String: Setting], canvas: PixelRect?) throws {
    (self.preset, values) = (preset, try ValueReader(preset, arguments: arguments, canvas: canvas))
  }

  func read() throws -> Effect {
    let animators = try preset.fields["animators"]?.elements() ?? []
    guard animators.count <= Self.mostAnimators else {
      throw Limits.exceeded(
        "the preset has \(animators.count) animators", limit: "\(Self.mostAnimators)",
        at: preset.fields["animators"]?.place)
    }
    var effect = Effect(name: preset.name, kind: preset.kind)
    effect.duration =
      try values.constant(preset.fields["duration"], in: 0.001...1e6)
      ?? (preset.followsSpeech ? 0.1 : 1)
    effect.playsOnChange = preset.needsCount
    effect.animators = try animators.map { try animator($0, in: effect) }
    return effect
  }

  private func flag(_ json: JSON?) throws -> Bool { try values.constant(json, in: 0...1) ?? 0 != 0 }

  private func animator(_ json: JSON, in effect: Effect) throws -> Animator {
    let fields = try json.fields(Self.animatorKeys)
    var animator = Animator()
    animator.unit =
      try values.choice(fields["by"], "unit") ?? (preset.followsSpeech ? .word : .glyph)
    animator.anchor = try fields["anchor"].map(anchor) ?? .init()
    animator.order = try values.choice(fields["order"], "order") ?? .start
    animator.delay = try values.constant(fields["delay"]) ?? 0
    animator.duration = try values.constant(fields["duration"])
    animator.stagger = try fields["stagger"].map(stagger) ?? .each(0)
    if case .total(let total) = animator.stagger, effect.kind != .loop, animator.duration == nil,
      total + animator.delay > effect.duration
    {
      throw Problem(
        "the stagger is longer than the effect",
        fix: #"Shorten it, or raise the effect's "duration"."#,
        at: fields["stagger"]?.place)
    }
    if effect.kind != .loop, animator.duration == nil, animator.delay >= effect.duration {
      throw Problem(
        "the delay is as long as the effect",
        fix: #"Shorten it, or raise the effect's "duration"."#,
        at: fields["delay"]?.place)
    }
    if let outline = fields["outline"], fields["outline-width"] == nil {
      throw Problem(
        "an outline needs a width to show", fix: #"Add "outline-width": "0.02em"."#,
        at: outline.place)
    }
    animator.easing = try values.easing(fields["easing"]) ?? .linear
    animator.autoreverses = try flag(fields["autoreverse"])
    animator.splitsJoins = try flag(fields["split-joins"])
    animator.clipsToLine =
      try fields["clip"].map(values.word)?.read { text in
        guard text == "line" || text == "none" else {
          throw Problem.unknown("clip", text, among: ["line", "none"])
        }
        return text == "line"
      } ?? false
    animator.condition = try fields["when"].map { try values.formula($0) }
    animator.selector = try fields["selector"].map(selector)
    animator.tracks = try Property.allCases.compactMap { property in
      try values.track(fields[property.rawValue], percentOf: whole(for: property)).map {
        (property, $0)
      }
    }
    for member in try fields["axes"]?.members() ?? [] {
      let tag = try locating(at: member.place) { try FontTag(parsing: member.key) }
      if let track = try values.track(member.value) { animator.axes.append((tag, track)) }
    }
    animator.color = try values.colorTrack(fields["color"])
    animator.glowColor = try values.colorTrack(fields["glow-color"])
    animator.characters = try fields["characters"].map(values.word)?.text
    if let copies = try fields["copies"]?.fields(Self.copiesKeys) {
      animator.copies = .init(
        count: Int(try values.constant(copies["count"], in: 1...64) ?? 1),
        areInFront: try flag(copies["front"]))
    }
    animator.decoration = try fields["decoration"].map(decoration)
    return animator
  }

  /// What 100% of a property is.
  private func whole(for property: Property) -> Double? {
    switch property {
    case .x: values.canvas?.rect.width
    case .y: values.canvas?.rect.height
    case .blur, .tracking, .glow, .outlineWidth, .wipeSoftness: values.canvas?.shorterSide
    default: 1
    }
  }

  private func anchor(_ json: JSON) throws -> Animator.Anchor {
    guard case .array(let parts) = json.value else {
      return try values.word(json).read { name in
        guard let anchor = Self.anchors[name] else {
          throw Problem.unknown("anchor", name, among: Self.anchors.keys.sorted())
        }
        return anchor
      }
    }
    guard parts.count == 2 else { throw json.wrong("two fractions, such as [0.5, 1]") }
    return .init(
      along: try values.constant(parts[0], in: -100...100) ?? 0,
      down: try values.constant(parts[1], in: -100...100))
  }

  private func stagger(_ json: JSON) throws -> Animator.Stagger {
    guard case .object(let members) = json.value, members.count == 1 else {
      throw json.wrong(#"{"each": TIME} or {"total": TIME}"#)
    }
    let fields = try json.fields(Self.staggerKeys)
    return try values.constant(fields["total"]).map { .total($0) }
      ?? .each(try values.constant(fields["each"]) ?? 0)
  }

  private func selector(_ json: JSON) throws -> RangeSelector {
    let fields = try json.fields(Self.selectorKeys)
    var selector = RangeSelector()
    selector.shape = try values.choice(fields["shape"], "shape") ?? .square
    selector.start = try values.track(fields["start"])
    selector.end = try values.track(fields["end"])
    selector.offset = try values.track(fields["offset"])
    return selector
  }

  private func decoration(_ json: JSON) throws -> Decoration {
    let fields = try json.fields(Self.decorationKeys)
    func length(_ key: String) throws -> Formula? {
      try fields[key].map { try values.formula($0, percentOf: values.canvas?.shorterSide) }
    }
    var decoration = Decoration(try values.choice(fields["shape"], "shape") ?? .box)
    decoration.paint = try fields["color"].map(values.word)?.read(Parse.paintOrOwn)
    decoration.start = try values.track(fields["start"])
    decoration.end = try values.track(fields["end"])
    decoration.position = try values.track(fields["position"])
    decoration.opacity = try values.track(fields["opacity"])
    decoration.thickness = try length("thickness")
    decoration.radius = try length("radius")
    decoration.paddingX = try length("padding-x")
    decoration.paddingY = try length("padding-y")
    decoration.isInFront = try flag(fields["front"])
    return decoration
  }
}
