import Raster

/// A background as a layer, so that it can come and go.
package struct BackdropLayer: Layer {
  package private(set) var color: Color?
  private var picture: Picture?
  private let rect: Rect

  package init(_ background: Background, canvas: PixelRect) {
    rect = canvas.rect
    if case .color(let color) = background { self.color = color }
    if case .bitmap(let bitmap, _) = background { picture = Picture(bitmap) }
  }

  package func draw(in context: GraphicsContext) {
    if let color { context.fill(Path(rect), with: .color(color)) }
    if let picture { context.draw(picture, in: rect) }
  }

  package func isAlike(at first: Moment, and second: Moment) -> Bool { true }
}
