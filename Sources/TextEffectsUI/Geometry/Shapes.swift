import Foundation
import Raster

/// Something that gives a path for any rectangle.
public protocol Shape: Sendable {
  /// The outline in `rect`.
  func path(in rect: CGRect) -> Path
}

extension Path: Shape {
  /// The path itself.
  public func path(in rect: CGRect) -> Path { self }
}

/// The rectangle itself.
public struct Rectangle: Shape {
  /// A rectangle.
  public init() {}

  /// The outline in `rect`.
  public func path(in rect: CGRect) -> Path { Path(rect) }
}

/// A rectangle with round corners.
public struct RoundedRectangle: Shape {
  /// The radii of the corners.
  public var cornerSize: CGSize

  /// One with elliptical corners.
  public init(cornerSize: CGSize, style: RoundedCornerStyle = .continuous) {
    self.cornerSize = cornerSize
  }

  /// One with circular corners.
  public init(cornerRadius: CGFloat, style: RoundedCornerStyle = .continuous) {
    cornerSize = CGSize(width: cornerRadius, height: cornerRadius)
  }

  /// The outline in `rect`.
  public func path(in rect: CGRect) -> Path {
    guard cornerSize.width == cornerSize.height else {
      return Path(roundedRect: rect, cornerSize: cornerSize)
    }
    return Path(roundedRect: rect, cornerRadius: cornerSize.width)
  }
}

/// A rectangle whose shorter sides are half circles.
public struct Capsule: Shape {
  /// A capsule.
  public init(style: RoundedCornerStyle = .continuous) {}

  /// The outline in `rect`.
  public func path(in rect: CGRect) -> Path { Path(roundedRect: rect, cornerRadius: .infinity) }
}

/// The ellipse that fills the rectangle.
public struct Ellipse: Shape {
  /// An ellipse.
  public init() {}

  /// The outline in `rect`.
  public func path(in rect: CGRect) -> Path { Path(ellipseIn: rect) }
}

/// The largest circle in the middle of the rectangle.
public struct Circle: Shape {
  /// A circle.
  public init() {}

  /// The outline in `rect`.
  public func path(in rect: CGRect) -> Path {
    let side = min(rect.width, rect.height)
    return Path(ellipseIn: rect.insetBy(dx: (rect.width - side) / 2, dy: (rect.height - side) / 2))
  }
}

extension Shape where Self == Rectangle {
  /// A rectangle.
  public static var rect: Rectangle { Rectangle() }
}

extension Shape where Self == RoundedRectangle {
  /// A rectangle with round corners.
  public static func rect(cornerRadius: CGFloat, style: RoundedCornerStyle = .continuous) -> Self {
    RoundedRectangle(cornerRadius: cornerRadius)
  }
}

extension Shape where Self == Capsule {
  /// A capsule.
  public static var capsule: Capsule { Capsule() }
}

extension Shape where Self == Circle {
  /// A circle.
  public static var circle: Circle { Circle() }
}
