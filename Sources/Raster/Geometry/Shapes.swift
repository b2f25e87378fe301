/// A position in pixels, with y downwards.
public struct Point: Hashable, Sendable {
  /// The distance to the right.
  public var x: Double
  /// The distance downwards.
  public var y: Double

  /// A point at (x, y).
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  init(centerOfPixelX x: Int, y: Int) {
    self.init(x: Double(x) + 0.5, y: Double(y) + 0.5)
  }

  /// The origin.
  public static let zero = Point(x: 0, y: 0)

  package func moved(towards other: Point, by amount: Double) -> Point {
    Point(x: x + (other.x - x) * amount, y: y + (other.y - y) * amount)
  }

  package func distance(to other: Point) -> Double {
    let dx = x - other.x
    let dy = y - other.y
    return (dx * dx + dy * dy).squareRoot()
  }
}

/// A rectangle in pixels, with y downwards.
public struct Rect: Hashable, Sendable {
  /// The left edge.
  public var minX: Double
  /// The top edge.
  public var minY: Double
  /// The right edge.
  public var maxX: Double
  /// The bottom edge.
  public var maxY: Double

  /// A rectangle with its top left corner at (x, y).
  public init(x: Double, y: Double, width: Double, height: Double) {
    self.init(minX: x, minY: y, maxX: x + width, maxY: y + height)
  }

  package init(minX: Double, minY: Double, maxX: Double, maxY: Double) {
    self.minX = minX
    self.minY = minY
    self.maxX = maxX
    self.maxY = maxY
  }

  /// The distance from left to right.
  public var width: Double { maxX - minX }
  /// The distance from top to bottom.
  public var height: Double { maxY - minY }
  /// The centre's x.
  public var midX: Double { (minX + maxX) / 2 }
  /// The centre's y.
  public var midY: Double { (minY + maxY) / 2 }

  /// The rectangle with its sides moved inwards, or outwards for negative amounts.
  public func insetBy(dx: Double, dy: Double) -> Rect {
    Rect(minX: minX + dx, minY: minY + dy, maxX: maxX - dx, maxY: maxY - dy)
  }

  /// The rectangle moved right and down.
  public func offsetBy(dx: Double, dy: Double) -> Rect {
    Rect(minX: minX + dx, minY: minY + dy, maxX: maxX + dx, maxY: maxY + dy)
  }

  /// The smallest rectangle that holds both.
  public func union(_ other: Rect) -> Rect {
    Rect(
      minX: min(minX, other.minX), minY: min(minY, other.minY),
      maxX: max(maxX, other.maxX), maxY: max(maxY, other.maxY))
  }

  /// Holds nothing, and changes nothing in a union.
  package static let null = Rect(
    minX: .infinity, minY: .infinity, maxX: -.infinity, maxY: -.infinity)

  package var isNull: Bool { minX > maxX }

  /// Its width or height is negative if the two do not meet.
  package func intersection(_ other: Rect) -> Rect {
    Rect(
      minX: max(minX, other.minX), minY: max(minY, other.minY),
      maxX: min(maxX, other.maxX), maxY: min(maxY, other.maxY))
  }

  /// A rectangle of that size at `alignment`: 0 at this one's left or top, 1 at its right or
  /// bottom.
  package func placing(width: Double, height: Double, at alignment: Point) -> Rect {
    let x = minX + (self.width - width) * alignment.x
    let y = minY + (self.height - height) * alignment.y
    return Rect(x: x, y: y, width: width, height: height)
  }

  package func including(_ point: Point) -> Rect {
    union(Rect(x: point.x, y: point.y, width: 0, height: 0))
  }

  package func contains(_ other: Rect) -> Bool { union(other) == self }
}

/// A turn, clockwise on the screen.
public struct Angle: Hashable, Sendable {
  /// The angle in radians.
  public var radians: Double

  /// An angle of so many radians.
  public static func radians(_ radians: Double) -> Angle { Angle(radians: radians) }
  /// An angle of so many degrees.
  public static func degrees(_ degrees: Double) -> Angle { Angle(radians: degrees * .pi / 180) }
}
