import Media
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// A scene ready to be drawn, with what reports, checks and exporters want to know of it.
package struct ResolvedScene: Sendable {
  package private(set) var scene: Scene
  package let resources: Resources
  let canvas: Canvas
  let sound: Sound?
  package let captions: ResolvedCaptions?
  private(set) var layers: [ResolvedLayer]
  /// The cards' backgrounds, which lie behind all layers.
  private(set) var backdrops: [GroupNode] = []
  private var cardBackgrounds: [Background] = []

  package init(
    _ filled: FilledScene, captions given: Captions? = nil, isForGIF: Bool = false, store: Store,
    warnings: Warnings
  ) throws {
    let document = filled.document
    var settings = document.clip
    resources = try Resources(settings, store: store, usage: filled.usage, warnings: warnings)
    let format = try ClipFormat(settings, isForGIF: isForGIF, resources: resources)
    if given != nil, settings[.safeArea] == nil, let size = format.canvas {
      settings.add(Setting(Captions.safeArea(on: size), at: nil), for: .safeArea)
    }
    let mainText = document.mainText.map { document.allLayers[$0].settings }
    canvas = try Canvas(
      size: format.canvas, settings: settings,
      em: mainText.flatMap { try TextBox.fontSize($0, canvas: format.canvas) }, resources: resources
    )
    let seed = UInt64(try settings.value(.seed, Parse.integer(in: 0...Int.max)) ?? 0)
    let context = LayerContext(
      scene: filled, canvas: canvas, rate: format.rate, seed: seed, resources: resources)

    captions = try given.map {
      try ResolvedCaptions($0, frameCount: format.frameCount, context: context)
    }
    let own = LayerTimes(arrangement: try Arrangement(document.layers, context: context))
    let cards = try document.cards.map { card in
      (
        settings: card.settings,
        times: LayerTimes(arrangement: try Arrangement(card.layers, context: context))
      )
    }.filter { !$0.times.isEmptied }
    let cardTimes = try CardTimes(cards)
    let natural =
      try captions.map { format.rate.time(ofFrame: $0.frameCount) } ?? cardTimes.naturalLength
      ?? own.naturalLength()
      ?? Defaults.stillDuration
    let frameCount =
      try format.frameCount
      ?? Limits.frameCount(
        duration: Fraction(approximating: max(natural, 1 / format.rate.value)), rate: format.rate)
    let cardFrames = try cardTimes.frames(in: frameCount, rate: format.rate)
    layers = try own.resolve(
      in: 0..<frameCount, place: settings[.duration]?.place, context: context)
    for (card, frames) in zip(cards, cardFrames) {
      layers += try card.times.resolve(
        in: frames, place: (card.settings[.duration] ?? settings[.duration])?.place,
        context: context)
    }
    layers += captions?.samples ?? []
    if let mainText, !layers.contains(where: \.isText) {
      let place = try filled.text(of: mainText).place
      throw Problem(
        mainText.hasText ? "the text is empty" : "there is no text",
        fix: filled.variables == nil || !mainText.hasText
          ? "Give it as an argument, or with --text or --text-file."
          : "Give its variables some text.", at: place)
    }
    try filled.usage.report(to: warnings)

    sound = format.sound
    scene = Scene(canvas: format.canvas ?? .empty, background: .color(.clear), nodes: [])
    (scene.frameRate, scene.frameCount, scene.seed, scene.restTime) = (
      format.rate, frameCount, seed, restTime
    )
    scene.motionBlurSamples = max(
      try settings.value(.motionBlur) { $0.folded == "off" ? 0 : try Parse.integer(in: 0...64)($0) }
        ?? 1, 1)
    if format.canvas == nil { try locating(at: settings[.size]?.place) { try fitCanvasToInk() } }
    let background = { [resources, scene] (text: String) in
      try resources.background(text, canvas: scene.canvas)
    }
    scene.background =
      try format.footage.map { .footage(FootageDecoder($0, jobs: try settings.jobs)) }
      ?? settings.value(
        .background, background) ?? .color(Defaults.background)
    for (card, frames) in zip(cards, cardFrames) {
      guard let given = try card.settings.value(.background, background) else { continue }
      cardBackgrounds.append(given)
      guard let node = given.node(covering: scene.canvas) else { continue }
      backdrops.append(GroupNode([node], frames: frames, rate: format.rate))
    }
    scene.nodes =
      captions.map { [$0.layer(in: scene)] } ?? backdrops + layers.map { $0.timed(in: scene) }
  }

  /// The first moment at which the most text is at rest, with as much else as can be.
  private var restTime: Double {
    if let page = captions?.samples.first {
      return (page.rest.lowerBound + page.rest.upperBound) / 2
    }
    func score(_ time: Double) -> (Int, Int, Double) {
      let resting = layers.filter { $0.isAtRest(at: time) }
      // A countdown is at rest only as it goes.
      let isFleeting = resting.contains {
        $0.isText && $0.rest.upperBound - $0.rest.lowerBound < 1e-6
      }
      return (isFleeting ? 0 : 1, resting.reduce(0) { $0 + $1.pieceCount }, -time)
    }
    return layers.map(\.restTime).uniqued().map { ($0, score($0)) }.max { $0.1 < $1.1 }?.0 ?? 0
  }

  private mutating func fitCanvasToInk() throws {
    scene.nodes = layers.map { $0.timed(in: scene) }
    let isStill = layers.allSatisfy {
      $0.placed.timeline.isStill && $0.frames.count == scene.frameCount
    }
    let ink = try scene.inkBounds(inFrames: 0..<(isStill ? 1 : scene.frameCount)).union(
      scene.still(at: nil).inkBounds(inFrames: [0]))
    let padded = (ink.isEmpty ? PixelRect(maxX: 1, maxY: 1) : ink).expanded(
      by: Int(canvas.padding.rounded(.up)))
    // Video needs even sides.
    scene.canvas = PixelRect(
      maxX: padded.width + padded.width % 2, maxY: padded.height + padded.height % 2)
    try Limits.check(canvas: scene.canvas)
    for index in layers.indices {
      layers[index].moveBy(dx: -Double(padded.minX), dy: -Double(padded.minY))
    }
  }

  private var texts: [ResolvedLayer] { layers.filter(\.isText) }

  /// The first text at rest, and the canvas position of its top left.
  package var firstText: (layout: TextLayout, origin: Point)? {
    guard let text = texts.first, let layout = text.layout else { return nil }
    return (layout, text.origin)
  }

  /// The text as a reader would quote it.
  package var description: String {
    captions?.description ?? texts.map(\.placed.content.description).joined(separator: "\n")
  }

  /// The font files in use, in the order of their first letters.
  package var fonts: [FontFile] {
    var seen: Set<ObjectIdentifier> = []
    return layers.compactMap(\.layout).flatMap(\.data.runs).map(\.font.file).filter {
      seen.insert(ObjectIdentifier($0)).inserted
    }
  }

  var content: RenderJob.Content {
    var content = RenderJob.Content(
      description: description,
      paints: (texts + layers).filter { $0.placed.document.settings[.image] == nil }.flatMap(
        \.placed.content.paints)
        + layers.flatMap(\.placed.speech).flatMap(\.effect.animators).flatMap(\.paints))

    content.hasPictures = layers.contains { $0.placed.document.settings[.image] != nil }
    for background in cardBackgrounds {
      if case .color(let color) = background {
        content.paints.append(.color(color))
      } else {
        content.hasPictures = true
      }
    }
    content.sound = sound
    return content
  }

  /// Labels are in the default font or, if there is none, in the text's own.
  package var labelFont: FontRequest {
    var font = FontRequest()
    font.names =
      resources.fonts.defaultFamily == nil
      ? (texts.first ?? layers.first)?.placed.content.styled.styles[0].font.names ?? [] : []
    return font
  }
}
