import Raster

/// Straight pieces, end to end.
struct Polyline {
  /// No point equals the one before.
  private(set) var points: [Point] = []
  /// From the start to each point.
  private var distances: [Double] = []

  init(_ given: [Point]) {
    for point in given where point != points.last {
      distances.append(length + (points.last?.distance(to: point) ?? 0))
      points.append(point)
    }
  }

  var length: Double { distances.last ?? 0 }
  var isClosed: Bool { points.count > 2 && points.first == points.last }

  /// What lies between two distances from the start.
  func part(from start: Double, to end: Double) -> Polyline {
    let start = max(start, 0)
    let end = min(end, length)
    guard start <= end, points.count > 1 else { return Polyline([]) }
    let inner = points[piece(at: start) + 1..<piece(at: end) + 1]
    return Polyline([point(at: start)] + inner + [point(at: end)])
  }

  /// The index of the point at which the piece that holds `distance` begins.
  private func piece(at distance: Double) -> Int {
    var low = 0
    var high = points.count - 1
    while high - low > 1 {
      let middle = (low + high) / 2
      if distances[middle] <= distance {
        low = middle
      } else {
        high = middle
      }
    }
    return low
  }

  private func point(at distance: Double) -> Point {
    let index = piece(at: distance)
    if distance == distances[index + 1] { return points[index + 1] }
    let fraction = (distance - distances[index]) / (distances[index + 1] - distances[index])
    return points[index].moved(towards: points[index + 1], by: fraction)
  }
}
