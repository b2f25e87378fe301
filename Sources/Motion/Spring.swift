import Platform
import Support

/// A damped oscillator that is let go at 0 and comes to rest at 1.
public struct Spring: Hashable, Sendable {
  package let oscillator: Oscillator

  /// `duration` is the period without damping, in seconds. `bounce` lies between -1 and 1; 0 does
  /// not overshoot.
  public init(duration: Double = 0.5, bounce: Double = 0) {
    let bounce = bounce.clamped(to: -0.999...0.999)
    oscillator = Oscillator(
      frequency: 2 * .pi / max(duration, 1e-6),
      dampingRatio: bounce >= 0 ? 1 - bounce : 1 / (1 + bounce))
  }

  /// The position `time` seconds after the release.
  public func value(at time: Double) -> Double {
    guard time > 0 else { return 0 }
    return 1 - oscillator.remainder(at: time)
  }

  /// The position in a motion that must end after `window` seconds. What is left fades out over the
  /// last quarter.
  func value(at time: Double, window: Double) -> Double {
    let left = 1 - value(at: time)
    let fade = 1 - smoothstep(4 * time / window - 3)
    return 1 - left * fade
  }
}

/// The solutions of x″ + 2 ζ ω x′ + ω² x = 0, for each kind of damping.
package struct Oscillator: Hashable, Sendable {
  /// ω, in radians a second.
  package let frequency: Double
  /// ζ. At 1, the damping is critical.
  package let dampingRatio: Double

  private var isCritical: Bool { abs(dampingRatio - 1) < 1e-6 }

  /// The position of one that is let go at 1.
  package func remainder(at time: Double) -> Double {
    let omega = frequency
    let zeta = dampingRatio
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

  /// The position of one that leaves 0 with a speed of 1.
  package func response(at time: Double) -> Double {
    let decay = dampingRatio * frequency
    if isCritical { return time * exp(-decay * time) }
    let spread = frequency * abs(1 - dampingRatio * dampingRatio).squareRoot()
    if dampingRatio < 1 { return exp(-decay * time) * sin(spread * time) / spread }
    return (exp((spread - decay) * time) - exp(-(spread + decay) * time)) / (2 * spread)
  }

  /// The time after which about a thousandth of the way is left.
  package var settlingDuration: Double {
    let zeta = dampingRatio
    let slowestDecay = zeta <= 1 ? zeta : zeta - (zeta * zeta - 1).squareRoot()
    // The factor in front of the exponential grows towards critical damping, where it is about 10.
    let factor = min(10, 1 / abs(1 - zeta * zeta).squareRoot() + 1)
    return log(1000 * factor) / (frequency * slowestDecay)
  }
}
