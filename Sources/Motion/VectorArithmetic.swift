/// A value that an animation can interpolate.
public protocol VectorArithmetic: AdditiveArithmetic, Sendable {
  /// Multiplies every component by `factor`.
  mutating func scale(by factor: Double)
}

extension VectorArithmetic {
  /// The value `amount` of the way to `other`.
  public func interpolated(towards other: Self, amount: Double) -> Self {
    var from = self
    from.scale(by: 1 - amount)
    var to = other
    to.scale(by: amount)
    return from + to
  }
}

extension Double: VectorArithmetic {
  /// Multiplies the number by `factor`.
  public mutating func scale(by factor: Double) { self *= factor }
}

extension Float: VectorArithmetic {
  /// Multiplies the number by `factor`.
  public mutating func scale(by factor: Double) { self *= Float(factor) }
}

/// Two values that animate together. Nest pairs for more.
public struct AnimatablePair<First: VectorArithmetic, Second: VectorArithmetic>: VectorArithmetic {
  /// The first value.
  public var first: First
  /// The second value.
  public var second: Second

  /// Pairs two values.
  public init(_ first: First, _ second: Second) {
    self.first = first
    self.second = second
  }

  /// Both values zero.
  public static var zero: Self { Self(.zero, .zero) }

  /// Adds value by value.
  public static func + (left: Self, right: Self) -> Self {
    Self(left.first + right.first, left.second + right.second)
  }

  /// Subtracts value by value.
  public static func - (left: Self, right: Self) -> Self {
    Self(left.first - right.first, left.second - right.second)
  }

  /// Multiplies both values by `factor`.
  public mutating func scale(by factor: Double) {
    first.scale(by: factor)
    second.scale(by: factor)
  }
}

/// The animatable data of a renderer that has none.
public struct EmptyAnimatableData: VectorArithmetic {
  /// The only value.
  public static let zero = Self()
  /// Gives the only value.
  public static func + (left: Self, right: Self) -> Self { left }
  /// Gives the only value.
  public static func - (left: Self, right: Self) -> Self { left }
  /// Does nothing.
  public mutating func scale(by factor: Double) {}
}
