import Support

/// Lines and curves to fill, stroke or clip with. Filling uses the non-zero rule.
public struct Path: Hashable, Sendable {
  enum Verb: Int, Sendable { case move, line, quadratic, cubic, close }

  private(set) var verbs: [Verb] = []
  package private(set) var points: [Point] = []

  /// FreeType counts an outline's points in 16 bits.
  package static let pointLimit = 32_000

  /// An empty path.
  public init() {}

  /// A rectangle.
  public init(_ rect: Rect) {
    move(to: Point(x: rect.minX, y: rect.minY))
    addLine(to: Point(x: rect.maxX, y: rect.minY))
    addLine(to: Point(x: rect.maxX, y: rect.maxY))
    addLine(to: Point(x: rect.minX, y: rect.maxY))
    closeSubpath()
  }

  /// A rectangle with round corners. The radius is at most half of the shorter side.
  public init(roundedRect rect: Rect, cornerRadius: Double) {
    let radius = min(cornerRadius, rect.width / 2, rect.height / 2)
    self = radius > 0 ? Path(rect, radiusX: radius, radiusY: radius) : Path(rect)
  }

  /// The ellipse that fills `rect`.
  public init(ellipseIn rect: Rect) {
    self.init(rect, radiusX: rect.width / 2, radiusY: rect.height / 2)
  }

  private init(_ rect: Rect, radiusX: Double, radiusY: Double) {
    let inner = rect.insetBy(dx: radiusX, dy: radiusY)
    func corner(from: Point, round tip: Point, to: Point) {
      // 4 (√2 − 1) / 3 puts the middle of the curve on the ellipse.
      let pull = 0.5522847498
      if verbs.isEmpty { move(to: from) } else { addLine(to: from) }
      addCurve(
        to: to, control1: from.moved(towards: tip, by: pull),
        control2: to.moved(towards: tip, by: pull))
    }
    for (x, y, innerX, innerY, startsLevel) in [
      (rect.maxX, rect.minY, inner.maxX, inner.minY, true),
      (rect.maxX, rect.maxY, inner.maxX, inner.maxY, false),
      (rect.minX, rect.maxY, inner.minX, inner.maxY, true),
      (rect.minX, rect.minY, inner.minX, inner.minY, false),
    ] {
      let (level, upright) = (Point(x: innerX, y: y), Point(x: x, y: innerY))
      corner(
        from: startsLevel ? level : upright, round: Point(x: x, y: y),
        to: startsLevel ? upright : level)
    }
    closeSubpath()
  }

  /// Starts a new subpath.
  public mutating func move(to point: Point) {
    verbs.append(.move)
    points.append(point)
  }

  /// Adds a straight line.
  public mutating func addLine(to point: Point) { add(.line, [point]) }
  /// Adds a quadratic curve.
  public mutating func addQuadCurve(to point: Point, control: Point) {
    add(.quadratic, [control, point])
  }

  /// Adds a cubic curve.
  public mutating func addCurve(to point: Point, control1: Point, control2: Point) {
    add(.cubic, [control1, control2, point])
  }

  /// Joins the subpath's end to its start.
  public mutating func closeSubpath() { if !verbs.isEmpty { verbs.append(.close) } }

  private mutating func add(_ verb: Verb, _ added: [Point]) {
    if verbs.isEmpty { move(to: added[0]) }
    verbs.append(verb)
    points += added
  }

  /// The bounds of all points, control points included.
  package var bounds: Rect { points.reduce(.null) { $0.including($1) } }

  package func applying(_ transform: Transform) -> Path {
    var copy = self
    copy.points = points.map(transform.apply)
    return copy
  }

  /// Each subpath as straight pieces that stay within a twentieth of a unit of the curves.
  package func flattened() -> [[Point]] {
    var lines: [[Point]] = []
    var next = 0
    for verb in verbs {
      if verb == .move { lines.append([]) }
      let last = lines.count - 1
      switch verb {
      case .move, .line:
        lines[last].append(points[next])
        next += 1
      case .close: lines[last].append(lines[last][0])
      case .quadratic, .cubic:
        let count = verb == .cubic ? 3 : 2
        let start = lines[last][lines[last].count - 1]
        let end = points[next + count - 1]
        let first = verb == .cubic ? points[next] : start.moved(towards: points[next], by: 2.0 / 3)
        let second =
          verb == .cubic ? points[next + 1] : end.moved(towards: points[next], by: 2.0 / 3)
        Self.flatten(start, first, second, end, into: &lines[last])
        next += count
      }
    }
    return lines
  }

  private static func flatten(
    _ start: Point, _ first: Point, _ second: Point, _ end: Point, into line: inout [Point]
  ) {
    // Wang's bound: n pieces of a cubic stray by at most 1.5 bend / n².
    let bend = max(
      first.distance(to: start.moved(towards: second, by: 0.5)),
      second.distance(to: first.moved(towards: end, by: 0.5))
    )
    let pieces = bend < 1e3 ? max(1, Int((1.5 * bend / 0.05).squareRoot().rounded(.up))) : 180
    for piece in 1...pieces {
      let t = Double(piece) / Double(pieces)
      let middle = first.moved(towards: second, by: t)
      let early = start.moved(towards: first, by: t).moved(towards: middle, by: t)
      let late = middle.moved(towards: second.moved(towards: end, by: t), by: t)
      line.append(early.moved(towards: late, by: t))
    }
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
