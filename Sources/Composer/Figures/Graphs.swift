import Raster
import Rendering
import Support

/// A line through a list of numbers, or the area under it. The least lies on the box's bottom, and
/// the greatest on its top.
struct GraphKind: FigureKind {
  let isFilled: Bool

  func ownSize(of source: FigureSource) -> OwnSize? { nil }

  func content(of source: FigureSource, filling frame: Rect) throws -> Figure.Content {
    let values = source.style.points.map(\.value)
    guard values.count >= 2, let least = values.min(), let most = values.max() else {
      throw Problem(
        "the shape has \(values.count.counted("point")), and needs two or more",
        fix: #"Give it numbers, such as "points": [3, 5, 4, 9]."#,
        at: source.style.points.first?.place ?? source.layer.place)
    }
    let points = values.enumerated().map { index, value in
      let height = most > least ? (value / 2 - least / 2) / (most / 2 - least / 2) : 0.5
      return Point(
        x: frame.minX + frame.width * Double(index) / Double(values.count - 1),
        y: frame.maxY - frame.height * height)
    }
    var path = Path(through: points)
    if isFilled {
      path.addLine(to: Point(x: frame.maxX, y: frame.maxY))
      path.addLine(to: Point(x: frame.minX, y: frame.maxY))
      path.closeSubpath()
    }
    return .path(Outline(path, in: frame), isLine: !isFilled)
  }
}

extension Path {
  /// Straight lines from each point to the next.
  init(through points: [Point]) {
    self.init()
    move(to: points[0])
    for point in points.dropFirst() { addLine(to: point) }
  }
}
