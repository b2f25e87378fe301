import Foundation
import Raster

/// The map from (x, y) to (a x + c y + tx, b x + d y + ty). Foundation lacks it on Linux.
public struct CGAffineTransform: Hashable, Sendable {
  /// What x adds to x.
  public var a: CGFloat
  /// What x adds to y.
  public var b: CGFloat
  /// What y adds to x.
  public var c: CGFloat
  /// What y adds to y.
  public var d: CGFloat
  /// The shift to the right.
  public var tx: CGFloat
  /// The shift downwards.
  public var ty: CGFloat

  /// The map with these terms.
  public init(a: CGFloat, b: CGFloat, c: CGFloat, d: CGFloat, tx: CGFloat, ty: CGFloat) {
    self.a = a
    self.b = b
    self.c = c
    self.d = d
    self.tx = tx
    self.ty = ty
  }

  /// The map with these terms.
  public init(_ a: CGFloat, _ b: CGFloat, _ c: CGFloat, _ d: CGFloat, _ tx: CGFloat, _ ty: CGFloat)
  {
    self.init(a: a, b: b, c: c, d: d, tx: tx, ty: ty)
  }

  /// A shift.
  public init(translationX x: CGFloat, y: CGFloat) { self.init(Transform.translation(x: x, y: y)) }
  /// A scaling about the origin.
  public init(scaleX x: CGFloat, y: CGFloat) { self.init(Transform.scale(x: x, y: y)) }
  /// A clockwise turn about the origin, in radians.
  public init(rotationAngle angle: CGFloat) { self.init(Transform.rotation(.radians(angle))) }

  init(_ map: Transform) {
    self.init(a: map.a, b: map.b, c: map.c, d: map.d, tx: map.tx, ty: map.ty)
  }

  var map: Transform {
    var map = Transform.translation(x: tx, y: ty)
    map.a = a
    map.b = b
    map.c = c
    map.d = d
    return map
  }

  /// The map that changes nothing.
  public static let identity = CGAffineTransform(Transform.identity)

  /// Whether it changes nothing.
  public var isIdentity: Bool { self == .identity }

  /// This map, and then `other`.
  public func concatenating(_ other: Self) -> Self { Self(other.map * map) }

  /// A shift, and then this map.
  public func translatedBy(x: CGFloat, y: CGFloat) -> Self {
    Self(translationX: x, y: y).concatenating(self)
  }

  /// A scaling, and then this map.
  public func scaledBy(x: CGFloat, y: CGFloat) -> Self { Self(scaleX: x, y: y).concatenating(self) }

  /// A turn in radians, and then this map.
  public func rotated(by angle: CGFloat) -> Self { Self(rotationAngle: angle).concatenating(self) }

  /// The map that undoes this one, or this one if there is none.
  public func inverted() -> Self { map.inverse.map(Self.init) ?? self }
}

extension CGPoint {
  init(_ point: Point) { self.init(x: point.x, y: point.y) }

  var point: Point { Point(x: x, y: y) }

  /// Where `transform` puts the point.
  public func applying(_ transform: CGAffineTransform) -> CGPoint {
    CGPoint(transform.map.apply(to: point))
  }
}

extension CGRect {
  init(_ rect: Rect) {
    self =
      rect.isNull
      ? .null : CGRect(x: rect.minX, y: rect.minY, width: rect.width, height: rect.height)
  }

  var rect: Rect { Rect(x: minX, y: minY, width: width, height: height) }

  /// The smallest rectangle that holds the transformed corners.
  public func applying(_ transform: CGAffineTransform) -> CGRect {
    isNull ? self : CGRect(transform.map.bounds(of: rect))
  }
}
