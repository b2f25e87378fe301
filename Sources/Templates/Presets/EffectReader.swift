import Document
import Raster
import Support
import Syntax
import Typesetting

/// Turns a preset's animators into an effect.
struct EffectReader {
  private typealias Fields = [String: JSON]

  static let animatorKeys =
    [
      "by", "anchor", "stagger", "order", "delay", "duration", "easing", "autoreverse",
      "split-joins", "clip", "when", "selector", "color", "glow-color", "axes", "characters",
      "copies", "decoration", "shader", "particles",
    ] + Property.all(of: .letters).map(\.rawValue)
  static let staggerKeys = ["each", "total"]
  static let selectorKeys = ["shape", "start", "end", "offset"]
  static let copiesKeys = ["count", "front", "replace"]
  static let decorationKeys = [
    "shape", "color", "start", "end", "position", "opacity", "thickness", "radius", "padding-x",
    "padding-y", "front",
  ]
  static let anchors: [String: Animator.Anchor] = [
    "center": .init(),
    "baseline": .init(down: nil),
    "top": .init(down: 0),
    "bottom": .init(down: 1),
    "start": .init(along: 0),
    "end": .init(along: 1),
    "baseline-start": .init(along: 0, down: nil),
    "baseline-end": .init(along: 1, down: nil),
  ]
  private static let mostAnimators = 64

  private let preset: Preset
  private let formulas: FormulaReader
  private let tracks: TrackReader

  init(
    _ preset: Preset, arguments: [String: Located<String>], canvas: PixelRect?
  ) throws {
    self.preset = preset
    formulas = try FormulaReader(preset, arguments: arguments, canvas: canvas)
    tracks = TrackReader(
      formulas: formulas, followsSpeech: preset.followsSpeech, layerLength: nil)
  }

  func read() throws -> Effect {
    let animators = try preset.fields["animators"]?.elements() ?? []
    guard animators.count <= Self.mostAnimators else {
      throw Limits.exceeded(
        "the preset has \(animators.count) animators", limit: "\(Self.mostAnimators)",
        at: preset.fields["animators"]?.place)
    }
    var effect = Effect(name: preset.name, kind: preset.kind)
    let duration = try formulas.constant(preset.fields["duration"], in: 0.001...1e6)
    effect.duration = duration ?? (preset.followsSpeech ? 0.1 : 1)
    effect.playsOnChange = preset.needsCount
    effect.animators = try animators.map { try animator($0, in: effect) }
    return effect
  }

  private func animator(_ json: JSON, in effect: Effect) throws -> Animator {
    let fields = try json.fields(Self.animatorKeys)
    var animator = Animator()
    try readUnits(fields, into: &animator)
    try readTiming(fields, into: &animator)
    try checkTiming(of: animator, in: effect, fields: fields)
    try readProperties(fields, into: &animator)
    animator.copies = try fields["copies"].map(copies)
    animator.decoration = try fields["decoration"].map(decoration)
    let shaders = OwnedShaderReader(
      ownerName: preset.name, ownerPath: preset.path, formulas: formulas)
    animator.shader = try fields["shader"].map(shaders.shader)
    animator.particles = try fields["particles"].map(shaders.particles)
    return animator
  }

  // MARK: What moves

  private func readUnits(_ fields: Fields, into animator: inout Animator) throws {
    var standardUnit = Animator.Unit.glyph
    if fields["shader"] != nil || fields["particles"] != nil { standardUnit = .block }
    if preset.followsSpeech { standardUnit = .word }
    animator.unit = try formulas.choice(fields["by"], "unit") ?? standardUnit
    animator.anchor = try fields["anchor"].map(anchor) ?? Animator.Anchor()
    animator.splitsJoins = try formulas.flag(fields["split-joins"])
    let clip = try fields["clip"].map(formulas.word)
    animator.clipsToLine = try clip?.word(among: ["line", "none"], what: "clip") == "line"
    animator.condition = try fields["when"].map { try formulas.formula($0) }
    animator.selector = try fields["selector"].map(selector)
  }

  private func anchor(_ json: JSON) throws -> Animator.Anchor {
    guard case .array(let parts) = json.value else {
      let name = try formulas.word(json).word(among: Self.anchors.keys.sorted(), what: "anchor")
      return Self.anchors[name] ?? Animator.Anchor()
    }
    guard parts.count == 2 else { throw json.wrong("two fractions, such as [0.5, 1]") }
    return Animator.Anchor(
      along: try formulas.constant(parts[0], in: -100...100) ?? 0,
      down: try formulas.constant(parts[1], in: -100...100))
  }

  private func selector(_ json: JSON) throws -> RangeSelector {
    let fields = try json.fields(Self.selectorKeys)
    var selector = RangeSelector()
    selector.shape = try formulas.choice(fields["shape"], "shape") ?? .square
    selector.start = try tracks.numbers(fields["start"])
    selector.end = try tracks.numbers(fields["end"])
    selector.offset = try tracks.numbers(fields["offset"])
    return selector
  }

  // MARK: When it moves

  private func readTiming(_ fields: Fields, into animator: inout Animator) throws {
    animator.order = try formulas.choice(fields["order"], "order") ?? .start
    animator.delay = try formulas.constant(fields["delay"]) ?? 0
    animator.duration = try formulas.constant(fields["duration"])
    animator.stagger = try fields["stagger"].map(stagger) ?? .each(0)
    animator.easing = try formulas.easing(fields["easing"]) ?? .linear
    animator.autoreverses = try formulas.flag(fields["autoreverse"])
  }

  private func stagger(_ json: JSON) throws -> Animator.Stagger {
    guard case .object(let members) = json.value, members.count == 1 else {
      throw json.wrong(#"{"each": TIME} or {"total": TIME}"#)
    }
    let fields = try json.fields(Self.staggerKeys)
    if let total = try formulas.constant(fields["total"]) { return .total(total) }
    return .each(try formulas.constant(fields["each"]) ?? 0)
  }

  /// An animator without a duration of its own has what the effect's leaves it.
  private func checkTiming(of animator: Animator, in effect: Effect, fields: Fields) throws {
    guard effect.kind != .loop, animator.duration == nil else { return }
    let fix = #"Shorten it, or raise the effect's "duration"."#
    if case .total(let total) = animator.stagger, total + animator.delay > effect.duration {
      throw Problem("the stagger is longer than the effect", fix: fix, at: fields["stagger"]?.place)
    }
    if animator.delay >= effect.duration {
      throw Problem("the delay is as long as the effect", fix: fix, at: fields["delay"]?.place)
    }
  }

  // MARK: How it moves

  private func readProperties(_ fields: Fields, into animator: inout Animator) throws {
    if let outline = fields["outline"], fields["outline-width"] == nil {
      throw Problem(
        "an outline needs a width to show", fix: #"Add "outline-width": "0.02em"."#,
        at: outline.place)
    }
    for property in Property.all(of: .letters) {
      let track = try tracks.numbers(
        fields[property.rawValue], percentOf: property.whole(on: formulas.canvas))
      if let track { animator.tracks.append(Animator.PropertyTrack(property, track)) }
    }
    for member in try fields["axes"]?.members() ?? [] {
      let tag = try locating(at: member.place) { try FontTag(parsing: member.key) }
      if let track = try tracks.numbers(member.value) {
        animator.axes.append(Animator.AxisTrack(tag, track))
      }
    }
    animator.color = try tracks.colors(fields["color"])
    animator.glowColor = try tracks.colors(fields["glow-color"])
    animator.characters = try fields["characters"].map(formulas.word)?.text
  }

  private func copies(_ json: JSON) throws -> Animator.Copies {
    let fields = try json.fields(Self.copiesKeys)
    let count = try formulas.constant(fields["count"], in: 1...64) ?? 1
    var copies = Animator.Copies(count: Int(count), areInFront: try formulas.flag(fields["front"]))
    copies.replacesUnit = try formulas.flag(fields["replace"])
    return copies
  }

  private func decoration(_ json: JSON) throws -> Decoration {
    let fields = try json.fields(Self.decorationKeys)
    func length(_ key: String) throws -> Formula? {
      try fields[key].map { try formulas.formula($0, percentOf: formulas.canvas?.shorterSide) }
    }

    var decoration = Decoration(try formulas.choice(fields["shape"], "shape") ?? .box)
    if let color = fields["color"] { decoration.paint = try formulas.word(color).read(.paintOrOwn) }
    decoration.start = try tracks.numbers(fields["start"])
    decoration.end = try tracks.numbers(fields["end"])
    decoration.position = try tracks.numbers(fields["position"])
    decoration.opacity = try tracks.numbers(fields["opacity"])
    decoration.thickness = try length("thickness")
    decoration.radius = try length("radius")
    decoration.paddingX = try length("padding-x")
    decoration.paddingY = try length("padding-y")
    decoration.isInFront = try formulas.flag(fields["front"])
    return decoration
  }
}
