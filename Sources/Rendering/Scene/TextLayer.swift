import Raster
import Typesetting

/// Text in a box, drawn by a renderer.
package struct TextLayer: Layer {
  package typealias Content = (text: LookTable, renderer: any TextRenderer)

  package var box: Rect
  /// Where the block sits in the box: 0 at its left or top, 1 at its right or bottom.
  package var alignment: Point
  /// The layout and renderer for a moment. Most layers have one layout; a counter has many.
  package var content: @Sendable (Moment) throws -> Content

  package init(box: Rect, alignment: Point, content: @escaping @Sendable (Moment) throws -> Content)
  {
    (self.box, self.alignment, self.content) = (box, alignment, content)
  }

  /// The canvas position of a layout's top left.
  package func origin(of layout: TextLayout) -> Point {
    Point(
      x: box.minX + (box.width - layout.bounds.width) * alignment.x,
      y: box.minY + (box.height - layout.bounds.height) * alignment.y)
  }

  package func draw(in context: GraphicsContext) throws {
    let (text, renderer) = try content(context.moment)
    var context = context
    let origin = origin(of: text.layout)
    context.translateBy(x: origin.x, y: origin.y)
    context.looks = text
    renderer.draw(layout: text.layout, in: &context)
  }

  package func isAlike(at first: Moment, and second: Moment) throws -> Bool {
    let (before, after) = (try content(first), try content(second))
    guard before.text === after.text, let renderer = after.renderer as? EffectRenderer else {
      return false
    }
    return renderer.isAlike(at: first.time, and: second.time)
  }
}
