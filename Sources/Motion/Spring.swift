import Platform
import Support

/// A damped oscillator that is let go at 0 and comes to rest at 1.
public struct Spring: Hashable, Sendable {
  private let duration: Double
  private let bounce: Double

  /// `duration` is the period without damping, in seconds. `bounce` lies between -1 and 1; 0 does
  /// not overshoot.
  public init(duration: Double = 0.5, bounce: Double = 0) {
    self.duration = max(duration, 1e-6)
    self.bounce = bounce.clamped(to: -0.999...0.999)
  }

  private var frequency: Double { 2 * .pi / duration }
  private var dampingRatio: Double { bounce >= 0 ? 1 - bounce : 1 / (1 + bounce) }

  /// The position `time` seconds after the release.
  public func value(at time: Double) -> Double {
    guard time > 0 else { return 0 }
    return 1 - remainder(at: time)
  }

  /// How much of the way is left: the oscillator's solution for its kind of damping.
  private func remainder(at time: Double) -> Double {
    let omega = frequency
    let zeta = dampingRatio
    let isCritical = abs(zeta - 1) < 1e-6
    if isCritical { return exp(-omega * time) * (1 + omega * time) }
    if zeta < 1 {
      let damped = omega * (1 - zeta * zeta).squareRoot()
      let envelope = exp(-zeta * omega * time)
      let swing = cos(damped * time) + zeta * omega / damped * sin(damped * time)
      return envelope * swing
    }
    let spread = omega * (zeta * zeta - 1).squareRoot()
    let slow = zeta * omega - spread
    let fast = zeta * omega + spread
    return (fast * exp(-slow * time) - slow * exp(-fast * time)) / (fast - slow)
  }

  /// The position in a motion that must end after `window` seconds. What is left fades out over the
  /// last quarter.
  func value(at time: Double, window: Double) -> Double {
    let left = 1 - value(at: time)
    let fade = 1 - smoothstep(4 * time / window - 3)
    return 1 - left * fade
  }

  /// The time after which about a thousandth of the way is left.
  var settlingDuration: Double {
    let zeta = dampingRatio
    let slowestDecay = zeta <= 1 ? zeta : zeta - (zeta * zeta - 1).squareRoot()
    // The factor in front of the exponential grows towards critical damping, where it is about 10.
    let factor = min(10, 1 / abs(1 - zeta * zeta).squareRoot() + 1)
    return log(1000 * factor) / (frequency * slowestDecay)
  }
}
