/// A path in any units, with what it takes to fit it to a room.
package struct Outline: Sendable {
  /// A path is measured at this size, where flattening is exact to a small part of a pixel.
  private static let measuringSize = 2000.0
  /// A straight line is taken to be this thick, in parts of its length.
  private static let thinnest = 1e-4

  package let path: Path
  /// What the curves cover, without their control points.
  package let bounds: Rect
  /// Whether a subpath ends away from its start.
  package let isOpen: Bool
  /// False if each subpath lies on one straight line, so that filling shows nothing.
  package let hasArea: Bool
  package let subpathCount: Int

  /// Nil for a path without a length.
  package init?(_ path: Path) {
    let scale = Self.measuringSize / max(path.bounds.width, path.bounds.height)
    guard scale > 0, scale < 1e15 else { return nil }
    let lines = path.applying(.scale(x: scale, y: scale)).flattened()
    let covered = lines.joined().reduce(Rect.null) { $0.including($1) }
    self.path = path
    bounds = Transform.scale(x: 1 / scale, y: 1 / scale).bounds(of: covered)
    isOpen = lines.contains { $0[0].distance(to: $0[$0.count - 1]) > 0.5 }
    hasArea = lines.contains(where: Self.enclosesArea)
    subpathCount = lines.count
  }

  /// A path that was made for `frame`, and keeps its place in it.
  package init(_ path: Path, in frame: Rect) {
    self.path = path
    bounds = frame
    subpathCount = path.verbs.count { $0 == .move }
    isOpen = path.verbs.last != .close
    hasArea = true
  }

  /// The width and the height, of which the longer is 1 and neither is 0.
  package var proportions: SIMD2<Double> {
    let size = SIMD2(bounds.width, bounds.height)
    return pointwiseMax(size / size.max(), SIMD2(repeating: Self.thinnest))
  }

  /// The path in the middle of `rect`, as large as it can be there.
  package func path(fitting rect: Rect) -> Path {
    let scale = min(rect.width / bounds.width, rect.height / bounds.height)
    let toOrigin = Transform.translation(x: -bounds.midX, y: -bounds.midY)
    let toRect = Transform.translation(x: rect.midX, y: rect.midY)
    return path.applying(toRect * .scale(x: scale, y: scale) * toOrigin)
  }

  private static func enclosesArea(_ line: [Point]) -> Bool {
    let start = line[0]
    return zip(line, line.dropFirst()).contains { near, far in
      abs((near.x - start.x) * (far.y - start.y) - (near.y - start.y) * (far.x - start.x)) > 1e-3
    }
  }
}
