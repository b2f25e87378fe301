import Platform
import Raster
import Support
import Vectors

/// Paints as pictures what a format cannot say: a blur, if its players have none, a picture in
/// perspective, a conic gradient and a shader's paint. One picture serves wherever its marks move,
/// turn or fade together.
final class Baker {
  /// Some marks as a picture.
  private struct Baked {
    let picture: Picture
    /// From the unit square to the units of the first mark.
    let placement: Transform
    /// How many times the blur fits into one of those units, across and down.
    let sharpness: SIMD2<Double>
  }

  /// In pixels. Less is not worth a picture.
  static let leastBlur = 0.5
  /// In pixels. A lesser blur does not hide that rlottie moves a picture to whole pixels.
  private static let leastSoftBlur = 1.5
  /// Past so many pixels, a picture is as coarse as its blur allows.
  private static let largestFineArea = 250_000.0
  /// Players refuse much longer pictures.
  private static let longestSide = 4096

  private let canvas: PixelRect
  private let cuttings: [Digest: PictureCutting]
  private let findLasting: () throws -> Set<Digest>
  private var lasting: Set<Digest>?
  private var baked: [Digest: [Baked]] = [:]
  private var pixelCount = 0.0
  private let painter = ListPainter()

  /// `lasting` gives each `arrangement` that the clip keeps for some time. It is asked at most once.
  init(
    canvas: PixelRect, cuttings: [Digest: PictureCutting],
    lasting: @escaping () throws -> Set<Digest>
  ) {
    self.canvas = canvas
    self.cuttings = cuttings
    findLasting = lasting
  }

  /// Marks that keep together are one picture. Those that do not would need one for each frame, so
  /// each is a picture by itself.
  func sketches(of marks: ArraySlice<Mark>, in ink: Ink, opacity: Double) throws -> [Sketch] {
    let parts = try keepTogether(marks) ? [marks] : marks.indices.map { marks[$0...$0] }
    return try parts.compactMap { try sketch(of: $0, in: ink, opacity: opacity) }
  }

  private func keepTogether(_ marks: ArraySlice<Mark>) throws -> Bool {
    let bounds = marks.bounds
    guard marks.count > 1, max(bounds.width, bounds.height) <= Self.longestSide else {
      return false
    }
    if lasting == nil { lasting = try findLasting() }
    return lasting?.contains(marks.arrangement) == true
  }

  private func sketch(of marks: ArraySlice<Mark>, in ink: Ink, opacity: Double) throws -> Sketch? {
    guard let toCanvas = marks.first?.flatTransform, let toUnits = toCanvas.inverse,
      !marks.bounds.expanded(by: ink.reach).intersection(canvas).isEmpty
    else { return nil }
    var digest = marks.arrangement
    digest.add(ink.look(seenFrom: toCanvas, toUnits: toUnits))
    let sharpness = toCanvas.stretch / max(ink.totalBlur, Self.leastBlur)
    // A picture serves a blur that is up to so many times wider or narrower.
    let mostMismatch = ink.totalBlur < Self.leastSoftBlur ? 1.02 : 1.2
    let known = baked[digest]?.first { candidate in
      let ratio = candidate.sharpness / sharpness
      return max(ratio.max(), 1 / ratio.min()) <= mostMismatch
    }
    let fitting = try known ?? bake(marks, in: ink, from: toCanvas, sharpness: sharpness)
    guard let fitting else { return nil }
    if known == nil { baked[digest, default: []].append(fitting) }
    return Sketch(
      .picture(fitting.picture), transform: toCanvas * fitting.placement, opacity: opacity)
  }

  private func bake(
    _ marks: ArraySlice<Mark>, in ink: Ink, from toCanvas: Transform, sharpness: SIMD2<Double>
  ) throws -> Baked? {
    let coarseness = Self.coarseness(ofBlur: ink.totalBlur, over: marks.bounds.rect)
    var small = ink
    small.blur /= coarseness
    small.softness /= coarseness

    let unitsToUpright = toCanvas.upright(coarseness: coarseness)
    guard let uprightToUnits = unitsToUpright.inverse, let toUnits = toCanvas.inverse else {
      return nil
    }
    let toUpright = unitsToUpright * toUnits
    let solid = marks.reduce(Rect.null) { bounds, mark in
      let margin = mark.pen.radius / coarseness + Double(small.reach) + 1
      let own = (toUpright * mark.toCanvas).bounds(of: mark.artwork.bounds)
      return bounds.union(own.insetBy(dx: -margin, dy: -margin))
    }
    pixelCount += solid.width * solid.height
    try VectorLimits.check(paintedPixels: pixelCount)
    let area = PixelRect(covering: solid)
    let toBitmap = .translation(x: -area.rect.minX, y: -area.rect.minY) * toUpright
    small.brush = ink.brush.seen(
      through: toCanvas * uprightToUnits * .translation(x: area.rect.minX, y: area.rect.minY))
    small.clips = ink.clips.map { $0.forShadow(at: toBitmap) }

    var list = DisplayList()
    for mark in marks {
      let moved = Mark(
        concealed(mark.artwork), pen: mark.penInUnits, transform: toBitmap * mark.toCanvas,
        isExact: true)
      guard let moved, !small.bounds(of: moved).isEmpty else { continue }
      list.append(moved, bounds: small.bounds(of: moved), ink: small)
    }
    guard !list.items.isEmpty else { return nil }
    let bitmap = painter.bitmap(of: list, in: PixelRect(maxX: area.width, maxY: area.height))
    let placement =
      uprightToUnits * .fromUnitSquare(to: area.rect)
    return Baked(picture: Picture(bitmap), placement: placement, sharpness: sharpness)
  }

  /// How many pixels of the canvas one of the picture spans. rlottie enlarges without smoothing, so
  /// that stays well below the blur.
  private static func coarseness(ofBlur blur: Double, over bounds: Rect) -> Double {
    let bySize = (bounds.width * bounds.height / largestFineArea).squareRoot()
    return max(1, (blur / 3).squareRoot(), min(blur, bySize))
  }

  /// Without the part of its picture that no frame shows.
  private func concealed(_ artwork: Artwork) -> Artwork {
    switch artwork.content {
    case .picture(let picture, let rect):
      guard let left = cuttings[picture.digest]?.padded(toSizeOf: picture) else { return artwork }
      return Artwork(.picture(left, in: rect))
    case .zoomed(let zoomed):
      let whole = Artwork(.picture(zoomed.picture, in: artwork.bounds))
      return concealed(whole).zoomed(by: zoomed.zoom)
    case .outline, .colored, .particles:
      return artwork
    }
  }
}

extension ArraySlice<Mark> {
  /// Covers the marks and how they lie to each other, wherever they are.
  var arrangement: Digest {
    var digest = Digest()
    guard let toUnits = first?.flatTransform.inverse else { return digest }
    for mark in self {
      digest.add(mark.artwork.digest)
      digest.add(roughly: toUnits * mark.toCanvas)
      digest.add(roughly: mark.penInUnits.radius)
      if case .line(_, let fraction) = mark.pen { digest.add(roughly: fraction + 1) }
      if case .colors(let foreground) = mark.pen { digest.add(Int(foreground)) }
    }
    return digest
  }

  fileprivate var bounds: PixelRect { reduce(.empty) { $0.union($1.bounds) } }
}

extension Mark {
  fileprivate var flatTransform: Transform { toCanvas.flattened(over: artwork.bounds) }

  fileprivate var penInUnits: Pen {
    let scale = toCanvas.aroundOrigin.meanScale
    switch pen {
    case .fill, .colors: return pen
    case .dilated(let radius): return .dilated(radius: radius / scale)
    case .line(let radius, let fraction): return .line(radius: radius / scale, fraction: fraction)
    }
  }
}

extension Ink {
  /// Covers all but the blur's size and the opacity, in the units of a mark.
  fileprivate func look(seenFrom toCanvas: Transform, toUnits: Transform) -> Digest {
    var digest = Digest(knockout == nil ? 1 : 2)
    switch brush {
    case .solid:
      digest.add(brush.digest)
    case .gradient(let own):
      digest.add(own.gradient.digest)
      digest.add(roughly: own.fromCanvas * toCanvas)
    case .shader(let own):
      digest.add(own.look)
      digest.add(roughly: toUnits * own.call.toCanvas)
    }
    for clip in clips {
      digest.add(clip.shape?.digest ?? Digest())
      digest.add(roughly: toUnits * clip.transform)
      digest.add(clip.role.rawValue)
      // How the blur is shared out between the two sides of the clip.
      digest.add((10 * blur / totalBlur).rounded())
    }
    return digest
  }
}

extension Transform {
  /// How many pixels one unit takes, across and down.
  fileprivate var stretch: SIMD2<Double> { SIMD2(hypot(a, b), hypot(c, d)) }

  /// The map without its turn and skew, onto coarser pixels. If it has none of the three, a picture
  /// that is made with it lies pixel on pixel.
  fileprivate func upright(coarseness: Double) -> Transform {
    let isMirrored = a * d < b * c
    let density = stretch / coarseness
    return .translation(x: tx - tx.rounded(), y: ty - ty.rounded())
      * .scale(x: density.x, y: isMirrored ? -density.y : density.y)
  }
}
