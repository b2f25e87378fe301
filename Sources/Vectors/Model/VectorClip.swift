import Motion
import Platform
import Raster
import Support

/// A whole clip as outlines and pictures with keyframes. Each vector format writes one of these.
package struct VectorClip: Sendable {
  let canvas: PixelRect
  let rate: Fraction
  let frameCount: Int
  /// From the back to the front.
  let elements: [Element]
  /// The seconds after which a last play stops, on the clip at rest.
  let restTime: Double

  /// `sketches` gives what a frame shows or, for nil, what the clip shows at rest.
  package init(
    canvas: PixelRect, rate: Fraction, frameCount: Int, restTime: Double,
    sketches: (_ frame: Int?) throws -> [Sketch]
  ) throws {
    guard frameCount <= VectorLimits.frames else {
      throw VectorLimits.exceeded("frames", limit: VectorLimits.frames)
    }
    self.canvas = canvas
    self.rate = rate
    self.frameCount = frameCount
    self.restTime = restTime

    let trails = TrailList()
    var budget = SamplingBudget()
    try trails.add(sketches(nil), at: Trail.rest, budget: &budget)
    for frame in 0..<frameCount {
      try Interruption.check()
      try trails.add(sketches(frame), at: frame, budget: &budget)
    }
    var builder = ElementBuilder(canvas: canvas.rect, frameCount: frameCount)
    elements = try builder.elements(of: trails)
    guard pictures.count <= VectorLimits.pictures else {
      throw VectorLimits.exceeded("pictures", limit: VectorLimits.pictures)
    }
  }

  var duration: Double { rate.time(ofFrame: frameCount) }

  /// Each group comes before what it holds.
  var allElements: [Element] { elements.flatMap(\.family) }

  /// Each once.
  package var pictures: [Picture] {
    var seen: Set<Digest> = []
    return allElements.compactMap { element in
      guard case .picture(let picture, _) = element.content else { return nil }
      return seen.insert(picture.digest).inserted ? picture : nil
    }
  }
}

/// The address of each picture by its digest, as a `data:` URL.
package typealias PictureURLs = [Digest: String]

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

  fileprivate var family: [Element] {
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
