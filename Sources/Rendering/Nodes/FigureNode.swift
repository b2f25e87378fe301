import Raster

/// Draws a figure, as a `TextRenderer` draws text.
package protocol FigureRenderer: PredictableRenderer {
  /// The context's origin is the figure's top left.
  func draw(_ figure: Figure, in context: GraphicsContext)
}

/// A node that shows one figure.
package protocol FigureNode: Node {
  var figure: Figure { get }
  /// The canvas position of the figure's top left.
  var origin: Point { get set }
  /// Nil for a figure that stands still.
  var renderer: (any FigureRenderer)? { get }
}

extension FigureNode {
  package func draw(in context: GraphicsContext) {
    var context = context
    context.translateBy(x: origin.x, y: origin.y)
    if let renderer {
      renderer.draw(figure, in: context)
    } else {
      context.draw(figure, look: figure.look)
    }
  }

  package func isAlike(at first: Moment, and second: Moment) -> Bool {
    guard figure.isAlike(at: first, and: second) else { return false }
    return renderer?.isAlike(at: first.time, and: second.time) ?? true
  }
}

/// A rectangle or an ellipse, painted with its look's fill.
package struct ShapeNode: FigureNode {
  package let figure: Figure
  package var origin: Point
  package let renderer: (any FigureRenderer)?

  package init(_ figure: Figure, at origin: Point, renderer: (any FigureRenderer)? = nil) {
    self.figure = figure
    self.origin = origin
    self.renderer = renderer
  }
}

/// A picture or a video. It keeps its own colours, and takes only shadows and a glow from its look.
package struct PictureNode: FigureNode {
  package let figure: Figure
  package var origin: Point
  package let renderer: (any FigureRenderer)?

  package init(_ figure: Figure, at origin: Point, renderer: (any FigureRenderer)? = nil) {
    self.figure = figure
    self.origin = origin
    self.renderer = renderer
  }
}

extension Figure {
  /// A `ShapeNode` or a `PictureNode`, whichever this figure is.
  package func node(at origin: Point, renderer: (any FigureRenderer)? = nil) -> any FigureNode {
    if artwork.hasOwnColors { return PictureNode(self, at: origin, renderer: renderer) }
    return ShapeNode(self, at: origin, renderer: renderer)
  }
}
