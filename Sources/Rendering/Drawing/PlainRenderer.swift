import Typesetting

/// Draws the text as it is laid out.
package struct PlainRenderer: TextRenderer {
  package init() {}

  package func draw(layout: TextLayout, in context: inout GraphicsContext) {
    for line in layout { context.draw(line) }
  }
}
