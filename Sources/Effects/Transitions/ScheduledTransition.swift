import Document
import Motion
import Platform
import Raster
import Rendering
import Typesetting

/// A transition with its frames, its canvas and its direction.
package struct ScheduledTransition: Sendable {
  package let transition: Transition
  /// In the first the old card is seen as it ended. In the one after the last, the new card is.
  package let frames: Range<Int>
  let canvas: PixelRect
  fileprivate let start: Double
  fileprivate let length: Double
  fileprivate let direction: Direction

  package init(
    _ transition: Transition, frames: Range<Int>, rate: Fraction, canvas: PixelRect,
    direction: Direction
  ) {
    self.transition = transition
    self.frames = frames
    self.canvas = canvas
    self.direction = direction
    start = rate.time(ofFrame: frames.lowerBound)
    length = rate.time(ofFrame: frames.count)
  }

  /// Nil while it does not play.
  func state(in context: GraphicsContext) -> TransitionState? {
    guard frames.contains(context.moment.frame) else { return nil }
    return TransitionState(self, recorder: context.recorder)
  }

  func isIdle(at first: Moment, and second: Moment) -> Bool {
    !frames.contains(first.frame) && !frames.contains(second.frame)
  }
}

/// What a movement's tracks give at one moment.
struct Placement {
  var transform = Transform.identity
  var opacity = 1.0
  var blur = 0.0

  /// Moves and blurs later drawing. The opacity is the caller's to apply.
  func apply(to context: inout GraphicsContext) {
    if blur > 0 { context.addFilter(.blur(radius: blur)) }
    context.transform = context.transform * transform
  }
}

/// A transition at one moment, which evaluates its tracks.
struct TransitionState {
  private let scheduled: ScheduledTransition
  private var evaluator: Evaluator
  /// −1 if all that goes across is mirrored.
  private let mirror: Double

  fileprivate init(_ scheduled: ScheduledTransition, recorder: Recorder) {
    self.scheduled = scheduled
    let sign = scheduled.direction.sign
    mirror = scheduled.transition.mirrors ? sign : 1
    evaluator = Evaluator(recorder: recorder)
    evaluator.playhead.easing = scheduled.transition.easing
    evaluator.playhead.window = scheduled.length
    // What multiplies by the direction, as an effect would, is not mirrored a second time.
    evaluator[.direction] = sign * mirror
    evaluator[.width] = scheduled.canvas.rect.width
    evaluator[.height] = scheduled.canvas.rect.height
    evaluator[.em] = min(scheduled.canvas.rect.width, scheduled.canvas.rect.height) / 8
    evaluator[.count] = 1
    go(to: (recorder.moment.time - scheduled.start) / scheduled.length)
  }

  /// From 0 to 1, evenly.
  var phase: Double { evaluator[.phase] }
  /// The same, eased. A spring takes it past 1.
  var progress: Double { evaluator[.progress] }

  mutating func go(to phase: Double) {
    let held = phase.clamped(to: 0...1)
    evaluator.playhead.progress = held
    evaluator[.phase] = held
    evaluator[.progress] = evaluator.playhead.ease(held)
  }

  /// The state of one of `count` letters that take their turns over `stagger` of the time.
  func ofLetter(_ index: Int, of count: Int, em: Double, stagger: Double) -> TransitionState {
    var state = self
    state.evaluator.unitKey = index
    state.evaluator[.index] = Double(index)
    state.evaluator[.count] = Double(count)
    state.evaluator[.em] = em
    let turn = count > 1 ? Double(index) / Double(count - 1) : 0.5
    state.go(to: (phase - turn * stagger) / (1 - stagger))
    return state
  }

  /// What the transition's shader knows of the old card or the new.
  func shaderSetting(isLeaving: Bool) -> ShaderSetting {
    var setting = evaluator.setting(for: scheduled.transition.shader.map { [$0] } ?? [])
    setting.period = scheduled.length
    setting.direction = scheduled.direction.sign
    setting.isLeaving = isLeaving
    return setting
  }

  func length(_ formula: Formula?, em: Double) -> Double {
    var evaluator = evaluator
    evaluator[.em] = em
    return formula.map { evaluator.value(of: $0) } ?? 0
  }

  func placement(by movement: Transition.Movement, about anchor: Point) -> Placement {
    func value(_ property: Property) -> Double {
      guard let track = movement.tracks[property] else { return property.rest }
      let salt = Property.all(of: .card).firstIndex(of: property) ?? 0
      return evaluator.value(of: track, rest: property.rest, salt: salt)
    }
    let size = value(.scale)
    let scale = Transform.scale(x: size * value(.scaleX), y: size * value(.scaleY))
    let turn = Transform.rotation(.degrees(mirror * value(.rotation)))
    let shift = Transform.translation(x: mirror * value(.x), y: value(.y))
    return Placement(
      transform: shift * (turn * scale).about(anchor),
      opacity: value(.opacity).clamped(to: 0...1), blur: max(value(.blur), 0))
  }

  /// Its inside is the new card's.
  var edge: SoftEdge? {
    guard let edge = scheduled.transition.edge else { return nil }
    let canvas = scheduled.canvas.rect
    let position = evaluator.value(of: edge.position, rest: edge.position == nil ? progress : 1)
    // One pixel is the softness of any clean edge.
    let softness = max(evaluator.value(of: edge.softness, rest: 0), 1)
    switch edge.shape {
    case .line:
      let angle = Angle.degrees(evaluator.value(of: edge.angle, rest: 90)).radians
      let heading = Point(x: mirror * sin(angle), y: -cos(angle))
      let way = abs(canvas.width * heading.x) + abs(canvas.height * heading.y)
      let reach = position * (way + softness) - way / 2
      return SoftEdge(from: canvas.middle, heading: heading, reach: reach, softness: softness)
    case .circle:
      let dx = mirror * (evaluator.value(of: edge.x, rest: 0.5) - 0.5) * canvas.width
      let dy = (evaluator.value(of: edge.y, rest: 0.5) - 0.5) * canvas.height
      let way = hypot(abs(dx) + canvas.width / 2, abs(dy) + canvas.height / 2)
      return SoftEdge(
        from: Point(x: canvas.midX + dx, y: canvas.midY + dy), heading: nil,
        reach: position * (way + softness), softness: softness)
    }
  }
}
