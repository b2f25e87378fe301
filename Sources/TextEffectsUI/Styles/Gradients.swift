import Foundation
import Raster
import Rendering

/// Colours along a line. As a style, it runs from top to bottom.
public struct Gradient: ShapeStyle, Hashable {
  /// A colour at a fraction of the way.
  public struct Stop: Hashable, Sendable {
    /// The colour there.
    public var color: Color
    /// From 0 to 1.
    public var location: CGFloat

    /// A stop of this colour and location.
    public init(color: Color, location: CGFloat) {
      self.color = color
      self.location = location
    }
  }

  /// Its colours, with their locations.
  public var stops: [Stop]

  /// A gradient through these stops.
  public init(stops: [Stop]) { self.stops = stops }

  /// A gradient through evenly spaced colours.
  public init(colors: [Color]) {
    let steps = CGFloat(max(colors.count - 1, 1))
    stops = colors.enumerated().map { Stop(color: $1, location: CGFloat($0) / steps) }
  }

  /// The gradient as a fill.
  public var shading: GraphicsContext.Shading {
    LinearGradient(gradient: self, startPoint: .top, endPoint: .bottom).shading
  }

  /// The stops are squeezed into what lies past `start`.
  fileprivate func paint(_ form: Raster.Gradient.Form, from start: Double = 0) -> Paint {
    let ordered = stops.filter(\.location.isFinite).sorted { $0.location < $1.location }
    guard !ordered.isEmpty else { return .color(.clear) }
    let placed = ordered.map {
      Raster.Gradient.Stop($0.color, at: start + (1 - start) * $0.location)
    }
    return .gradient(Raster.Gradient(form, stops: placed.sorted { $0.position < $1.position }))
  }

  /// `center` is in fractions of the box, and the radii are in pixels.
  fileprivate func paint(around center: Point, from inner: Double, to outer: Double) -> Paint {
    var radial = Raster.Gradient.Radial()
    radial.isCircle = true
    radial.x = .init(fraction: center.x)
    radial.y = .init(fraction: center.y)
    radial.size = .radii(x: .init(pixels: outer), y: .init(pixels: outer))
    return paint(.radial(radial), from: outer > 0 ? inner / outer : 0)
  }

  /// SwiftUI counts the angle from the right, and CSS from the top.
  fileprivate func paint(around center: Point, from angle: Angle) -> Paint {
    let start = Angle.radians(angle.radians + .pi / 2)
    return paint(.conic(from: start, x: .init(fraction: center.x), y: .init(fraction: center.y)))
  }
}

/// A gradient between two points of what it fills.
public struct LinearGradient: ShapeStyle {
  /// The gradient as a fill.
  public let shading: GraphicsContext.Shading

  /// One of this gradient.
  public init(gradient: Gradient, startPoint: UnitPoint, endPoint: UnitPoint) {
    shading = .init(paint: gradient.paint(.between(startPoint.point, endPoint.point)))
  }

  /// One of evenly spaced colours.
  public init(colors: [Color], startPoint: UnitPoint, endPoint: UnitPoint) {
    self.init(gradient: Gradient(colors: colors), startPoint: startPoint, endPoint: endPoint)
  }

  /// One through these stops.
  public init(stops: [Gradient.Stop], startPoint: UnitPoint, endPoint: UnitPoint) {
    self.init(gradient: Gradient(stops: stops), startPoint: startPoint, endPoint: endPoint)
  }
}

/// A gradient between two circles round a point of what it fills.
public struct RadialGradient: ShapeStyle {
  /// The gradient as a fill.
  public let shading: GraphicsContext.Shading

  /// One of this gradient, with radii in pixels.
  public init(gradient: Gradient, center: UnitPoint, startRadius: CGFloat, endRadius: CGFloat) {
    shading = .init(paint: gradient.paint(around: center.point, from: startRadius, to: endRadius))
  }

  /// One of evenly spaced colours.
  public init(colors: [Color], center: UnitPoint, startRadius: CGFloat, endRadius: CGFloat) {
    let gradient = Gradient(colors: colors)
    self.init(gradient: gradient, center: center, startRadius: startRadius, endRadius: endRadius)
  }
}

/// A gradient that goes clockwise round a point of what it fills.
public struct AngularGradient: ShapeStyle {
  /// The gradient as a fill.
  public let shading: GraphicsContext.Shading

  /// One of this gradient. At an angle of zero it starts to the right of the centre.
  public init(gradient: Gradient, center: UnitPoint, angle: Angle = .degrees(0)) {
    shading = .init(paint: gradient.paint(around: center.point, from: angle))
  }

  /// One of evenly spaced colours.
  public init(colors: [Color], center: UnitPoint, angle: Angle = .degrees(0)) {
    self.init(gradient: Gradient(colors: colors), center: center, angle: angle)
  }
}

extension ShapeStyle where Self == LinearGradient {
  /// A gradient of evenly spaced colours between two points of what it fills.
  public static func linearGradient(colors: [Color], startPoint: UnitPoint, endPoint: UnitPoint)
    -> Self
  {
    Self(colors: colors, startPoint: startPoint, endPoint: endPoint)
  }

  /// A gradient between two points of what it fills.
  public static func linearGradient(
    _ gradient: Gradient, startPoint: UnitPoint, endPoint: UnitPoint
  ) -> Self {
    Self(gradient: gradient, startPoint: startPoint, endPoint: endPoint)
  }
}

extension GraphicsContext.Shading {
  /// In fractions of this box, a point is at its own coordinates.
  private static let unitBox = Rect(x: 0, y: 0, width: 1, height: 1)

  /// A gradient between two points of the context.
  public static func linearGradient(_ gradient: Gradient, startPoint: CGPoint, endPoint: CGPoint)
    -> Self
  {
    Self(paint: gradient.paint(.between(startPoint.point, endPoint.point)), box: unitBox)
  }

  /// A gradient that goes clockwise round a point of the context, from the right of it at zero.
  public static func conicGradient(
    _ gradient: Gradient, center: CGPoint, angle: Angle = .degrees(0)
  ) -> Self {
    Self(paint: gradient.paint(around: center.point, from: angle), box: unitBox)
  }

  /// A gradient between two circles round a point of the context.
  public static func radialGradient(
    _ gradient: Gradient, center: CGPoint, startRadius: CGFloat, endRadius: CGFloat
  ) -> Self {
    Self(
      paint: gradient.paint(around: center.point, from: startRadius, to: endRadius), box: unitBox)
  }
}
