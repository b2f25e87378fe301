import Raster
import Support
import Vectors

/// Sketches one mark, without its clips and blurs.
struct MarkSketcher {
  private static let square = Artwork(.outline(Path(Sketch.unitSquare)))
  /// In pixels. A smaller mark shows nothing, and its transform cannot be undone reliably.
  private static let leastSize = 0.01

  private let artwork: Artwork
  /// Its radius is in pixels.
  private let pen: Pen
  /// To the canvas, and affine.
  private let transform: Transform
  /// What is left of a perspective that can be seen, in the artwork's units.
  private var perspective: Transform?
  private var cuttings: [Digest: PictureCutting] = [:]

  init(_ mark: Mark, cuttings: [Digest: PictureCutting]) {
    self.init(mark.artwork, pen: mark.pen, transform: mark.toCanvas)
    self.cuttings = cuttings
  }

  init(_ artwork: Artwork, pen: Pen = .fill, transform toCanvas: Transform) {
    self.artwork = artwork
    self.pen = pen
    transform = toCanvas.flattened(over: artwork.bounds)
    if !toCanvas.isAffine, transform.distance(to: toCanvas, over: artwork.bounds) > 0.25 {
      perspective = transform.inverse.map { $0 * toCanvas }
    }
  }

  /// No vector format can say that.
  var isPictureInPerspective: Bool {
    switch artwork.content {
    case .picture, .zoomed: perspective != nil
    case .outline, .colored, .particles: false
    }
  }

  var isLine: Bool {
    if case .line = pen { true } else { false }
  }

  func overlaps(_ other: MarkSketcher) -> Bool {
    let shared = bounds.intersection(other.bounds)
    return min(shared.width, shared.height) > 0
  }

  /// What lies inside its outline, whatever its pen.
  func insides(in color: Color) -> [Sketch] {
    var filler = MarkSketcher(artwork, transform: transform)
    filler.perspective = perspective
    filler.cuttings = cuttings
    return filler.sketches(brush: .solid(color.pixel), opacity: 1)
  }

  /// `opacity` includes the alpha of a plain colour.
  func sketches(brush: Brush, opacity: Double) -> [Sketch] {
    guard transform.meanScale * artwork.reach > Self.leastSize else { return [] }
    switch artwork.content {
    case .outline:
      return [shape(artwork, brush: brush, opacity: opacity)]
    case .colored(let drawing):
      // A silhouette has one paint, and keeps the drawing's alpha.
      let tint = Color(pixel: foreground ?? brush.withoutPlainAlpha.firstColor.pixel)
      let shown = foreground == nil ? drawing.changingColors { tint.opacity($0.alpha) } : drawing
      let sketcher = ColorDrawingSketcher(
        transform: transform, foreground: tint, bounds: artwork.bounds
      ) {
        shape(Artwork(.outline($0)), brush: $1, opacity: $1.plainAlpha)
      }
      return [Sketch(.group(.init(sketcher.sketches(of: shown))), opacity: opacity)]
    case .picture(let picture, let rect):
      return sketches(of: picture, in: rect, brush: brush, opacity: opacity)
    case .particles:
      // The recorder has refused them.
      return []
    case .zoomed(let zoomed):
      var framed = Sketch.Group(
        sketches(of: zoomed.picture, in: zoomed.whole, brush: brush, opacity: opacity))
      framed.mask = MarkSketcher(Artwork(.outline(zoomed.outline)), transform: transform).insides(
        in: .white)
      return [Sketch(.group(framed))]
    }
  }

  /// Nil unless the artwork shows its own colours.
  private var foreground: UInt32? {
    if case .colors(let pixel) = pen { pixel } else { nil }
  }

  private var bounds: Rect {
    transform.bounds(of: artwork.bounds).insetBy(dx: -pen.radius, dy: -pen.radius)
  }

  private func shape(_ flat: Artwork, brush: Brush, opacity: Double) -> Sketch {
    var outline = flat
    if let perspective, let path = flat.path {
      outline = Artwork(.outline(path.applying(perspective)))
    }
    // A bar that grows is then a square that is scaled, which every player can animate.
    if case .solid = brush, pen.radius == 0, outline.path?.isUprightRectangle == true {
      let shape = Sketch.Shape(outline: Self.square, paint: brush.paint(seenFrom: transform))
      return Sketch(
        .shape(shape), transform: transform * .fromUnitSquare(to: outline.bounds), opacity: opacity)
    }
    var shape = Sketch.Shape(outline: outline, paint: brush.paint(seenFrom: transform))
    shape.isFilled = !isLine
    if !artwork.hasOwnColors { shape.strokeWidth = 2 * pen.radius / transform.meanScale }
    if case .line(_, let fraction) = pen { shape.drawn = fraction.clamped(to: 0...1) }
    return Sketch(.shape(shape), transform: transform, opacity: shape.drawn > 0 ? opacity : 0)
  }

  private func sketches(of picture: Picture, in rect: Rect, brush: Brush, opacity: Double)
    -> [Sketch]
  {
    let frame = Artwork(.outline(Path(rect)))
    if foreground == nil, picture.isOpaque {
      return [shape(frame, brush: brush, opacity: opacity)]
    }
    if foreground != nil, let paint = picture.paint {
      return [
        shape(frame, brush: paint.brush(over: rect, transform: transform), opacity: opacity)
      ]
    }
    let cutting = cuttings[picture.digest]
    let part = cutting?.part ?? Sketch.unitSquare
    guard !part.isNull else { return [] }
    let kept = cutting?.picture ?? picture
    let shown = foreground == nil ? kept.silhouette(in: brush.firstColor) : kept
    let toCanvas = transform * .fromUnitSquare(to: rect) * .fromUnitSquare(to: part)
    return [Sketch(.picture(shown), transform: toCanvas, opacity: opacity)]
  }
}

extension Brush {
  static let white = Brush.solid(.max)

  /// 1 for a gradient, whose stops have their own.
  var plainAlpha: Double {
    if case .solid = self { firstColor.alpha } else { 1 }
  }

  /// Without the `plainAlpha`.
  var withoutPlainAlpha: Brush {
    guard case .solid = self else { return self }
    return .solid(Color(red: firstColor.red, green: firstColor.green, blue: firstColor.blue).pixel)
  }

  fileprivate var firstColor: Color {
    switch self {
    case .solid(let pixel): Color(pixel: pixel)
    case .gradient(let brush): brush.gradient.stops[0].color
    case .shader(let brush): brush.call.shader.label.colors.first ?? .white
    }
  }

  fileprivate func paint(seenFrom shapeToCanvas: Transform) -> SketchPaint {
    guard case .gradient(let brush) = self, let toCanvas = brush.fromCanvas.inverse,
      let toShape = shapeToCanvas.inverse
    else { return SketchPaint(firstColor) }
    return SketchPaint(
      stops: brush.gradient.stops, isRadial: brush.gradient.isRadial,
      transform: toShape * toCanvas.flattened(over: Sketch.unitSquare))
  }
}

extension Picture {
  /// Its alpha in one opaque colour.
  fileprivate func silhouette(in color: Color) -> Picture {
    let pixel = Color(red: color.red, green: color.green, blue: color.blue).pixel
    var tinted = digest
    tinted.add(Int(pixel))
    return Picture(digest: tinted) { [self] in
      let result = Bitmap(bitmap.bounds, format: .color)
      result.draw(
        Stamp(bitmap.silhouette()), brush: .solid(pixel), opacity: 1, within: bitmap.bounds)
      return result
    }
  }
}

extension Transform {
  static func fromUnitSquare(to rect: Rect) -> Transform {
    .translation(x: rect.minX, y: rect.minY) * .scale(x: rect.width, y: rect.height)
  }

  /// The affine map that comes nearest at the corners of `rect`.
  func flattened(over rect: Rect) -> Transform {
    guard !isAffine, rect.width > 0, rect.height > 0 else { return self }
    let corners = rect.corners.map(apply)
    func mean(_ signs: [Double]) -> Point {
      let terms = zip(corners, signs)
      return Point(
        x: terms.reduce(0) { $0 + $1.0.x * $1.1 } / 4, y: terms.reduce(0) { $0 + $1.0.y * $1.1 } / 4
      )
    }
    let middle = mean([1, 1, 1, 1])
    let across = mean([-1, 1, -1, 1])
    let down = mean([-1, -1, 1, 1])
    var flat = Transform.translation(x: middle.x, y: middle.y)
    flat.a = 2 * across.x / rect.width
    flat.b = 2 * across.y / rect.width
    flat.c = 2 * down.x / rect.height
    flat.d = 2 * down.y / rect.height
    return flat * .translation(x: -rect.midX, y: -rect.midY)
  }
}
