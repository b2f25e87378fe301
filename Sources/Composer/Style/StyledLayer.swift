import Document
import Effects
import Raster
import Rendering
import Support
import Typesetting

/// The layers of one list after the first stage.
struct StyledLayers {
  let graph: LayerGraph
  /// Nil for a layer that is left out.
  let layers: [StyledLayer?]

  init(_ graph: LayerGraph, context: ComposerContext) throws {
    self.graph = graph
    layers = try zip(graph.layers, graph.isShown).map { layer, isShown in
      guard isShown else { return nil }
      return try locating(at: layer.place) { try StyledLayer(layer, context: context) }
    }
  }
}

/// A layer with its fonts, its looks and its effects, before it has a size or a time.
struct StyledLayer: Sendable {
  /// What the layer shows.
  enum Content {
    case text(TextContent)
    case figure(Look)
    /// Each page is styled when it is wanted.
    case captions(Captions)
  }

  let layer: Layer
  var content: Content
  private(set) var effects: [ChosenEffect] = []
  /// Plates, markers and underlines.
  private(set) var decorations: [ScheduledEffect] = []
  /// For a page of captions, the effect that follows its speech.
  var speech: ScheduledEffect?
  let hasPlate: Bool

  init(_ layer: Layer, context: ComposerContext) throws {
    self.layer = layer
    if let captions = layer.captions {
      content = .captions(captions)
      hasPlate = false
      return
    }

    let place = layer.richText?.place
    let counter = try layer.richText.flatMap { try LayerCounter(for: layer.style, in: $0) }
    let text = counter?.slot.text ?? layer.richText
    let spans = SpanTree(layerStyle: layer.style, spans: text?.styles ?? [RichText.SpanStyle()])
    let chooser = EffectChooser(spans: spans, isCounting: counter != nil, context: context)
    let effects = try locating(at: place) { try chooser.effects() }
    let styler = Styler(spans: spans, context: context)
    self.effects = effects
    decorations = try styler.decorations()
    hasPlate = spans.styledIndices.contains { spans.own($0).plate != nil }

    guard let text else {
      content = .figure(try styler.look(ofSpan: 0, inheriting: Look()))
      return
    }
    content = try locating(at: place) {
      let styles = try styler.textStyles(of: text, effects: effects)
      let styled = StyledText(spans: text.spans, styles: styles)
      return .text(try TextContent(styled, counter: counter, style: layer.style, context: context))
    }
  }

  /// What to blame for a fault of what the layer shows.
  var place: Place? { layer.richText.map(\.place) ?? layer.place }

  var text: TextContent? {
    if case .text(let text) = content { text } else { nil }
  }

  /// What it says, as a reader would quote it. Nil for a figure.
  var description: String? {
    switch content {
    case .text(let text): text.description
    case .figure: nil
    case .captions(let captions):
      captions.transcript.cues.map { $0.text.replacing("\n", with: " ") }.joined(separator: "\n")
    }
  }

  var looks: [Look] {
    switch content {
    case .text(let text): text.styled.styles.compactMap { $0.attributes[Look.self] }
    case .figure(let look): [look]
    case .captions: []
    }
  }

  var hasStroke: Bool { looks.contains { $0.stroke != .zero } }

  /// Every paint that the layer uses in full strength.
  var paints: [Paint] {
    var paints: [Paint] = []
    for look in looks {
      paints.append(look.fill)
      if look.stroke != .zero { paints.append(look.strokePaint) }
      paints += look.shadows.compactMap(\.paint)
    }
    let animators = (decorations + effects.map(\.schedule)).flatMap(\.effect.animators)
    return paints + animators.flatMap(\.paints)
  }
}
