/// Nodes as they are at one moment, whatever the clock says.
package struct FrozenNode: Node {
  private let children: [any Node]
  private let moment: Moment

  package init(_ children: [any Node], at moment: Moment) {
    self.children = children
    self.moment = moment
  }

  package func draw(in context: GraphicsContext) throws {
    let recorder = context.recorder
    let outer = recorder.moment
    recorder.moment = moment
    defer { recorder.moment = outer }
    try context.draw(stacked: children)
  }

  package func isAlike(at first: Moment, and second: Moment) -> Bool { true }
}

/// A node that is not drawn before a frame. Unlike a group, it leaves the clock as it is.
package struct WithheldNode: Node {
  private let child: any Node
  private let firstFrame: Int

  package init(_ child: any Node, until firstFrame: Int) {
    self.child = child
    self.firstFrame = firstFrame
  }

  package func draw(in context: GraphicsContext) throws {
    if context.moment.frame >= firstFrame { try child.draw(in: context) }
  }

  package func isAlike(at first: Moment, and second: Moment) throws -> Bool {
    if max(first.frame, second.frame) < firstFrame { return true }
    if min(first.frame, second.frame) < firstFrame { return false }
    return try child.isAlike(at: first, and: second)
  }
}
