import Raster

/// Nodes on a panel, which may cut them off at its edge.
package struct BoxNode: Node {
  /// The canvas position of the panel's top left. The children have positions of their own.
  package let origin: Point
  /// From the back to the front.
  package let panel: [Figure]
  package let children: [any Node]
  /// On the canvas.
  private let edge: Path?

  package init(at origin: Point, panel: [Figure], children: [any Node] = [], edge: Path? = nil) {
    self.origin = origin
    self.panel = panel
    self.children = children
    self.edge = edge
  }

  package func draw(in context: GraphicsContext) throws {
    var local = context
    local.translateBy(x: origin.x, y: origin.y)
    for figure in panel { local.draw(figure, look: figure.look) }
    try drawChildren(in: context)
  }

  /// Draws them over all that is drawn so far.
  package func drawChildren(in context: GraphicsContext) throws {
    var context = context
    if let edge { context.clip(toFrame: edge) }
    context.recorder.endPasses()
    for child in children { try child.draw(in: context) }
  }

  package func isAlike(at first: Moment, and second: Moment) throws -> Bool {
    try children.allSatisfy { try $0.isAlike(at: first, and: second) }
  }
}
