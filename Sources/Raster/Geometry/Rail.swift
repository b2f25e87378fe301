import Platform

/// A curve that is walked by distance. An open one goes straight on beyond its ends, and a closed
/// one goes round again.
package struct Rail: Sendable {
  private var points: [Point] = []
  /// From the start to each point.
  private var distances: [Double] = []
  private let isClosed: Bool

  /// The first subpath, in pixels. Nil if it has no length.
  package init?(_ path: Path) {
    // Flattened four times as finely as for drawing, since letters show every kink.
    let fineness = 4.0
    guard let line = path.applying(.scale(x: fineness, y: fineness)).flattened().first else {
      return nil
    }
    for fine in line {
      let point = Point(x: fine.x / fineness, y: fine.y / fineness)
      let step = points.last?.distance(to: point)
      if let step, step < 1e-6 { continue }
      points.append(point)
      distances.append((distances.last ?? 0) + (step ?? 0))
    }
    guard points.count > 1 else { return nil }
    isClosed = points[0].distance(to: points[points.count - 1]) < 0.01
  }

  package var length: Double { distances[distances.count - 1] }

  package func point(at given: Double) -> Point {
    let distance = isClosed ? given - (given / length).rounded(.down) * length : given
    var before = 0
    var after = points.count - 1
    while after - before > 1 {
      let middle = (before + after) / 2
      if distances[middle] <= distance {
        before = middle
      } else {
        after = middle
      }
    }
    let share = (distance - distances[before]) / (distances[after] - distances[before])
    return points[before].moved(towards: points[after], by: share)
  }

  /// The direction of the chord over `reach` to either side, which turns gradually at a corner.
  package func heading(at distance: Double, reach: Double) -> Angle {
    let behind = point(at: distance - reach)
    let ahead = point(at: distance + reach)
    return .radians(atan2(ahead.y - behind.y, ahead.x - behind.x))
  }
}
