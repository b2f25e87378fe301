import Motion
import Raster
import Support

/// Where one unit is in its motion.
struct Playhead {
  /// From 0 to 1 through the unit's motion, or through one leg of it. Not eased.
  var progress = 1.0
  /// On the way back of an autoreverse.
  var isReturning = false
  /// The seconds from 0 to 1, for springs.
  var window = 1.0
  var easing = Easing.linear
  var isEasingForced = false

  /// The way back is 1 − f(t), not f(1 − t), so that it eases as the way there does.
  func ease(_ amount: Double, with own: Easing? = nil, share: Double = 1) -> Double {
    let curve = isEasingForced ? easing : own ?? easing
    return isReturning
      ? 1 - curve.value(at: 1 - amount, window: window * share)
      : curve.value(at: amount, window: window * share)
  }
}

/// Evaluates formulas and tracks for one unit at a time.
struct Evaluator {
  var playhead = Playhead()
  /// The unit, which `random()` depends on.
  var subject = 0
  private var variables = [Double](repeating: 0, count: Variable.allCases.count)
  private let seed: Digest
  private let recorder: Recorder

  init(recorder: Recorder) {
    self.recorder = recorder
    seed = Digest(recorder.seed)
    self[.time] = recorder.moment.time
    self[.frame] = Double(recorder.moment.frame)
  }

  subscript(variable: Variable) -> Double {
    get { variables[variable.rawValue] }
    set { variables[variable.rawValue] = newValue }
  }

  /// `salt` keeps the `random()` of one property apart from that of another.
  func value(of formula: Formula, salt: Int = 0) -> Double {
    let value = formula.expression.evaluate(variables, seed: seed, subject: subject &* 64 &+ salt)
    if value.isFinite { return value.clamped(to: -1e7...1e7) }
    recorder.fail(
      Problem(
        "the expression gives \(value.isNaN ? "no number" : "infinity") in frame \(recorder.moment.frame), at index \(self[.index].text())",
        fix:
          "Look for a division by zero, a root or logarithm of a negative number, or a huge parameter.",
        at: formula.place))
    return 0
  }

  /// The two keyframes around the playhead, and the eased way from the first to the second.
  private func segment<Value>(of track: Track<Value>) -> (from: Int, to: Int, amount: Double) {
    let keys = track.keyframes
    guard let next = keys.firstIndex(where: { $0.position > playhead.progress }) else {
      return (keys.count - 1, keys.count - 1, 0)
    }
    guard next > 0 else { return (0, 0, 0) }
    let share = keys[next].position - keys[next - 1].position
    let amount = (playhead.progress - keys[next - 1].position) / share
    return (next - 1, next, playhead.ease(amount, with: keys[next].easing, share: share))
  }

  func value(of track: Track<Formula>?, rest: Double, salt: Int = 0) -> Double {
    guard let track else { return rest }
    let (from, to, amount) = segment(of: track)
    let start = track.keyframes[from].value.map { value(of: $0, salt: salt) } ?? rest
    return from == to
      ? start
      : mix(start, track.keyframes[to].value.map { value(of: $0, salt: salt + 32) } ?? rest, amount)
  }

  func tint(of track: Track<ColorFormula>) -> Tint {
    let (from, to, amount) = segment(of: track)
    let (start, end) = (tint(track.keyframes[from].value), tint(track.keyframes[to].value))
    let share = amount.clamped(to: 0...1)
    return Tint(
      weighted: start.weighted * (1 - share) + end.weighted * share,
      amount: mix(start.amount, end.amount, share))
  }

  private func tint(_ formula: ColorFormula?) -> Tint {
    switch formula ?? .text {
    case .text: return Tint()
    case .constant(let color): return Tint(color)
    case .hsl(let parts):
      let v = parts.map { value(of: $0) } + [1]
      return Tint(Color(hue: v[0], saturation: v[1], lightness: v[2], opacity: v[3]))
    case .oklch(let parts):
      let v = parts.map { value(of: $0) } + [1]
      return Tint(Color(lightness: v[0], chroma: v[1], hue: v[2], opacity: v[3]))
    }
  }
}
