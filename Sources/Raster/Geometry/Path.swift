import Support

/// Lines and curves to fill, stroke or clip with. Filling uses the non-zero rule.
///
/// With `TextEffectsUI`, each member that takes a `Point` or a `Rect` gives way to one that takes
/// a `CGPoint` or a `CGRect`.
public struct Path: Hashable, Sendable {
  /// What to do with the next points: a curve takes its controls first, and `close` takes none.
  package enum Verb: Int, Sendable {
    case move, line, quadratic, cubic, close

    package var pointCount: Int {
      switch self {
      case .move, .line: 1
      case .quadratic: 2
      case .cubic: 3
      case .close: 0
      }
    }
  }

  package private(set) var verbs: [Verb] = []
  package private(set) var points: [Point] = []

  /// FreeType counts an outline's points in 16 bits.
  package static let pointLimit = 32_000

  /// An empty path.
  public init() {}

  /// A rectangle.
  @_disfavoredOverload
  public init(_ rect: Rect) {
    move(to: Point(x: rect.minX, y: rect.minY))
    addLine(to: Point(x: rect.maxX, y: rect.minY))
    addLine(to: Point(x: rect.maxX, y: rect.maxY))
    addLine(to: Point(x: rect.minX, y: rect.maxY))
    closeSubpath()
  }

  /// A rectangle with round corners. The radius is at most half of the shorter side.
  @_disfavoredOverload
  public init(roundedRect rect: Rect, cornerRadius: Double) {
    let radius = min(cornerRadius, rect.width / 2, rect.height / 2)
    self = radius > 0 ? Path(rect, radiusX: radius, radiusY: radius) : Path(rect)
  }

  /// The ellipse that fills `rect`.
  @_disfavoredOverload
  public init(ellipseIn rect: Rect) {
    self.init(rect, radiusX: rect.width / 2, radiusY: rect.height / 2)
  }

  package init(_ rect: Rect, radiusX: Double, radiusY: Double) {
    let inner = rect.insetBy(dx: radiusX, dy: radiusY)
    addCorner(
      from: Point(x: inner.maxX, y: rect.minY),
      round: Point(x: rect.maxX, y: rect.minY),
      to: Point(x: rect.maxX, y: inner.minY))
    addCorner(
      from: Point(x: rect.maxX, y: inner.maxY),
      round: Point(x: rect.maxX, y: rect.maxY),
      to: Point(x: inner.maxX, y: rect.maxY))
    addCorner(
      from: Point(x: inner.minX, y: rect.maxY),
      round: Point(x: rect.minX, y: rect.maxY),
      to: Point(x: rect.minX, y: inner.maxY))
    addCorner(
      from: Point(x: rect.minX, y: inner.minY),
      round: Point(x: rect.minX, y: rect.minY),
      to: Point(x: inner.minX, y: rect.minY))
    closeSubpath()
  }

  /// A line to `start`, and a quarter of an ellipse from there. An empty path begins at `start`.
  private mutating func addCorner(from start: Point, round tip: Point, to end: Point) {
    if verbs.isEmpty {
      move(to: start)
    } else {
      addLine(to: start)
    }
    // 4 (√2 − 1) / 3 puts the middle of the curve on the ellipse.
    let pull = 0.5522847498
    let control1 = start.moved(towards: tip, by: pull)
    let control2 = end.moved(towards: tip, by: pull)
    addCurve(to: end, control1: control1, control2: control2)
  }

  package mutating func addContours(of other: Path) {
    verbs += other.verbs
    points += other.points
  }

  /// Starts a new subpath.
  @_disfavoredOverload
  public mutating func move(to point: Point) {
    verbs.append(.move)
    points.append(point)
  }

  /// Adds a straight line.
  @_disfavoredOverload
  public mutating func addLine(to point: Point) { add(.line, [point]) }

  /// Adds a quadratic curve.
  @_disfavoredOverload
  public mutating func addQuadCurve(to point: Point, control: Point) {
    add(.quadratic, [control, point])
  }

  /// Adds a cubic curve.
  @_disfavoredOverload
  public mutating func addCurve(to point: Point, control1: Point, control2: Point) {
    add(.cubic, [control1, control2, point])
  }

  /// Joins the subpath's end to its start.
  public mutating func closeSubpath() {
    if !verbs.isEmpty { verbs.append(.close) }
  }

  private mutating func add(_ verb: Verb, _ added: [Point]) {
    if verbs.isEmpty { move(to: added[0]) }
    verbs.append(verb)
    points += added
  }

  /// The bounds of all points, control points included.
  package var bounds: Rect { points.reduce(.null) { $0.including($1) } }

  /// Equal for paths that differ only in where their points lie.
  package var skeleton: Digest {
    var digest = Digest()
    for verb in verbs { digest.add(verb.rawValue) }
    return digest
  }

  package var isUprightRectangle: Bool { points.count == 4 && self == Path(bounds) }

  package func applying(_ transform: Transform) -> Path { mappingPoints(transform.apply) }

  package func mappingPoints(_ change: (Point) -> Point) -> Path {
    var copy = self
    copy.points = points.map(change)
    return copy
  }
}

extension Digest {
  package mutating func add(_ path: Path) {
    for verb in path.verbs { add(verb.rawValue) }
    for point in path.points {
      add(point.x)
      add(point.y)
    }
  }
}
