import Document
import Effects
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// A layer that knows how long it would like to be, and waits for its frames.
struct ReadyLayer {
  /// What the layer shows. Captions bring their own times.
  private enum Content {
    case text(TextLayout, fittedBy: TextFitter)
    case figure(Figure)
    case captions(TimedCaptions)
  }

  let measured: MeasuredLayer
  let timeline: Timeline
  private let content: Content

  init(_ measured: MeasuredLayer, context: ComposerContext) throws {
    self.measured = measured
    timeline = try Timeline(of: measured, warnings: context.resources.warnings)
    switch measured.content {
    case .text(let layout, let fitter): content = .text(layout, fittedBy: fitter)
    case .figure(let figure): content = .figure(figure)
    case .pages(let pages): content = .captions(try TimedCaptions(pages, context: context))
    }
  }

  private var captions: TimedCaptions? {
    if case .captions(let captions) = content { captions } else { nil }
  }

  var isStill: Bool { timeline.isStill && captions == nil }

  func naturalLength(rest: Double) -> Double {
    captions?.length ?? timeline.naturalLength(rest: rest)
  }

  /// `place` is where the length was given.
  func timed(in frames: Range<Int>, place: Place?, context: ComposerContext) throws -> TimedLayer {
    func builder() throws -> NodeBuilder {
      let schedule = try timeline.schedule(
        frameCount: frames.count, rate: context.format.rate, place: place,
        warnings: context.resources.warnings)
      return NodeBuilder(
        layer: measured, frames: frames, schedule: schedule, isStill: isStill, context: context)
    }
    return switch content {
    case .text(let layout, let fitter): try builder().text(layout, fitter: fitter)
    case .figure(let figure): try builder().figure(figure)
    case .captions(let captions): captions.layer(measured, in: frames)
    }
  }
}

/// A layer with its node and its time.
struct TimedLayer: Sendable {
  let measured: MeasuredLayer
  let node: any Node
  /// The text at rest. Nil for any other layer.
  let layout: TextLayout?
  /// In the clip's frames and seconds.
  let frames: Range<Int>
  let rest: ClosedRange<Double>
  let restTime: Double
  let isStill: Bool
  let opacity: Double
  /// For captions, the pages that stand for all in reports and checks.
  var samplePages: [TimedLayer]?

  /// How many parts of the layer may move alone.
  var pieceCount: Int { layout?.data.slices.count ?? 1 }

  /// The canvas position of the top left at rest.
  var origin: Point {
    if let layout, let text = node as? TextNode { return text.origin(of: layout) }
    return Point(x: measured.box.minX, y: measured.box.minY)
  }

  func isAtRest(at time: Double) -> Bool {
    time + 1e-9 >= rest.lowerBound && time - 1e-9 <= rest.upperBound
  }

  /// The node on its own clock. A layer that lasts to the clip's end also shows at that very
  /// moment, which a still may ask for.
  func group(inClipOf frameCount: Int, rate: Fraction, parts: Moment.Parts = .all) -> GroupNode {
    let end = frames.upperBound == frameCount ? Int.max : frames.upperBound
    return GroupNode(
      [node], frames: frames.lowerBound..<end, rate: rate, opacity: opacity, parts: parts)
  }
}
