extension Path {
  /// Each subpath as straight pieces that stay within a twentieth of a unit of the curves.
  package func flattened() -> [[Point]] {
    var lines: [[Point]] = []
    var line: [Point] = []
    var next = 0
    for verb in verbs {
      switch verb {
      case .move:
        if !line.isEmpty { lines.append(line) }
        line = [points[next]]
        next += 1
      case .line:
        line.append(points[next])
        next += 1
      case .quadratic:
        let start = line[line.count - 1]
        let curve = CubicCurve(start: start, control: points[next], end: points[next + 1])
        curve.appendPieces(to: &line)
        next += 2
      case .cubic:
        let start = line[line.count - 1]
        let curve = CubicCurve(
          start: start, first: points[next], second: points[next + 1], end: points[next + 2])
        curve.appendPieces(to: &line)
        next += 3
      case .close:
        line.append(line[0])
      }
    }
    if !line.isEmpty { lines.append(line) }
    return lines
  }
}

/// A Bézier curve with two control points.
private struct CubicCurve {
  let start: Point
  let first: Point
  let second: Point
  let end: Point

  /// Adds the end of each straight piece.
  func appendPieces(to line: inout [Point]) {
    let count = pieceCount
    for piece in 1...count {
      line.append(point(at: Double(piece) / Double(count)))
    }
  }

  /// Wang's bound: n pieces of a cubic stray by at most 1.5 bend / n².
  private var pieceCount: Int {
    let tolerance = 0.05
    let mostPieces = 180
    let firstBend = first.distance(to: start.moved(towards: second, by: 0.5))
    let secondBend = second.distance(to: first.moved(towards: end, by: 0.5))
    let bend = max(firstBend, secondBend)
    guard bend < 1e3 else { return mostPieces }
    let needed = (1.5 * bend / tolerance).squareRoot()
    return max(1, Int(needed.rounded(.up)))
  }

  /// De Casteljau's construction.
  private func point(at t: Double) -> Point {
    let opening = start.moved(towards: first, by: t)
    let middle = first.moved(towards: second, by: t)
    let closing = second.moved(towards: end, by: t)
    let early = opening.moved(towards: middle, by: t)
    let late = middle.moved(towards: closing, by: t)
    return early.moved(towards: late, by: t)
  }
}

extension CubicCurve {
  /// The same curve as a quadratic one.
  init(start: Point, control: Point, end: Point) {
    self.start = start
    first = start.moved(towards: control, by: 2.0 / 3)
    second = end.moved(towards: control, by: 2.0 / 3)
    self.end = end
  }
}
