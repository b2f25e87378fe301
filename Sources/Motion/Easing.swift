import Platform
import Support

/// Shapes a motion's progress. Every easing gives exactly 0 at 0 and 1 at 1.
package enum Easing: Hashable, Sendable {
  case linear
  case bezier(UnitCurve)
  case steps(Int)
  case penner(Family, Side)
  case spring(Spring)

  package enum Family: String, CaseIterable, Sendable {
    case sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce
  }

  package enum Side: String, CaseIterable, Sendable {
    case start = "in"
    case end = "out"
    case both = "in-out"
  }

  /// `window` is the motion's length in seconds. Only springs, which run in real time, need it.
  package func value(at progress: Double, window: Double) -> Double {
    guard progress > 0 else { return 0 }
    guard progress < 1 else { return 1 }
    switch self {
    case .linear: return progress
    case .bezier(let curve): return curve.value(at: progress)
    case .steps(let count): return (progress * Double(count) + 1e-9).rounded(.down) / Double(count)
    case .spring(let spring): return spring.value(at: progress * window, window: window)
    case .penner(let family, .start): return family.easeIn(progress, halved: false)
    case .penner(let family, .end): return 1 - family.easeIn(1 - progress, halved: false)
    case .penner(let family, .both):
      let half = family.easeIn(2 * min(progress, 1 - progress), halved: true) / 2
      return progress < 0.5 ? half : 1 - half
    }
  }

  /// A magnitude that neither the value nor 1 minus it exceeds. A curve stays among its control points, and a spring
  /// swings no further past its end than it started from it.
  package var bound: Double {
    switch self {
    case .linear, .steps: 1
    case .bezier(let curve): 1 + curve.bound
    case .penner, .spring: 3
    }
  }
}

extension Easing.Family {
  /// Robert Penner's equations. As one half of an in-out curve, `back` and `elastic` take other constants.
  fileprivate func easeIn(_ t: Double, halved: Bool) -> Double {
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
      let pull = 1.70158 * (halved ? 1.525 : 1)
      return t * t * ((pull + 1) * t - pull)
    case .elastic: return exp2(10 * (t - 1)) * cos((t - 1) * 2 * .pi / (halved ? 0.45 : 0.3))
    case .bounce:
      // One fall and three rebounds, each half as long as the last, on parabolas of equal curvature.
      let time = (1 - t) * 2.75
      let (apex, halfWidth) =
        time < 1 ? (0, 1) : time < 2 ? (1.5, 0.5) : time < 2.5 ? (2.25, 0.25) : (2.625, 0.125)
      return halfWidth * halfWidth - (time - apex) * (time - apex)
    }
  }
}

extension Easing {
  package static let named: [(name: String, easing: Easing)] =
    [
      ("linear", .linear), ("ease", .bezier(UnitCurve(0.25, 0.1, 0.25, 1))),
      ("ease-in", .bezier(.easeIn)),
      ("ease-out", .bezier(.easeOut)), ("ease-in-out", .bezier(.easeInOut)),
      ("smooth", .spring(Spring())),
      ("snappy", .spring(Spring(bounce: 0.15))), ("bouncy", .spring(Spring(bounce: 0.3))),
    ]
    + Family.allCases.flatMap { family in
      Side.allCases.map { ("ease-\($0.rawValue)-\(family.rawValue)", .penner(family, $0)) }
    }

  /// Reads a name, `cubic-bezier(a,b,c,d)`, `steps(n)` or `spring(duration,bounce)`.
  package init(parsing text: String) throws {
    let name = text.prefix { $0 != "(" }.folded
    let inside = text.trimmed.drop { $0 != "(" }
    let fields = inside.dropFirst().dropLast().split(
      separator: ",", omittingEmptySubsequences: false)
    let values = fields.compactMap {
      Double(decimal: $0.trimmed.prefix { $0 != "s" || name != "spring" })
    }
    func require(_ isValid: @autoclosure () -> Bool, _ form: String) throws {
      guard inside.last == ")", values.count == fields.count, isValid() else {
        throw Problem("\(text.quoted) is not a valid easing", fix: "Write \(form).")
      }
    }
    switch name {
    case "cubicbezier":
      try require(
        values.count == 4 && (0...1).contains(values[0]) && (0...1).contains(values[2]),
        "cubic-bezier(x1, y1, x2, y2) with x1 and x2 from 0 to 1")
      self = .bezier(UnitCurve(values[0], values[1], values[2], values[3]))
    case "steps":
      try require(
        values.count == 1 && (1...1e6).contains(values[0]) && values[0] == values[0].rounded(),
        "steps(n) with a whole number from 1")
      self = .steps(Int(values[0]))
    case "spring":
      try require(
        (1...2).contains(values.count) && values[0] > 0
          && (values.count == 1 || abs(values[1]) < 1),
        "spring(duration, bounce) with seconds above 0 and a bounce between -1 and 1, such as spring(0.5, 0.3)"
      )
      self = .spring(Spring(duration: values[0], bounce: values.count == 2 ? values[1] : 0))
    default:
      guard inside.isEmpty, let match = Self.named.first(where: { $0.name.folded == name }) else {
        let cause = "unknown easing \(text.quoted)"
        guard let meant = text.nearest(among: Self.named.map(\.name)) else {
          throw Problem(cause, remedy: .chooseKnownEasing)
        }
        throw Problem(cause, fix: "Did you mean \(meant.quoted)?")
      }
      self = match.easing
    }
  }
}
