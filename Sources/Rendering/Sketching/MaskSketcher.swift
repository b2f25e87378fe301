import Platform
import Raster
import Support
import Vectors

/// Sketches clips and edges as shapes, whose alpha is what they let through.
struct MaskSketcher {
  /// A smooth step, as nearly as a gradient gives it.
  private static let stops = (0...6).map { step in
    let position = Double(step) / 6
    return Gradient.Stop(Color.white.opacity(smoothstep(position)), at: position)
  }
  private static let disc = Artwork(
    .outline(Path(ellipseIn: Rect(x: -1, y: -1, width: 2, height: 2))))
  /// A smooth step spreads as a Gaussian whose deviation is this share of its width: 1 / √20.
  private static let sigmaOfSoftness = 0.2236

  let canvas: Rect

  func sketch(of rect: Rect) -> Sketch {
    MarkSketcher(Artwork(.outline(Path(rect))), transform: .identity).insides[0]
  }

  func sketches(of region: ClipRegion) -> [Sketch] {
    if let shape = region.shape { return MarkSketcher(shape, transform: region.transform).insides }
    guard let fromCanvas = region.transform.flattened(over: Sketch.unitSquare).inverse else {
      return []
    }
    let softness = 1 / hypot(fromCanvas.a, fromCanvas.c)
    let heading = Point(x: fromCanvas.a * softness, y: fromCanvas.c * softness)
    let start = -fromCanvas.apply(to: canvas.middle).x * softness
    return [halfPlane(from: canvas.middle, heading: heading, start: start, softness: softness)]
  }

  func sketches(insideOf edge: SoftEdge) -> [Sketch] {
    if let heading = edge.heading {
      let backwards = Point(x: -heading.x, y: -heading.y)
      return [
        halfPlane(
          from: edge.origin, heading: backwards, start: -edge.reach, softness: edge.softness)
      ]
    }
    let radius = edge.reach - edge.softness / 2
    guard radius > 0 else { return [] }
    let place =
      Transform.translation(x: edge.origin.x, y: edge.origin.y) * .scale(x: radius, y: radius)
    var soft = Sketch.Group(MarkSketcher(Self.disc, transform: place).insides)
    guard edge.softness > 2 else { return soft.children }
    soft.blur = edge.softness * Self.sigmaOfSoftness
    return [Sketch(.group(soft))]
  }

  /// All that lies beyond `start` along `heading`, fading in over `softness` pixels.
  private func halfPlane(from origin: Point, heading: Point, start: Double, softness: Double)
    -> Sketch
  {
    let width = max(softness, 0.5)
    // In powers of two, so that the outline seldom changes.
    let side = 4 * (hypot(canvas.width, canvas.height) / width).binade
    let outline = Artwork(.outline(Path(Rect(x: 0, y: -side / 2, width: side, height: side))))
    let paint = SketchPaint(stops: Self.stops, isRadial: false, transform: .identity)
    let turn = Transform.rotation(.radians(atan2(heading.y, heading.x)))
    let toCanvas =
      .translation(x: origin.x, y: origin.y) * turn * .translation(x: start, y: 0)
      * .scale(x: width, y: width)
    return Sketch(.shape(Sketch.Shape(outline: outline, paint: paint)), transform: toCanvas)
  }
}
