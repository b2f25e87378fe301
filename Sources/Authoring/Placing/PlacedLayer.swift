import Effects
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// What all layers of a clip are resolved with.
struct LayerContext: Sendable {
  let scene: FilledScene
  let canvas: Canvas
  let rate: Fraction
  let seed: UInt64
  let resources: Resources
}

/// A layer with its size and its place settled, but not yet its time.
struct PlacedLayer: Sendable {
  /// What the layer shows at rest.
  enum Body {
    case text(TextLayout)
    case figure(Rendering.Figure)
  }

  let document: SceneDocument.Layer
  let content: TextContent
  let body: Body
  let fitter: TextFitter
  let timeline: Timeline
  let speech: [ScheduledEffect]
  /// Where the layout sits in `box`.
  let alignment: Point
  private(set) var box: Rect
  /// What is seen at rest, with plates and strokes.
  private(set) var bounds: Rect
  /// Where its text came from.
  let place: Place?

  /// Below this, an automatic size is more likely a wrong input than a wish.
  static let smallestLegibleSize = 8.0
  /// A count of this length has shown its widest number.
  private static let longestSampledCount = 10.0

  /// Nil if there is nothing to show. A page of captions brings its text, and the effect that follows its speech.
  init?(
    _ document: SceneDocument.Layer, in room: Room, context: LayerContext,
    page: (text: MarkedText, speech: ScheduledEffect)? = nil
  ) throws {
    let (settings, canvas, resources) = (document.settings, context.canvas, context.resources)
    (self.document, speech) = (document, page.map { [$0.speech] } ?? [])
    let subject: any EffectSubject
    if document.isText {
      let (text, textPlace) =
        try page.map { ($0.text, document.place) } ?? context.scene.text(of: settings)
      guard !text.isBlank else { return nil }
      place = textPlace == .named("--text") ? nil : textPlace
      let (content, box) = (
        try locating(at: place) {
          try TextContent(text, canvas: canvas.size, resources: resources)
        },
        try TextBox(settings, in: room, on: canvas)
      )
      (self.content, self.box) = (content, box.rect)
      let layout: TextLayout
      (layout, fitter, alignment) = try locating(at: place) {
        try Self.fit(content, in: box, settings: settings, context: context)
      }
      body = .text(layout)
      subject = LookTable(layout)
      let block = box.rect.placing(
        width: layout.bounds.width, height: layout.bounds.height, at: alignment)
      let hasDressing =
        !content.decorations.isEmpty || content.looks.contains { $0.stroke != .zero }
      bounds =
        hasDressing
        ? block.union(
          try Self.ink(
            of: layout, under: content.decorations, in: box.rect, at: alignment, seed: context.seed)
        ) : block
      // The gap to another layer is measured from the plate.
      if room.isAttached {
        let alignment = alignment
        let dx =
          alignment.x == 0
          ? block.minX - bounds.minX : alignment.x == 1 ? block.maxX - bounds.maxX : 0
        let dy =
          alignment.y == 0
          ? block.minY - bounds.minY : alignment.y == 1 ? block.maxY - bounds.maxY : 0
        (self.box, bounds) = (box.rect.offsetBy(dx: dx, dy: dy), bounds.offsetBy(dx: dx, dy: dy))
      }
    } else {
      guard settings[.image]?.text.trimmed != "" else { return nil }
      let placed = try Figure(settings, in: room, canvas: canvas, resources: resources)
      // The look and the effects are read as those of a text are.
      var text = MarkedText(plain: " ")
      text.styles[0].settings = settings
      content = try TextContent(text, canvas: canvas.size, resources: resources)
      let figure = placed.figure(look: content.looks[0])
      body = .figure(figure)
      subject = figure
      (fitter, box, bounds, place) = (TextFitter(), placed.rect, placed.rect, document.place)
      alignment = Point(x: room.alignment.across.fraction(in: .ltr), y: 0)
    }
    timeline = try Timeline(
      content.effects, counting: content.counter.map { ($0.delay, $0.length) },
      subject: subject,
      warnings: resources.warnings)
  }

  mutating func move(down distance: Double) {
    (box, bounds) = (box.offsetBy(dx: 0, dy: distance), bounds.offsetBy(dx: 0, dy: distance))
  }

  private static func fit(
    _ content: TextContent, in box: TextBox, settings: Settings, context: LayerContext
  ) throws
    -> (TextLayout, TextFitter, Point)
  {
    var text = content.styled
    if let counter = content.counter {
      let numbers = counter.numbers.texts(
        during: 0...min(counter.length, longestSampledCount), rate: context.rate)
      text = try content.padded(
        for: numbers, alignment: box.fitter.style.alignment.fraction(in: .ltr))(
          numbers[numbers.count - 1])
    }
    let (typesetter, warnings) = (try content.typesetter(for: text), context.resources.warnings)
    let alignment = box.alignment(in: typesetter.direction)
    // Entrances may come from outside the canvas.
    let lasting =
      content.decorations + content.effects.map(\.schedule).filter { $0.effect.kind != .entrance }
    let (layout, fitter) = try box.fit(typesetter, warnings: warnings) {
      try ink(
        of: $0, under: lasting, in: box.rect, at: alignment, seed: context.seed, unlessInside: $1)
    }
    try checkSizes(
      of: layout, isAutomatic: layout.fontSize != box.fontSize, text: content.description,
      warnings: warnings)
    try checkFonts(of: layout, content: content, settings: settings, warnings: warnings)
    return (layout, fitter, alignment)
  }

  /// What is inked over one cycle of `effects`. Ink that cannot leave `room` is not measured, and counts as none.
  private static func ink(
    of layout: TextLayout, under effects: [ScheduledEffect], in box: Rect, at alignment: Point,
    seed: UInt64,
    unlessInside room: Rect = .null
  ) throws -> Rect {
    let renderer = EffectRenderer(effects, text: LookTable(layout), seed: seed)
    let block = box.placing(width: layout.bounds.width, height: layout.bounds.height, at: alignment)
    if let envelope = renderer.envelope,
      room.contains(envelope.offsetBy(dx: block.minX, dy: block.minY))
    {
      return .null
    }
    var scene = Scene(
      canvas: .empty, background: .color(.clear),
      nodes: [TextNode(box: box, alignment: alignment, text: renderer.text, renderer: renderer)])
    // Unscheduled effects all take one second. Long text has enough letters to show every phase in a few frames.
    let samples =
      effects.contains { $0.effect.kind != .static }
      ? (20_000 / max(layout.data.slices.count, 1)).clamped(to: 2...24) : 0
    (scene.frameRate, scene.seed) = (Fraction(max(samples, 1)), seed)
    let ink = try scene.inkBounds(inFrames: 0...samples, withHaze: false)
    return ink.isEmpty ? .null : ink.rect
  }

  private static func checkSizes(
    of layout: TextLayout, isAutomatic: Bool, text: String, warnings: Warnings
  )
    throws
  {
    try Limits.check(fontSize: layout.data.runs.map(\.fontSize).max() ?? layout.fontSize)
    if isAutomatic, layout.fontSize < smallestLegibleSize {
      warnings.add(
        "\(text.prefix(40).quoted) fits only at \(layout.fontSize.text()) px, which is too small to read",
        fix: "Shorten it, or use a larger --size.")
    }
  }

  /// Warns of what was asked of the fonts and will not show.
  private static func checkFonts(
    of layout: TextLayout, content: TextContent, settings: Settings, warnings: Warnings
  )
    throws
  {
    let runs = layout.data.runs
    for feature in try settings.values(.feature, Parse.feature) where feature.value > 0 {
      guard !runs.contains(where: { $0.font.file.hasFeature(feature.tag) }) else { continue }
      warnings.add(
        "no font in use has the feature \(feature.tag.description.quoted)",
        at: settings[.feature]?.place)
    }
    for choice in content.effects {
      let characters = choice.schedule.effect.animators.compactMap(\.characters).joined()
        .unicodeScalars
      guard
        let lacking = characters.first(where: { scalar in
          !runs.contains { $0.font.glyph(for: scalar) != nil }
        })
      else { continue }
      warnings.add(
        "no font in use has the stand-in \(String(lacking).quoted), so it is left out",
        at: choice.place)
    }
    for run in runs where !run.font.file.hasColor {
      for tag in content.styled.styles[run.style].font.animatedAxes.sorted()
      where run.font.file.axis(tag) == nil {
        warnings.add(
          "\(run.font.file.family) has no axis \(tag), so the effect leaves its letters as they are",
          fix: "Add a variable --font for them.")
      }
    }
  }
}
