import Foundation
import Raster

/// How the ends of a line are drawn.
public enum CGLineCap: Sendable {
  case butt, round, square
}

/// How the corners of a line are drawn.
public enum CGLineJoin: Sendable {
  case miter, round, bevel
}

/// The pen that draws along a path.
public struct StrokeStyle: Hashable, Sendable {
  /// The line's thickness.
  public var lineWidth: CGFloat
  /// Its ends.
  public var lineCap: CGLineCap
  /// Its corners.
  public var lineJoin: CGLineJoin
  /// A corner whose point would be longer than this many widths is bevelled.
  public var miterLimit: CGFloat
  /// The lengths of dashes and gaps, in turn. Empty for a solid line.
  public var dash: [CGFloat]
  /// How far into the dashes the line starts.
  public var dashPhase: CGFloat

  /// A pen with SwiftUI's defaults.
  public init(
    lineWidth: CGFloat = 1, lineCap: CGLineCap = .butt, lineJoin: CGLineJoin = .miter,
    miterLimit: CGFloat = 10, dash: [CGFloat] = [], dashPhase: CGFloat = 0
  ) {
    self.lineWidth = lineWidth
    self.lineCap = lineCap
    self.lineJoin = lineJoin
    self.miterLimit = miterLimit
    self.dash = dash
    self.dashPhase = dashPhase
  }

  /// There are never more than would pass the limit on a path's points, which then refuses them.
  fileprivate func dashes(of line: Polyline) -> [Polyline] {
    let lengths = (dash.count.isMultiple(of: 2) ? dash : dash + dash).map { max(Double($0), 0) }
    let period = lengths.reduce(0, +)
    guard period > 0 else { return [line] }
    var dashes: [Polyline] = []
    var position = -(dashPhase - period * (dashPhase / period).rounded(.down)) as Double
    var index = 0
    while position <= line.length, index < Path.pointLimit {
      let end = position + lengths[index % lengths.count]
      if index.isMultiple(of: 2) { dashes.append(line.part(from: position, to: end)) }
      position = end
      index += 1
    }
    return dashes
  }
}

extension Path {
  /// The area that a pen covers along the path.
  public func strokedPath(_ style: StrokeStyle) -> Path {
    var outline = StrokeOutline(style: style)
    for line in flattened().map(Polyline.init) {
      for dash in style.dashes(of: line) { outline.add(dash) }
    }
    return outline.path
  }
}

/// Builds the edge of a stroke: along one side of a line, round its end, and back along the other.
private struct StrokeOutline {
  private typealias Vector = SIMD2<Double>

  let style: StrokeStyle
  private(set) var path = Path()
  private var isInContour = false

  init(style: StrokeStyle) { self.style = style }

  private var radius: Double { style.lineWidth / 2 }

  mutating func add(_ line: Polyline) {
    let points = line.points.map { Vector($0.x, $0.y) }
    guard radius > 0, let first = points.first else { return }
    if points.count == 1 {
      addCap(at: first, heading: Vector(1, 0))
      addCap(at: first, heading: Vector(-1, 0))
    } else if line.isClosed {
      addCorners(of: points + [points[1]])
      closeContour()
      addCorners(of: points.reversed() + [points[points.count - 2]])
    } else {
      for side in [points, points.reversed()] {
        addCorners(of: side)
        let end = side[side.count - 1]
        addCap(at: end, heading: Self.heading(from: side[side.count - 2], to: end))
      }
    }
    closeContour()
  }

  /// All points but the first and the last, on the left of the line.
  private mutating func addCorners(of points: [Vector]) {
    for index in points.indices.dropFirst().dropLast() {
      let corner = points[index]
      let before = Self.heading(from: points[index - 1], to: corner)
      let after = Self.heading(from: corner, to: points[index + 1])
      let cosineOfHalf = max((1 + (before * after).sum()) / 2, 0).squareRoot()
      let tip = corner + (left(of: before) + left(of: after)) / (2 * cosineOfHalf * cosineOfHalf)
      // The slight turns of a flattened curve need no join.
      if cosineOfHalf > 0.995 {
        add(tip)
        continue
      }

      add(corner + left(of: before))
      let isInside = before.x * after.y - before.y * after.x < 0
      if isInside {
        add(corner)
      } else if style.lineJoin == .round {
        addArc(from: corner + left(of: before), to: corner + left(of: after))
      } else if style.lineJoin == .miter, cosineOfHalf * style.miterLimit >= 1 {
        add(tip)
      }
      add(corner + left(of: after))
    }
  }

  private mutating func addCap(at end: Vector, heading: Vector) {
    let side = left(of: heading)
    add(end + side)
    switch style.lineCap {
    case .butt:
      break
    case .round:
      addArc(from: end + side, to: end - side)
    case .square:
      add(end + side + heading * radius)
      add(end - side + heading * radius)
    }
    add(end - side)
  }

  private mutating func addArc(from start: Vector, to end: Vector) {
    var arc = EllipticalArc()
    arc.radii = Point(x: radius, y: radius)
    arc.isClockwise = true
    arc.add(to: &path, from: Point(x: start.x, y: start.y), to: Point(x: end.x, y: end.y))
  }

  private mutating func add(_ vector: Vector) {
    let point = Point(x: vector.x, y: vector.y)
    if isInContour {
      path.addLine(to: point)
    } else {
      path.move(to: point)
    }
    isInContour = true
  }

  private mutating func closeContour() {
    path.closeSubpath()
    isInContour = false
  }

  private func left(of heading: Vector) -> Vector { Vector(heading.y, -heading.x) * radius }

  private static func heading(from start: Vector, to end: Vector) -> Vector {
    let step = end - start
    return step / hypot(step.x, step.y)
  }
}
