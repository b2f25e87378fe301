import Document
import Export
import External
import Raster
import Rendering
import Support
import Typesetting

/// A clip ready to be drawn, with what reports, checks and exporters want to know of it.
package struct ComposedClip: Sendable {
  /// A text at rest, and the canvas position of its top left.
  package struct PlacedText {
    package let layout: TextLayout
    package let origin: Point
    /// Nil for straight text.
    package let bend: TextBend?
  }

  /// A layer at rest.
  package struct PlacedLayer {
    package let layer: Layer
    /// On the canvas, with a text's plate and stroke. It encloses a layer that is turned.
    package let bounds: Rect
    package let text: String?
    package let layout: TextLayout?
    /// From 0. Nil for a layer that lasts through all cards.
    package let card: Int?
  }

  package let tree: NodeTree
  /// Every font file that has a say in the clip, if only for one word of a swap or by its metrics.
  package let fontPaths: [String]
  package let timed: TimedClip
  package let context: ComposerContext
  private let cardBackgrounds: [Background]
  private let concessions: [Concession]

  init(
    _ timed: TimedClip, canvas: PixelRect, clip: ClipOptions, concessions: [Concession],
    direction: @autoclosure () -> Direction, context: ComposerContext
  ) throws {
    self.concessions = concessions
    var byCard: [Int: GroupNode] = [:]
    var cardBackgrounds: [Background] = []
    for (index, card) in timed.cards.enumerated() {
      guard let backdrop = card.clip.background else { continue }
      let background = try context.resources.background(
        backdrop, canvas: canvas, seed: context.seed)
      cardBackgrounds.append(background)
      guard let node = background.node(covering: canvas) else { continue }
      byCard[index] = GroupNode([node], frames: card.frames, rate: context.format.rate)
    }
    let backdrops = timed.cards.indices.compactMap { byCard[$0] }

    var tree = timed.tree(canvas: canvas, context: context)
    tree.nodes.insert(contentsOf: backdrops, at: 0)
    if timed.cards.contains(where: { $0.transition != nil }) {
      let sequence = CardSequence(
        timed: timed, backdrops: byCard, canvas: canvas, direction: direction(), context: context)
      tree.nodes = try sequence.nodes()
    }
    tree.background = try Self.background(of: clip, canvas: canvas, context: context)
    if !context.resources.videos.isEmpty { tree.films = context.resources.videos }
    fontPaths = context.resources.fontPaths
    self.tree = tree
    self.timed = timed
    self.context = context
    self.cardBackgrounds = cardBackgrounds
  }

  private static func background(
    of clip: ClipOptions, canvas: PixelRect, context: ComposerContext
  ) throws -> Background {
    if let footage = context.format.footage {
      let environment = context.resources.environment
      return .footage(
        FootageDecoder(footage, jobs: environment.jobs, glimpses: environment.media.glimpses))
    }
    guard let backdrop = clip.background else { return .color(Defaults.background) }
    return try context.resources.background(backdrop, canvas: canvas, seed: context.seed)
  }

  package var resources: Resources { context.resources }
  /// It sees a clip of a plain colour as that lies on `ground`.
  package func makeOnlooker(on ground: Color? = nil) -> Onlooker {
    var shown = tree
    if let ground, let own = tree.background.plainColor {
      let opaque = Color(red: own.red, green: own.green, blue: own.blue)
      shown.background = .color(ground.mixed(with: opaque, by: own.alpha))
    }
    return Onlooker(shown, cache: resources.environment.media.inspections)
  }

  package var sound: Soundtrack? {
    Soundtrack(
      tracks: context.format.sounds, layers: timed.allLayers.compactMap(\.sound),
      subtitlesOf: context.format.footage)
  }

  /// What was done to the inputs that a user may not expect. Unlike warnings, notes are no faults.
  package var notes: [Problem] {
    let ofFootage = (context.format.footage?.notes ?? []).map { Problem($0) }
    let ofPictures = timed.allLayers.compactMap(\.measured.styled.layer.animationNote).uniqued()
    let ofCaptions = timed.allLayers.compactMap(\.measured.pages?.noteOnAbsentKeywords)
    let seconds = tree.frameRate.time(ofFrame: tree.frameCount)
    return ofFootage + ofPictures + ofCaptions + context.format.notes(onEndAt: seconds)
      + notesOnClippedText
      + concessions.filter(\.losesContent).map(\.note).uniqued()
  }

  /// What only a report is to say: which texts have shrunk.
  package var minorNotes: [Problem] {
    concessions.filter { !$0.losesContent }.map(\.note).uniqued()
  }

  /// Every layer at rest, each group before its own.
  package var placedLayers: [PlacedLayer] {
    timed.inspectedLayers.map { layer in
      PlacedLayer(
        layer: layer.measured.styled.layer, bounds: layer.turn.bounds(of: layer.measured.bounds),
        text: layer.measured.styled.description, layout: layer.layout,
        card: layer.card)
    }
  }

  // MARK: The text

  private var texts: [TimedLayer] { timed.inspectedLayers.filter { $0.layout != nil } }

  package var firstText: PlacedText? {
    guard let text = timed.inspectedLayers.first(where: { $0.layout != nil }),
      let layout = text.layout
    else { return nil }
    return PlacedText(layout: layout, origin: text.origin, bend: text.measured.bend)
  }

  /// The number of the captions' words whose times are estimates.
  package var estimatedWords: Int {
    timed.allLayers.reduce(0) { $0 + ($1.measured.pages?.estimatedWords ?? 0) }
  }

  /// The pages of all captions. Nil if there are none.
  package var subtitles: FrameSource.Subtitles? {
    let layers = timed.allLayers.filter { $0.subtitles != nil }
    guard let first = layers.first else { return nil }
    return FrameSource.Subtitles(language: first.measured.pages?.style.lang?.value.tag) {
      try layers.flatMap { try $0.subtitles?() ?? [] }.sorted { $0.start < $1.start }
    }
  }

  /// How many letters and figures there are, each of which may move alone.
  package var pieceCount: Int { timed.inspectedLayers.reduce(0) { $0 + $1.pieceCount } }

  /// The font files in use, in the order of their first letters.
  package var fonts: [FontFile] {
    let runs = texts.compactMap(\.layout).flatMap(\.data.runs)
    var seen: Set<ObjectIdentifier> = []
    return runs.map(\.font.file).filter { seen.insert(ObjectIdentifier($0)).inserted }
  }

  /// The frames in which a text, a picture or a card may bring colours of its own.
  package var framesOfNewColors: [Int] {
    let layers = timed.inspectedLayers.filter(\.hasOwnInk)
    let late = layers.filter { $0.frames.count < tree.frameCount }
    let frames = late.map { min(tree.frame(at: $0.rest.upperBound), $0.frames.upperBound - 1) }
    return frames.uniqued().sorted()
  }

  /// Labels are in the default font or, if there is none, in the text's own.
  package var labelFont: FontRequest {
    var font = FontRequest()
    if resources.fonts.defaultFamily == nil {
      font.names = texts.first?.layout?.data.styles[0].font.names ?? []
    }
    return font
  }

  /// Of its pictures, and of the backgrounds that are no plain colour.
  package var bitmapBytes: Int {
    let spread = ([tree.background] + cardBackgrounds).count { $0.plainColor == nil }
    return resources.pictureBytes + spread * tree.canvas.byteCount(in: .color)
  }

  // MARK: The colours

  /// The paints that a palette should keep exact, those of the text first.
  package var paints: [Paint] {
    var ofTexts: [Paint] = []
    var ofOthers: [Paint] = []
    var spoken: [Paint] = []
    for index in timed.inspectedLayers.indices {
      let layer = timed.inspectedLayers[index].measured.styled
      if layer.layer.richText != nil {
        ofTexts += layer.paints
      } else if layer.layer.file == nil {
        ofOthers += layer.paints
      }
      spoken += layer.speech?.effect.paints ?? []
    }
    return ofTexts + ofOthers + spoken + cardBackgrounds.compactMap(\.plainColor).map(Paint.color)
  }

  /// Whether the clip, a layer or a card shows more colours than its paints.
  package var hasPictures: Bool {
    resources.hasPictures || timed.allLayers.contains { $0.measured.styled.layer.showsPicture }
      || tree.hasBlends || resources.shaderFacts.areUsed
      || cardBackgrounds.contains { $0.plainColor == nil }
  }
}

extension Layer {
  var showsPicture: Bool {
    if case .picture = style.background?.value { true } else { file != nil }
  }
}

extension Background {
  /// Nil for a gradient, a picture or footage.
  package var plainColor: Color? {
    if case .color(let color) = self { color } else { nil }
  }
}
