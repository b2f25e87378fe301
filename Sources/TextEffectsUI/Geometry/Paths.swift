import Foundation
import Raster

/// How corners are rounded. Both styles are drawn as quarters of an ellipse.
public enum RoundedCornerStyle: Hashable, Sendable {
  case circular, continuous
}

extension Path {
  /// A path that `build` adds to.
  public init(_ build: (inout Path) -> Void) {
    self.init()
    build(&self)
  }

  /// A rectangle. The null rectangle gives an empty path.
  public init(_ rect: CGRect) { self = rect.isNull ? Path() : Path(rect.rect) }

  /// A rectangle with round corners.
  public init(
    roundedRect rect: CGRect, cornerRadius: CGFloat, style: RoundedCornerStyle = .continuous
  ) {
    self = rect.isNull ? Path() : Path(roundedRect: rect.rect, cornerRadius: Double(cornerRadius))
  }

  /// A rectangle with elliptical corners.
  public init(roundedRect rect: CGRect, cornerSize: CGSize, style: RoundedCornerStyle = .continuous)
  {
    let radiusX = max(min(cornerSize.width, rect.width / 2), 0)
    let radiusY = max(min(cornerSize.height, rect.height / 2), 0)
    self = rect.isNull ? Path() : Path(rect.rect, radiusX: radiusX, radiusY: radiusY)
  }

  /// The ellipse that fills `rect`.
  public init(ellipseIn rect: CGRect) { self = rect.isNull ? Path() : Path(ellipseIn: rect.rect) }

  /// Whether it has no points.
  public var isEmpty: Bool { points.isEmpty }
  /// The bounds of all points, control points included.
  public var boundingRect: CGRect { CGRect(bounds) }
  /// The last point that was added.
  public var currentPoint: CGPoint? { points.last.map(CGPoint.init) }

  /// Starts a new subpath.
  public mutating func move(to point: CGPoint) { move(to: point.point) }
  /// Adds a straight line.
  public mutating func addLine(to point: CGPoint) { addLine(to: point.point) }

  /// Adds a subpath through the points.
  public mutating func addLines(_ points: [CGPoint]) {
    guard let first = points.first else { return }
    move(to: first)
    for point in points.dropFirst() { addLine(to: point) }
  }

  /// Adds a quadratic curve.
  public mutating func addQuadCurve(to point: CGPoint, control: CGPoint) {
    addQuadCurve(to: point.point, control: control.point)
  }

  /// Adds a cubic curve.
  public mutating func addCurve(to point: CGPoint, control1: CGPoint, control2: CGPoint) {
    addCurve(to: point.point, control1: control1.point, control2: control2.point)
  }

  /// Adds a line to the start of an arc, and the arc. As in SwiftUI, `clockwise` is meant with y
  /// upwards, so it looks the other way round.
  public mutating func addArc(
    center: CGPoint, radius: CGFloat, startAngle: Angle, endAngle: Angle, clockwise: Bool
  ) {
    let whole = 2 * Double.pi
    let sign = clockwise ? -1.0 : 1.0
    var turn = sign * (endAngle.radians - startAngle.radians)
    if turn < 0 { turn = whole - (-turn).truncatingRemainder(dividingBy: whole) }
    turn = sign * min(turn, whole)
    func point(at fraction: Double) -> Point {
      let angle = startAngle.radians + turn * fraction
      return Point(x: center.x + radius * cos(angle), y: center.y + radius * sin(angle))
    }

    if verbs.last ?? .close == .close {
      move(to: point(at: 0))
    } else {
      addLine(to: point(at: 0))
    }
    var arc = EllipticalArc()
    arc.radii = Point(x: radius, y: radius)
    arc.isClockwise = !clockwise
    // In quarters, since the ends of a whole or a half circle do not say which way it goes.
    for quarter in [0.0, 0.25, 0.5, 0.75] {
      arc.add(to: &self, from: point(at: quarter), to: point(at: quarter + 0.25))
    }
  }

  /// Adds the subpaths of another path.
  public mutating func addPath(_ path: Path, transform: CGAffineTransform = .identity) {
    addContours(of: path.applying(transform))
  }

  /// Adds a rectangle.
  public mutating func addRect(_ rect: CGRect) { addPath(Path(rect)) }
  /// Adds the ellipse that fills `rect`.
  public mutating func addEllipse(in rect: CGRect) { addPath(Path(ellipseIn: rect)) }

  /// Adds a rectangle with elliptical corners.
  public mutating func addRoundedRect(
    in rect: CGRect, cornerSize: CGSize, style: RoundedCornerStyle = .continuous
  ) {
    addPath(Path(roundedRect: rect, cornerSize: cornerSize))
  }

  /// The path with every point transformed.
  public func applying(_ transform: CGAffineTransform) -> Path {
    mappingPoints(transform.map.apply)
  }

  /// The path moved right and down.
  public func offsetBy(dx: CGFloat, dy: CGFloat) -> Path {
    applying(CGAffineTransform(translationX: dx, y: dy))
  }

  /// The part between two fractions of the path's length.
  public func trimmedPath(from start: CGFloat, to end: CGFloat) -> Path {
    let lines = flattened().map(Polyline.init)
    let total = lines.reduce(0) { $0 + $1.length }
    var trimmed = Path()
    var passed = 0.0
    for line in lines {
      let part = line.part(from: start * total - passed, to: end * total - passed)
      trimmed.addLines(part.points.map(CGPoint.init))
      passed += line.length
    }
    return trimmed
  }
}
