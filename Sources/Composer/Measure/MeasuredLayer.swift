import Document
import Effects
import Raster
import Rendering
import Support
import Typesetting

/// A layer at the size that it takes in a room.
///
/// Measuring changes nothing and says nothing, so a layer may be tried in several rooms. Whoever
/// keeps a measurement reports its `warnings`, and moves it to where it belongs.
struct MeasuredLayer: Sendable {
  /// What the layer shows at rest.
  enum Content {
    case text(TextLayout, fittedBy: TextFitter)
    case figure(Figure)
    case pages(CaptionPages)
  }

  let styled: StyledLayer
  let content: Content
  /// What the content is aligned in.
  private(set) var box: Rect
  /// Where the content sits in `box`: 0 at its left or top, 1 at its right or bottom.
  let alignment: Point
  /// What is seen at rest, with plates and strokes.
  private(set) var bounds: Rect
  let warnings: [Problem]

  var style: Style { styled.layer.style }

  var layout: TextLayout? {
    if case .text(let layout, _) = content { layout } else { nil }
  }

  var pages: CaptionPages? {
    if case .pages(let pages) = content { pages } else { nil }
  }

  /// The content's own rectangle, without plates and strokes.
  var block: Rect { layout.map { box.placing($0, at: alignment) } ?? box }

  /// What the layer's effects move. Nil for captions, whose pages each have their own.
  var subject: (any EffectSubject)? {
    switch content {
    case .text(let layout, _): LookTable(layout)
    case .figure(let figure): figure
    case .pages: nil
    }
  }

  func moved(dx: Double, dy: Double) -> MeasuredLayer {
    var moved = self
    moved.box = box.offsetBy(dx: dx, dy: dy)
    moved.bounds = bounds.offsetBy(dx: dx, dy: dy)
    return moved
  }
}

extension StyledLayer {
  func measured(in room: Room, context: ComposerContext) throws -> MeasuredLayer {
    try locating(at: place) {
      switch content {
      case .text(let text):
        return try TextMeasurer(self, text: text, room: room, context: context).measure()
      case .figure(let look):
        return try FigureMeasurer(styled: self, room: room, context: context).measure(look: look)
      case .captions(let captions):
        let pages = try CaptionPages(captions, style: layer.style, room: room, context: context)
        return MeasuredLayer(
          styled: self, content: .pages(pages), box: room.rect, alignment: room.alignment,
          bounds: room.rect, warnings: pages.warnings)
      }
    }
  }
}

extension Rect {
  /// A layout's rectangle, aligned in this one.
  func placing(_ layout: TextLayout, at alignment: Point) -> Rect {
    placing(width: layout.bounds.width, height: layout.bounds.height, at: alignment)
  }
}
