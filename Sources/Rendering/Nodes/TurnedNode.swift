import Raster

/// A node under a transform that does not change.
package struct TurnedNode: Node {
  private let node: any Node
  private let turn: Transform

  package init(_ node: any Node, by turn: Transform) {
    self.node = node
    self.turn = turn
  }

  package func draw(in context: GraphicsContext) throws {
    var context = context
    context.transform = context.transform * turn
    try node.draw(in: context)
  }

  package func isAlike(at first: Moment, and second: Moment) throws -> Bool {
    try node.isAlike(at: first, and: second)
  }
}
