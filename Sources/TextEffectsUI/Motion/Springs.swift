import Foundation
import Motion

extension Spring {
  /// A spring by its period without damping, and its damping, which is critical at 1.
  public init(response: Double, dampingRatio: Double) {
    let bounce = dampingRatio <= 1 ? 1 - dampingRatio : 1 / dampingRatio - 1
    self.init(duration: response, bounce: bounce)
  }

  /// A spring by its physical constants.
  public init(mass: Double = 1, stiffness: Double, damping: Double, allowOverDamping: Bool = false)
  {
    let ratio = damping / (2 * (stiffness * mass).squareRoot())
    self.init(
      response: 2 * .pi * (mass / stiffness).squareRoot(),
      dampingRatio: allowOverDamping ? ratio : min(ratio, 1))
  }

  /// A spring with no bounce.
  public static var smooth: Spring { smooth() }
  /// A spring with a small bounce.
  public static var snappy: Spring { snappy() }
  /// A spring with a clear bounce.
  public static var bouncy: Spring { bouncy() }

  /// A spring with no bounce but the extra.
  public static func smooth(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Spring {
    Spring(duration: duration, bounce: extraBounce)
  }

  /// A spring with a bounce of 0.15, and the extra.
  public static func snappy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Spring {
    Spring(duration: duration, bounce: 0.15 + extraBounce)
  }

  /// A spring with a bounce of 0.3, and the extra.
  public static func bouncy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Spring {
    Spring(duration: duration, bounce: 0.3 + extraBounce)
  }

  /// The period without damping.
  public var duration: TimeInterval { 2 * .pi / oscillator.frequency }
  /// The damping, which is critical at 1.
  public var dampingRatio: Double { oscillator.dampingRatio }
  /// From -1 to 1. Above 0, the spring overshoots.
  public var bounce: Double { dampingRatio <= 1 ? 1 - dampingRatio : 1 / dampingRatio - 1 }
  /// The time after which about a thousandth of the way is left.
  public var settlingDuration: TimeInterval { oscillator.settlingDuration }

  /// The value `time` seconds after it has left `fromValue` for `toValue`.
  public func value<Value: VectorArithmetic>(
    fromValue: Value, toValue: Value, initialVelocity: Value, time: TimeInterval
  ) -> Value {
    fromValue + value(target: toValue - fromValue, initialVelocity: initialVelocity, time: time)
  }

  /// The value `time` seconds after it has left zero for `target`.
  public func value<Value: VectorArithmetic>(
    target: Value, initialVelocity: Value = .zero, time: TimeInterval
  ) -> Value {
    let pushed = initialVelocity.scaled(by: oscillator.response(at: max(time, 0)))
    return target.scaled(by: value(at: time)) + pushed
  }
}

extension Animation {
  /// Starts and ends slowly, in 0.35 s.
  public static var easeInOut: Animation { easeInOut(duration: 0.35) }
  /// Starts slowly, in 0.35 s.
  public static var easeIn: Animation { easeIn(duration: 0.35) }
  /// Ends slowly, in 0.35 s.
  public static var easeOut: Animation { easeOut(duration: 0.35) }
  /// Constant speed, in 0.35 s.
  public static var linear: Animation { linear(duration: 0.35) }

  /// A spring of 0.55 s with no bounce.
  public static var `default`: Animation { spring(response: 0.55, dampingFraction: 1) }

  /// A spring by its period without damping, and its damping, which is critical at 1.
  public static func spring(response: Double, dampingFraction: Double = 0.825) -> Animation {
    spring(Spring(response: response, dampingRatio: dampingFraction))
  }

  /// Follows `spring` until it has settled.
  public static func spring(_ spring: Spring) -> Animation {
    .spring(duration: spring.duration, bounce: spring.bounce)
  }

  /// A spring with no bounce but the extra.
  public static func smooth(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
    spring(.smooth(duration: duration, extraBounce: extraBounce))
  }

  /// A spring with a small bounce, and the extra.
  public static func snappy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
    spring(.snappy(duration: duration, extraBounce: extraBounce))
  }

  /// A spring with a clear bounce, and the extra.
  public static func bouncy(duration: TimeInterval = 0.5, extraBounce: Double = 0) -> Animation {
    spring(.bouncy(duration: duration, extraBounce: extraBounce))
  }
}

extension UnitCurve {
  /// A curve with these two control points.
  public static func bezier(startControlPoint start: UnitPoint, endControlPoint end: UnitPoint)
    -> UnitCurve
  {
    UnitCurve(start.x, start.y, end.x, end.y)
  }

  /// Starts slowly, close to a quarter circle.
  public static let circularEaseIn = UnitCurve(0.5523, 0, 1, 0.4477)
  /// Ends slowly, close to a quarter circle.
  public static let circularEaseOut = UnitCurve(0, 0.5523, 0.4477, 1)
  /// Starts and ends slowly, close to two quarter circles.
  public static let circularEaseInOut = UnitCurve(0.85, 0, 0.15, 1)
}
