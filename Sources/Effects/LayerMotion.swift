import Document
import Raster
import Rendering
import Support
import Typesetting

/// Turns, moves, fades, blurs and wipes a finished layer as one, whatever it shows.
package struct LayerMotion: Sendable {
  /// Tracks at work on the layer.
  private struct Bound {
    let animator: BoundAnimator
    let zoom: Track<Formula>?

    init(_ tracks: LayerTracks, on subject: PieceTable, seed: UInt64) {
      var effect = Effect(name: "animate", kind: .emphasis)
      effect.duration = tracks.length
      effect.animators = [tracks.animator]
      var schedule = ScheduledEffect(effect)
      schedule.length = tracks.length
      animator = BoundAnimator.all(of: schedule, on: subject, seed: seed)[0]
      zoom = tracks.zoom
    }
  }

  /// The layer at one moment.
  private struct State {
    var pose = Pose()
    var zoom: Double?
  }

  private static let zoomLimit = 100.0
  /// Keeps a zoom's random numbers apart from those of the layer's other tracks.
  private static let zoomSalt = 9
  /// The largest zoom is looked for at this many moments, besides the keyframes.
  private static let zoomSamples = 64

  /// How the layer's picture zooms, if it has one.
  package var zoom: Zoom?
  /// Whether `color` reaches figures, as it does in any layer but a group.
  package var tintsFigures = true
  private let origin: Point
  private let subject: PieceTable
  private let rotation: Transform
  private let moving: Bound
  /// A still shows the layer at rest, so it takes only what never changes.
  private let resting: Bound
  private let isSteady: Bool
  /// Nil unless it does nothing but turn the layer.
  fileprivate let mereTurn: MorphParts.Turn?

  /// `outline` is a figure of the layer's size, whose top left lies at `origin` on the canvas.
  package init(
    _ tracks: LayerTracks, rotation: Angle, outline: Figure, at origin: Point,
    direction: Direction, seed: UInt64
  ) {
    self.origin = origin
    self.rotation = Transform.rotation(rotation)
      .about(Point(x: outline.bounds.midX, y: outline.bounds.midY))
    subject = PieceTable(outline, direction: direction)
    moving = Bound(tracks, on: subject, seed: seed)
    resting = Bound(tracks.steady, on: subject, seed: seed)
    isSteady = tracks.isSteady
    let middle = outline.bounds.offsetBy(dx: origin.x, dy: origin.y).middle
    let onlyTurns =
      tracks.animator.tracks.isEmpty && tracks.zoom == nil && tracks.animator.color == nil
    mereTurn = onlyTurns ? MorphParts.Turn(angle: rotation, pivot: middle) : nil
  }

  /// The turn at rest, on the canvas.
  package var turn: Transform { rotation.about(origin) }

  /// What the picture must be fine enough for.
  package func largestZoom(frameCount: Int, seed: UInt64) -> Double {
    let even = (0...Self.zoomSamples).map { Double($0) / Double(Self.zoomSamples) }
    let keyed = moving.zoom?.keyframes.map { min($0.position, 1) } ?? []
    return (even + keyed).reduce(1) { largest, progress in
      let time = progress * moving.animator.schedule.length
      let moment = Moment(time: time, frame: Int(progress * Double(frameCount)))
      let recorder = Recorder(moment: moment, seed: seed, viewport: .empty)
      return max(largest, state(for: recorder).zoom ?? 1)
    }
  }

  package func moving(_ node: any Node) -> any Node { MovingNode(content: node, motion: self) }

  private func state(for recorder: Recorder) -> State {
    let bound = recorder.moment.isAtRest ? resting : moving
    var state = State()
    var poser = Poser(bound.animator, on: subject, changes: TextChanges(), recorder: recorder)
    state.pose = poser.pose(of: bound.animator.table.units[0]) ?? Pose()
    state.pose.add(Pose(shape: rotation))
    guard let track = bound.zoom else { return state }

    let factor = poser.evaluator.value(of: track, rest: 1, salt: Self.zoomSalt)
    if factor > Self.zoomLimit {
      let cause = "in frame \(recorder.moment.frame), the zoom is \(factor.text())"
      recorder.fail(
        Limits.exceeded(
          cause, limit: Self.zoomLimit.text(), fix: "Write a factor, such as 1.2.",
          at: track.values.last?.place))
    }
    state.zoom = factor.clamped(to: 0...Self.zoomLimit)
    return state
  }

  fileprivate func draw(_ node: any Node, in context: GraphicsContext) throws {
    let state = state(for: context.recorder)
    guard state.pose.opacity > 0 else { return }
    var posed = context
    posed.translateBy(x: origin.x, y: origin.y)
    state.pose.apply(to: &posed)
    posed.translateBy(x: -origin.x, y: -origin.y)
    posed.opacity = context.opacity
    posed.zoom = zoom
    if let tint = state.pose.extras?.tint, tint.amount > 0 {
      posed.tint = LayerTint(tint, reachesFigures: tintsFigures)
    }
    if let zoom, let factor = state.zoom { posed.zoom?.factor = factor * zoom.baseFactor }
    try context.drawAsOne(opacity: state.pose.opacity) { try node.draw(in: posed) }
  }

  fileprivate func isAlike(at first: Moment, and second: Moment) -> Bool {
    isSteady || (first.isAtRest && second.isAtRest)
  }
}

/// A layer's node under its motion.
private struct MovingNode: Dissectable {
  let content: any Node
  let motion: LayerMotion

  func draw(in context: GraphicsContext) throws { try motion.draw(content, in: context) }

  func parts(in view: MorphView) throws -> MorphParts? {
    guard let turn = motion.mereTurn else { return nil }
    var parts = try (content as? any Dissectable)?.parts(in: view)
    parts?.turn = turn
    return parts
  }

  func isAlike(at first: Moment, and second: Moment) throws -> Bool {
    try motion.isAlike(at: first, and: second) && content.isAlike(at: first, and: second)
  }
}
