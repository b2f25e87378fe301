import Support

/// A cubic Bézier timing curve from (0, 0) to (1, 1), as in CSS.
public struct UnitCurve: Hashable, Sendable {
  private let first: SIMD2<Double>
  private let second: SIMD2<Double>

  /// A curve with the control points (x1, y1) and (x2, y2). The x values are held within 0 to 1.
  public init(_ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double) {
    first = SIMD2(x1.clamped(to: 0...1), y1)
    second = SIMD2(x2.clamped(to: 0...1), y2)
  }

  /// Constant speed.
  public static let linear = UnitCurve(1.0 / 3, 1.0 / 3, 2.0 / 3, 2.0 / 3)
  /// Starts slowly.
  public static let easeIn = UnitCurve(0.42, 0, 1, 1)
  /// Ends slowly.
  public static let easeOut = UnitCurve(0, 0, 0.58, 1)
  /// Starts and ends slowly.
  public static let easeInOut = UnitCurve(0.42, 0, 0.58, 1)

  var bound: Double { max(abs(first.y), abs(second.y), 1) }

  /// The curve's value at `progress`, which is held within 0 to 1.
  public func value(at progress: Double) -> Double {
    guard progress > 0 else { return 0 }
    guard progress < 1 else { return 1 }
    let c = 3 * first
    let b = 3 * (second - first) - c
    let a = 1 - c - b
    // Newton's method inside a bracket, which takes over where the slope vanishes.
    var (low, high, t) = (0.0, 1.0, progress)
    for _ in 0..<48 {
      let error = ((a.x * t + b.x) * t + c.x) * t - progress
      if abs(error) < 1e-10 { break }
      if error > 0 { high = t } else { low = t }
      let next = t - error / ((3 * a.x * t + 2 * b.x) * t + c.x)
      t = next > low && next < high ? next : (low + high) / 2
    }
    return ((a.y * t + b.y) * t + c.y) * t
  }
}
