import Effects
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// A layer with its place and its time settled.
struct ResolvedLayer: Sendable {
  /// The node that draws the layer.
  enum Drawing {
    case text(TextNode, atRest: TextLayout)
    case figure(any FigureNode)
  }

  let placed: PlacedLayer
  private(set) var drawing: Drawing
  /// In the clip's frames and seconds.
  let frames: Range<Int>
  let rest: ClosedRange<Double>
  let restTime: Double
  private let opacity: Double

  /// `place` is where the length was given.
  init(_ placed: PlacedLayer, frames: Range<Int>, place: Place?, context: LayerContext) throws {
    let (content, rate, seed) = (placed.content, context.rate, context.seed)
    let schedule = try placed.timeline.schedule(
      frameCount: frames.count, rate: rate, place: place, warnings: context.resources.warnings)
    let start = rate.time(ofFrame: frames.lowerBound)
    (self.placed, self.frames, restTime) = (placed, frames, start + schedule.restTime)
    rest = start + schedule.rest.lowerBound...start + schedule.rest.upperBound
    opacity =
      try placed.document.settings.value(.opacity) { text in
        guard let value = try? Parse.length(text, percentOf: 1).pixels, value <= 1 else {
          throw Parse.wrong(text, is: "an opacity", "Use 0 to 1.")
        }
        return value
      } ?? 1

    let effects = content.decorations + schedule.effects + placed.speech
    let fitted: TextLayout
    switch placed.body {
    case .text(let layout):
      fitted = layout
    case .figure(let figure):
      let renderer = FigureEffectRenderer(effects, figure: figure, seed: seed)
      let origin = Point(x: placed.box.minX, y: placed.box.minY)
      drawing = .figure(figure.node(at: origin, renderer: renderer))
      return
    }
    guard let counter = content.counter, let count = schedule.count else {
      let renderer = EffectRenderer(effects, text: LookTable(fitted), seed: seed)
      let node = TextNode(
        box: placed.box, alignment: placed.alignment, text: renderer.text, renderer: renderer)
      drawing = .text(node, atRest: fitted)
      return
    }
    let numbers = counter.numbers.texts(during: count, rate: rate)
    let text = try content.padded(
      for: numbers, alignment: placed.fitter.style.alignment.fraction(in: .ltr))
    let renderers = Memo<String, EffectRenderer>(capacity: 64)
    @Sendable func renderer(showing number: String) throws -> EffectRenderer {
      try renderers.value(for: number) {
        let layout = try placed.fitter.layout(
          content.typesetter(for: text(number)), size: fitted.fontSize, overflow: .clip)
        return EffectRenderer(effects, text: LookTable(layout), seed: seed)
      }
    }
    let change = Int(
      (effects.filter(\.effect.playsOnChange).map(\.length).max() ?? 0) * rate.value + 0.5)
    let lastFrame = Int(schedule.restTime * rate.value + 1e-6)
    let layout = try renderer(showing: numbers[numbers.count - 1]).text.layout
    let node = TextNode(box: placed.box, alignment: placed.alignment) { moment in
      var renderer = try renderer(
        showing: numbers[moment.isAtRest ? numbers.count - 1 : min(moment.frame, numbers.count - 1)]
      )
      renderer.changes.trend = counter.numbers.trend
      if change > 0, !moment.isAtRest {
        renderer.changes.slices = counter.slot.changes(
          in: renderer.text.layout, texts: numbers, frame: moment.frame, length: change,
          lastFrame: lastFrame)
      }
      return TextNode.Content(text: renderer.text, renderer: renderer)
    }
    drawing = .text(node, atRest: layout)
  }

  /// At rest. Nil for a figure.
  var layout: TextLayout? {
    if case .text(_, let layout) = drawing { layout } else { nil }
  }

  /// How many parts of the layer may move alone.
  var pieceCount: Int { layout?.data.slices.count ?? 1 }

  /// The canvas position of the top left at rest.
  var origin: Point {
    switch drawing {
    case .text(let node, let layout): node.origin(of: layout)
    case .figure(let node): node.origin
    }
  }

  private var node: any Node {
    switch drawing {
    case .text(let node, _): node
    case .figure(let node): node
    }
  }

  mutating func moveBy(dx: Double, dy: Double) {
    switch drawing {
    case .text(var node, let layout):
      node.box = node.box.offsetBy(dx: dx, dy: dy)
      drawing = .text(node, atRest: layout)
    case .figure(var node):
      node.origin = Point(x: node.origin.x + dx, y: node.origin.y + dy)
      drawing = .figure(node)
    }
  }

  var isText: Bool { placed.document.isText }
  func isAtRest(at time: Double) -> Bool {
    time + 1e-9 >= rest.lowerBound && time - 1e-9 <= rest.upperBound
  }

  /// A layer that lasts to the end of `scene` also shows at that very moment, which a still may ask for.
  func timed(in scene: Scene, parts: Moment.Parts = .all) -> GroupNode {
    GroupNode(
      [node],
      frames: frames
        .lowerBound..<(frames.upperBound == scene.frameCount ? .max : frames.upperBound),
      rate: scene.frameRate, opacity: opacity, parts: parts)
  }
}
