import Document
import Effects
import Raster
import Rendering
import Support
import Typesetting

/// The layers of one list after the first stage.
struct StyledLayers: Sendable {
  private(set) var graph: LayerGraph
  /// Nil for a layer that is left out.
  private(set) var layers: [StyledLayer?]

  init(_ graph: LayerGraph, context: ComposerContext) throws {
    self.graph = graph
    layers = try zip(graph.layers, graph.isShown).map { layer, isShown in
      guard isShown, !context.resources.environment.excusedLayers.contains(layer.mark) else {
        return nil
      }
      return try layer.blaming {
        try locating(at: layer.place) { try StyledLayer(layer, context: context) }
      }
    }
  }

  mutating func leaveOut(_ index: Int) { layers[index] = nil }

  /// The layers at these positions alone, among which are all that their relations name.
  func keeping(_ positions: [Int]) throws -> StyledLayers {
    var kept = self
    kept.graph = try LayerGraph(positions.map { graph.layers[$0] })
    kept.layers = positions.map { layers[$0] }
    return kept
  }

  /// Changes the layers of the group that these positions lead to.
  mutating func update(at path: ArraySlice<Int>, _ change: (inout StyledLayers) throws -> Void)
    rethrows
  {
    guard let first = path.first else { return try change(&self) }
    guard case .group(var children, let panel) = layers[first]?.content else { return }
    try children.update(at: path.dropFirst(), change)
    layers[first]?.content = .group(children, panel: panel)
  }
}

/// A layer with its fonts, its looks and its effects, before it has a size or a time.
package struct StyledLayer: Sendable {
  /// What the layer shows.
  indirect enum Content {
    case text(TextContent)
    case figure(Look)
    /// Each page is styled when it is wanted.
    case captions(Captions)
    case group(StyledLayers, panel: Look)
  }

  @Boxed package private(set) var layer: Layer
  var content: Content
  package private(set) var effects: [ChosenEffect] = []
  /// Plates, markers, underlines and strikes.
  private(set) var decorations: [ScheduledEffect] = []
  /// For a page of captions, the effect that follows its speech.
  package var speech: ScheduledEffect?
  /// Those that the finished layer goes through.
  package let shaders: [Shader]
  let hasPlate: Bool
  /// How far a text's plates and strokes reach beyond its lines.
  private(set) var outset = Outset()
  /// Nil unless it is a bent text.
  let curve: TextCurve?

  init(_ given: Layer, context: ComposerContext) throws {
    let layer = try PictureFitter.settlingFit(of: given, context: context)
    self.layer = layer
    try TypeConflicts(layer: layer).checkKeys()
    curve = layer.kind == .text ? try TextCurve(of: layer) : nil
    shaders = try ShaderChooser(context: context, parameters: layer.style.param).shaders(
      named: layer.style.shader)
    if let captions = layer.captions {
      content = .captions(captions)
      hasPlate = false
      return
    }

    let place = layer.richText?.place
    let counter = try layer.richText.flatMap { try Counter(for: layer.style, in: $0) }
    let text = counter?.slots.text ?? layer.richText
    var style = layer.style
    // A group's stagger is between its layers, and not its effect's.
    if layer.kind == .group { style.stagger = nil }
    let spans = SpanTree(layerStyle: style, spans: text?.styles ?? [RichText.SpanStyle()])
    let styler = Styler(spans: spans, context: context)
    // A misspelt parameter is best told among those of the layer's shader.
    if let color = style.color, !style.param.isEmpty {
      _ = try styler.paint(color.value, at: color.place, inSpan: 0)
    }
    let chooser = EffectChooser(spans: spans, isCounting: counter != nil, context: context)
    let effects = try locating(at: place) { try chooser.effects() }
    self.effects = effects
    decorations = try styler.decorations()
    hasPlate = spans.styledIndices.contains { spans.own($0).plate != nil }

    guard let text else {
      content = try Self.content(of: layer, styler: styler)
      return
    }
    content = try locating(at: place) {
      let styles = try styler.textStyles(of: text, effects: effects)
      let styled = StyledText(spans: text.spans, styles: styles)
      var content = try TextContent(styled, counter: counter, style: layer.style, context: context)
      try content.addSwap(of: text, in: layer.style)
      try TypeConflicts(layer: layer).check(content)
      return .text(content)
    }
    outset = Outset(decorations: decorations, looks: looks)
  }

  private static func content(of layer: Layer, styler: Styler) throws -> Content {
    let look = try styler.look(ofSpan: 0, inheriting: Look())
    if layer.isLine { return .figure(layer.lookOfLine(look)) }
    guard let graph = layer.children else { return .figure(look) }
    // Its colour is for its texts.
    var panel = look
    panel.fill = .color(.clear)
    if let background = layer.style.background, case .paint(let paint) = background.value {
      panel.fill = try styler.paint(paint, at: background.place, inSpan: 0)
    }
    return .group(try StyledLayers(graph, context: styler.context), panel: panel)
  }

  /// The layer with its own text for 0, and with one of its shorter ones from 1.
  func withWording(_ index: Int, context: ComposerContext) throws -> StyledLayer {
    guard index > 0 else { return self }
    var shorter = layer
    shorter.content = .text(layer.shorter[index - 1])
    return try StyledLayer(shorter, context: context)
  }

  var children: StyledLayers? {
    if case .group(let children, _) = content { children } else { nil }
  }

  /// What to blame for a fault of what the layer shows.
  package var place: Place? { layer.richText.map(\.place) ?? layer.place }

  package var text: TextContent? {
    if case .text(let text) = content { text } else { nil }
  }

  /// What it says, as a reader would quote it. Nil for a figure.
  package var description: String? {
    switch content {
    case .text(let text): text.description
    case .figure, .group: nil
    case .captions(let captions):
      captions.transcript.cues.map { $0.text.replacing("\n", with: " ") }.joined(separator: "\n")
    }
  }

  package var looks: [Look] {
    switch content {
    case .text(let text): text.looks
    case .figure(let look), .group(_, let look): [look]
    case .captions: []
    }
  }

  var hasStroke: Bool { looks.contains { $0.stroke != .zero } }

  /// Every paint that the layer uses in full strength.
  var paints: [Paint] {
    var paints: [Paint] = []
    for look in looks {
      if layer.kind != .group || !look.fill.isInvisible { paints.append(look.fill) }
      if look.stroke != .zero { paints.append(look.strokePaint) }
      paints += look.shadows.compactMap(\.paint)
    }
    for decoration in decorations { paints += decoration.effect.paints }
    for chosen in effects { paints += chosen.schedule.effect.paints }
    return paints
  }
}
