import Raster

/// Something that comes, moves and fades as one.
struct Element: Sendable {
  /// What it shows, on the canvas, before its motion.
  enum Content {
    case shapes(ShapeRun)
    /// The transform places the unit square.
    case picture(Picture, Transform)
    case group(ElementGroup)
  }

  /// When it is there.
  struct Presence: Equatable {
    let frames: [Range<Int>]
    let isAtRest: Bool
  }

  /// How it moves about a point of the canvas.
  struct Movement {
    let pivot: Point
    /// Of `AffineParts`.
    let curve: Curve
    /// The most pixels from the pivot to its edge.
    let reach: Double
  }

  let content: Content
  let presence: Presence
  let opacity: Curve
  var movement: Movement?

  var run: ShapeRun? {
    if case .shapes(let run) = content { run } else { nil }
  }

  var isBlending: Bool {
    guard case .group(let group) = content else { return false }
    return group.blend != .normal
  }

  /// It comes before what it holds.
  var family: [Element] {
    guard case .group(let group) = content else { return [self] }
    return [self] + (group.children + (group.mask ?? [])).flatMap(\.family)
  }
}

/// Elements that are finished together, then blurred, cut and blended.
struct ElementGroup: Sendable {
  let children: [Element]
  let blur: Curve?
  let mask: [Element]?
  let isMaskInverted: Bool
  let blend: Sketch.Blend
  /// It never leaves these, as far as that can be seen.
  let bounds: PixelRect
}

/// Outlines that are painted alike, such as the letters of a word.
struct ShapeRun: Sendable {
  /// One outline in its place.
  struct Part {
    let outline: Artwork
    /// To the canvas.
    let placement: Transform
    /// The most pixels that one of its units ever takes.
    let largestScale: Double
    /// Its points as x and y in turn, if they change.
    let points: Curve?

    var path: Path { outline.path ?? Path() }

    func path(with coordinates: [Double]) -> Path {
      var next = 0
      return path.mappingPoints { _ in
        next += 2
        return Point(x: coordinates[next - 2], y: coordinates[next - 1])
      }
    }
  }

  let parts: [Part]
  let isFilled: Bool
  /// In pixels. 0 for none.
  let strokeWidth: Double
  /// How much of each contour the stroke covers. Nil for all.
  let drawn: Curve?
  /// Of `SketchPaint.channels`.
  let colors: Curve
  /// It leads to the canvas. Nil for one colour.
  let ramp: SketchPaint.Ramp?
}
