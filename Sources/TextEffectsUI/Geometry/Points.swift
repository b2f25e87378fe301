import Foundation
import Raster

/// A point in fractions of a box: (0, 0) is its top left, and (1, 1) its bottom right.
public struct UnitPoint: Hashable, Sendable {
  /// The fraction of the width.
  public var x: CGFloat
  /// The fraction of the height.
  public var y: CGFloat

  /// A point at these fractions.
  public init(x: CGFloat, y: CGFloat) {
    self.x = x
    self.y = y
  }

  var point: Point { Point(x: x, y: y) }

  /// The top left.
  public static let zero = UnitPoint(x: 0, y: 0)
  /// The top left.
  public static let topLeading = UnitPoint(x: 0, y: 0)
  /// The middle of the top.
  public static let top = UnitPoint(x: 0.5, y: 0)
  /// The top right.
  public static let topTrailing = UnitPoint(x: 1, y: 0)
  /// The middle of the left side.
  public static let leading = UnitPoint(x: 0, y: 0.5)
  /// The centre.
  public static let center = UnitPoint(x: 0.5, y: 0.5)
  /// The middle of the right side.
  public static let trailing = UnitPoint(x: 1, y: 0.5)
  /// The bottom left.
  public static let bottomLeading = UnitPoint(x: 0, y: 1)
  /// The middle of the bottom.
  public static let bottom = UnitPoint(x: 0.5, y: 1)
  /// The bottom right.
  public static let bottomTrailing = UnitPoint(x: 1, y: 1)
}

extension Angle: Comparable, AdditiveArithmetic {
  /// An angle of so many degrees.
  public init(degrees: Double) { self = .degrees(degrees) }
  /// An angle of so many radians.
  public init(radians: Double) { self = .radians(radians) }

  /// The angle in degrees.
  public var degrees: Double {
    get { radians * 180 / .pi }
    set { self = .degrees(newValue) }
  }

  /// No turn.
  public static var zero: Angle { .radians(0) }

  /// Whether the left one turns less.
  public static func < (left: Angle, right: Angle) -> Bool { left.radians < right.radians }
  /// Both turns together.
  public static func + (left: Angle, right: Angle) -> Angle {
    .radians(left.radians + right.radians)
  }
  /// The left turn, less the right one.
  public static func - (left: Angle, right: Angle) -> Angle {
    .radians(left.radians - right.radians)
  }
  /// The opposite turn.
  public static prefix func - (angle: Angle) -> Angle { .radians(-angle.radians) }
  /// A multiple of the turn.
  public static func * (angle: Angle, factor: Double) -> Angle { .radians(angle.radians * factor) }
  /// A part of the turn.
  public static func / (angle: Angle, divisor: Double) -> Angle {
    .radians(angle.radians / divisor)
  }
}
