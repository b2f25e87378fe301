import Motion
import Raster
import Rendering
import Support
import Typesetting

/// A text layer with its size and its timing settled.
struct ResolvedText {
  let content: TextContent
  let box: TextBox
  let timeline: Timeline
  var layer: TextLayer
  /// The text at rest.
  let layout: TextLayout

  /// Below this, an automatic size is more likely a wrong input than a wish.
  private static let smallestLegibleSize = 8.0

  init(_ settings: Settings, canvas: PixelRect?, rate: Fraction, seed: UInt64, resources: Resources) throws {
    let (content, box) = (
      try TextContent(settings, canvas: canvas, resources: resources), try TextBox(settings, canvas: canvas)
    )
    (self.content, self.box) = (content, box)
    func timeline(for layout: TextLayout) throws -> Timeline {
      try Timeline(
        content.effects, counting: content.counter.map { ($0.delay, $0.length) }, text: LookTable(layout),
        duration: settings[.duration],
        rate: rate, warnings: resources.warnings)
    }
    var typesetter = try content.typesetter(for: content.finalText)
    let direction = typesetter.direction
    func fit() throws -> (layout: TextLayout, fitter: TextFitter) {
      try box.fit(typesetter, warnings: resources.warnings) {
        try Self.restingInk(of: $0, content: content, box: box, direction: direction, seed: seed)
      }
    }

    // A counter's numbers depend on its timing, and the room that it needs on its numbers.
    var numbers = [""]
    if let counter = content.counter {
      let rough = try box.fitter.layout(typesetter, size: box.fontSize ?? Defaults.autoCanvasFontSize, overflow: .clip)
      numbers = counter.numbers.texts(during: try timeline(for: rough).count ?? 0...0, rate: rate)
    }
    let text = try content.padded(for: numbers, alignment: box.fitter.style.alignment.fraction(in: .ltr))
    if content.counter != nil { typesetter = try content.typesetter(for: text(numbers[numbers.count - 1])) }
    let (layout, fitter) = try fit()
    (self.layout, self.timeline) = (layout, try timeline(for: layout))
    try Self.checkSizes(of: layout, isAutomatic: box.fontSize == nil, warnings: resources.warnings)

    try Self.checkFonts(of: layout, content: content, settings: settings, warnings: resources.warnings)

    let effects = content.decorations + self.timeline.effects
    let resting = EffectRenderer(effects, text: LookTable(layout), seed: seed)
    guard let counter = content.counter else {
      layer = box.layer(direction: direction) { _ in (resting.text, resting) }
      return
    }
    let renderers = Memo<String, EffectRenderer>(capacity: 64)
    @Sendable func renderer(showing number: String) throws -> EffectRenderer {
      try renderers.value(for: number) {
        let layout = try fitter.layout(content.typesetter(for: text(number)), size: layout.fontSize, overflow: .clip)
        return EffectRenderer(effects, text: LookTable(layout), seed: seed)
      }
    }
    let change = Int((effects.filter(\.effect.playsOnChange).map(\.length).max() ?? 0) * rate.value + 0.5)
    let lastFrame = Int(self.timeline.restTime * rate.value + 1e-6)
    layer = box.layer(direction: direction) { [numbers] moment in
      var renderer = try renderer(
        showing: numbers[moment.isAtRest ? numbers.count - 1 : min(moment.frame, numbers.count - 1)])
      renderer.changes.trend = counter.numbers.trend
      if change > 0, !moment.isAtRest {
        renderer.changes.slices = counter.slot.changes(
          in: renderer.text.layout, texts: numbers, frame: moment.frame, length: change, lastFrame: lastFrame)
      }
      return (renderer.text, renderer)
    }
  }

  /// What is inked once the text has entered, over a cycle of its loops. Entrances may come from outside the canvas.
  private static func restingInk(
    of layout: TextLayout, content: TextContent, box: TextBox, direction: Direction, seed: UInt64
  ) throws -> Rect {
    let lasting = content.effects.map(\.schedule).filter { $0.effect.kind != .entrance }
    let renderer = EffectRenderer(content.decorations + lasting, text: LookTable(layout), seed: seed)
    var scene = Scene(
      canvas: .empty, background: .color(.clear),
      layers: [box.layer(direction: direction) { _ in (renderer.text, renderer) }])
    // Unscheduled effects all take one second. Long text has enough letters to show every phase in a few frames.
    let samples =
      lasting.contains { $0.effect.kind != .static }
      ? (20_000 / max(layout.data.slices.count, 1)).clamped(to: 2...24) : 0
    (scene.frameRate, scene.seed) = (Fraction(max(samples, 1)), seed)
    let ink = try scene.inkBounds(inFrames: 0...samples, withHaze: false)
    return ink.isEmpty ? .null : ink.rect
  }

  private static func checkSizes(of layout: TextLayout, isAutomatic: Bool, warnings: Warnings)
    throws
  {
    try Limits.check(fontSize: layout.data.runs.map(\.fontSize).max() ?? layout.fontSize)
    if isAutomatic, layout.fontSize < smallestLegibleSize {
      warnings.add(
        "the text fits only at \(layout.fontSize.text()) px, which is too small to read",
        fix: "Shorten it, or use a larger --size.")
    }
  }

  /// Warns of what was asked of the fonts and will not show.
  private static func checkFonts(of layout: TextLayout, content: TextContent, settings: Settings, warnings: Warnings)
    throws
  {
    let runs = layout.data.runs
    for feature in try settings.values(.feature, Parse.feature) where feature.value > 0 {
      guard !runs.contains(where: { $0.font.file.hasFeature(feature.tag) }) else { continue }
      warnings.add("no font in use has the feature \(feature.tag.description.quoted)", at: settings[.feature]?.place)
    }
    for choice in content.effects {
      let characters = choice.schedule.effect.animators.compactMap(\.characters).joined().unicodeScalars
      guard let lacking = characters.first(where: { scalar in !runs.contains { $0.font.glyph(for: scalar) != nil } })
      else { continue }
      warnings.add("no font in use has the stand-in \(String(lacking).quoted), so it is left out", at: choice.place)
    }
    for run in runs where !run.font.file.hasColor {
      for tag in content.styled.styles[run.style].font.animatedAxes.sorted() where run.font.file.axis(tag) == nil {
        warnings.add(
          "\(run.font.file.family) has no axis \(tag), so the effect leaves its letters as they are",
          fix: "Add a variable --font for them.")
      }
    }
  }
}
