import Motion

/// Nodes that come and go together, share a clock, and fade as one.
package struct GroupNode: Node {
  /// From the back to the front.
  package let children: [any Node]
  /// When the group is there, on the clock of its parent. Its own clock starts with the first.
  package let frames: Range<Int>
  /// Applies to the finished group, so that no child shows through another.
  package let opacity: Double
  /// What is drawn of the children. `all` leaves the choice to the groups further out.
  package let parts: Moment.Parts
  package var compositing = Compositing()
  private let startTime: Double

  package init(
    _ children: [any Node], frames: Range<Int>, rate: Fraction, opacity: Double = 1,
    parts: Moment.Parts = .all
  ) {
    self.children = children
    self.frames = frames
    self.opacity = opacity
    self.parts = parts
    startTime = rate.time(ofFrame: frames.lowerBound)
  }

  package func draw(in context: GraphicsContext) throws {
    let recorder = context.recorder
    let outer = recorder.moment
    guard frames.contains(outer.frame) else { return }
    recorder.moment = ownMoment(at: outer)
    defer { recorder.moment = outer }
    if compositing.isolates {
      try compositing.draw(opacity: opacity, at: outer, in: context) { try drawChildren(context) }
    } else {
      try context.drawAsOne(opacity: opacity) { try drawChildren(context) }
    }
  }

  private func drawChildren(_ context: GraphicsContext) throws {
    for child in children {
      try child.draw(in: context)
      // The next child's plate and shadow lie over this child's letters.
      context.recorder.endPasses()
    }
  }

  package func isAlike(at first: Moment, and second: Moment) throws -> Bool {
    let isThere = frames.contains(first.frame)
    guard isThere == frames.contains(second.frame) else { return false }
    guard isThere else { return true }
    guard try compositing.isAlike(at: first, and: second) else { return false }
    return try children.allSatisfy { child in
      try child.isAlike(at: ownMoment(at: first), and: ownMoment(at: second))
    }
  }

  private func ownMoment(at outer: Moment) -> Moment {
    var moment = outer
    moment.time = max(outer.time - startTime, 0)
    moment.frame = outer.frame - frames.lowerBound
    if parts != .all { moment.parts = parts }
    return moment
  }
}
