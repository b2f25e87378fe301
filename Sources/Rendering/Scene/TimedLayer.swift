import Motion

/// A layer that is there for some frames only, and whose own time starts with the first of them.
package struct TimedLayer: Layer {
  package let layer: any Layer
  private let opacity: Double
  private let frames: Range<Int>
  private let start: Double
  private let parts: Moment.Parts

  package init(
    _ layer: any Layer, frames: Range<Int>, rate: Fraction, opacity: Double = 1,
    parts: Moment.Parts = .all
  ) {
    self.opacity = opacity
    (self.layer, self.frames, start, self.parts) = (
      layer, frames, rate.time(ofFrame: frames.lowerBound), parts
    )
  }

  private func own(_ outer: Moment) -> Moment {
    var moment = outer
    (moment.time, moment.frame, moment.parts) = (
      max(outer.time - start, 0), outer.frame - frames.lowerBound, parts
    )
    return moment
  }

  package func draw(in context: GraphicsContext) throws {
    let outer = context.moment
    guard frames.contains(outer.frame) else { return }
    defer { context.recorder.moment = outer }
    context.recorder.moment = own(outer)
    var faded = context
    faded.opacity *= opacity
    try layer.draw(in: faded)
  }

  package func isAlike(at first: Moment, and second: Moment) throws -> Bool {
    guard frames.contains(first.frame) == frames.contains(second.frame) else { return false }
    return try !frames.contains(first.frame) || layer.isAlike(at: own(first), and: own(second))
  }
}
