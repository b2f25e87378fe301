import Platform

/// Shapes a motion's progress. Every easing gives exactly 0 at 0 and 1 at 1.
package enum Easing: Hashable, Sendable {
  case linear
  case bezier(UnitCurve)
  case steps(Int, Jumps = .end)
  case penner(Family, Side)
  case spring(Spring)

  /// The shapes of Robert Penner's equations.
  package enum Family: String, CaseIterable, Sendable {
    case sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce
  }

  /// The end of the motion at which a family shows its shape.
  package enum Side: String, CaseIterable, Sendable {
    case start = "in"
    case end = "out"
    case both = "in-out"
  }

  /// The ends of the motion at which steps jump, besides the jumps between them.
  package enum Jumps: Sendable {
    case start, end, neither, both
  }

  /// `window` is the motion's length in seconds. Only springs, which run in real time, need it.
  package func value(at progress: Double, window: Double) -> Double {
    guard progress > 0 else { return 0 }
    guard progress < 1 else { return 1 }
    switch self {
    case .linear: return progress
    case .bezier(let curve): return curve.value(at: progress)
    case .steps(let count, let jumps): return jumps.value(at: progress, steps: count)
    case .penner(let family, let side): return family.value(at: progress, side: side)
    case .spring(let spring): return spring.value(at: progress * window, window: window)
    }
  }

  /// A magnitude that neither the value nor 1 minus it exceeds.
  ///
  /// A spring swings no further past its end than it started from it.
  package var bound: Double {
    switch self {
    case .linear, .steps: 1
    case .bezier(let curve): 1 + curve.bound
    case .penner, .spring: 3
    }
  }
}

extension Easing.Jumps {
  /// The step easing function of CSS Easing 1.
  fileprivate func value(at progress: Double, steps: Int) -> Double {
    // Rounding must not leave a progress at a jump just short of it.
    let slack = 1e-9
    var taken = (progress * Double(steps) + slack).rounded(.down)
    if self == .start || self == .both { taken += 1 }
    return min(taken / Double(count(steps: steps)), 1)
  }

  private func count(steps: Int) -> Int {
    switch self {
    case .start, .end: steps
    case .neither: steps - 1
    case .both: steps + 1
    }
  }
}

extension Easing.Family {
  fileprivate func value(at progress: Double, side: Easing.Side) -> Double {
    switch side {
    case .start: return easeIn(progress, isHalf: false)
    case .end: return 1 - easeIn(1 - progress, isHalf: false)
    case .both:
      let fromNearerEnd = min(progress, 1 - progress)
      let half = easeIn(2 * fromNearerEnd, isHalf: true) / 2
      return progress < 0.5 ? half : 1 - half
    }
  }

  /// As one half of an in-out curve, `back` and `elastic` take other constants.
  private func easeIn(_ t: Double, isHalf: Bool) -> Double {
    switch self {
    case .sine: return 1 - cos(t * .pi / 2)
    case .quad: return t * t
    case .cubic: return t * t * t
    case .quart: return t * t * t * t
    case .quint: return t * t * t * t * t
    case .expo: return exp2(10 * (t - 1))
    case .circ: return 1 - (1 - t * t).squareRoot()
    case .back:
      // 1.70158 gives an overshoot of 10%.
      let pull = 1.70158 * (isHalf ? 1.525 : 1)
      return t * t * ((pull + 1) * t - pull)
    case .elastic:
      let period = isHalf ? 0.45 : 0.3
      return exp2(10 * (t - 1)) * cos((t - 1) * 2 * .pi / period)
    case .bounce: return Self.heightOfBall(at: (1 - t) * 2.75)
    }
  }

  /// One fall and three rebounds, each half as long as the last, on parabolas of equal curvature.
  private static func heightOfBall(at time: Double) -> Double {
    func arc(apex: Double, halfWidth: Double) -> Double {
      halfWidth * halfWidth - (time - apex) * (time - apex)
    }
    if time < 1 { return arc(apex: 0, halfWidth: 1) }
    if time < 2 { return arc(apex: 1.5, halfWidth: 0.5) }
    if time < 2.5 { return arc(apex: 2.25, halfWidth: 0.25) }
    return arc(apex: 2.625, halfWidth: 0.125)
  }
}
