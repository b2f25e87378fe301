import Raster
import Support

/// What is made of an artwork. Radii are in the artwork's units until it is placed, and in pixels after.
enum Pen {
  case fill
  /// The fill and all within `radius` of it.
  case dilated(radius: Double)
  /// A line along the first `fraction` of each contour.
  case line(radius: Double, fraction: Double = 1)
  /// The artwork's own colours. `foreground` is the pixel for layers that have none.
  case colors(foreground: UInt32)
}

/// An artwork at its place. It is rasterized from the quantized values alone, so a cached bitmap equals a fresh one.
struct Mark {
  /// Rounding to an eighth of a pixel is at most 0.0625 px off, which slow motion does not show.
  private static let subpixels = 8.0

  let artwork: Artwork
  let pen: Pen
  /// To pixels, relative to (x, y).
  let transform: Transform
  let x: Int
  let y: Int
  /// Relative to (x, y).
  let extent: PixelRect
  /// Names the bitmap. It leaves out the whole-pixel position and the colour.
  let key: Digest

  /// Nil if the mark is too small to see or too far away to count.
  init?(_ artwork: Artwork, pen: Pen, transform full: Transform) {
    let origin = full.apply(to: .zero)
    guard abs(origin.x) < 1e8, abs(origin.y) < 1e8 else { return nil }
    func split(_ value: Double) -> (whole: Int, fraction: Double) {
      let steps = Int(value * Self.subpixels + 0x1p40 + 0.5) - 1 << 40
      return (steps >> 3, Double(steps & 7) / Self.subpixels)
    }
    let (across, down) = (split(origin.x), split(origin.y))
    let local = full.aroundOrigin.quantized(reach: artwork.reach)
    let scale = local.meanScale
    guard scale > 0 else { return nil }
    transform = .translation(x: across.fraction, y: down.fraction) * local

    var key = artwork.digest
    key.add(transform)
    var margin = 0.0
    func pixels(_ radius: Double) -> Double {
      radius > 0 ? (min(radius * scale, 1e4) * 32).rounded() / 32 : 0
    }
    switch pen {
    case .fill: self.pen = pen
    case .dilated(let radius):
      self.pen = .dilated(radius: pixels(radius))
      margin = pixels(radius) + 0.5
      key.add(margin)
    case .line(let radius, let fraction):
      self.pen = .line(radius: pixels(radius), fraction: fraction)
      margin = pixels(radius) + 0.5
      key.add(margin)
      key.add(fraction)
    case .colors(let foreground):
      self.pen = pen
      key.add(Int(foreground))
    }
    (self.artwork, self.key, x, y) = (artwork, key, across.whole, down.whole)
    extent = PixelRect(
      covering: transform.bounds(of: artwork.bounds).insetBy(dx: -margin, dy: -margin))
  }

  var bounds: PixelRect { extent.offsetBy(dx: x, dy: y) }
  var hasColors: Bool { if case .colors = pen { true } else { false } }
}

/// A shape to stay inside or, without one, a soft edge that opens as the transform's own x goes from 0 to 1.
struct Clip {
  let shape: Artwork?
  let transform: Transform
}

/// How marks are put on the canvas: blurred, clipped, softened, and then painted.
struct Ink {
  var shader: Shader
  var opacity: Double
  var blur: Double
  var clips: [Clip]
  /// A shadow's own blur, which comes after the clips.
  var softness = 0.0
  /// For a stroke whose letter does not hide it: the letter's opacity. See `Bitmap.knockOut`.
  var knockout: Double?

  /// Whether a mark's bitmap is painted as it is.
  var isDirect: Bool { blur == 0 && softness == 0 && clips.isEmpty && knockout == nil }
  var reach: Int { Blur.reach(sigma: blur) + Blur.reach(sigma: softness) }

  /// Covers all that changes the coverage.
  var shapeDigest: Digest {
    var digest = Digest()
    guard !isDirect else { return digest }
    digest.add(blur)
    digest.add(softness)
    for clip in clips {
      digest.add(clip.shape?.digest ?? Digest())
      digest.add(clip.transform)
    }
    if let knockout {
      digest.add(knockout)
      digest.add(opacity)
    }
    return digest
  }
}

/// Marks that are joined into one coverage and painted once.
struct DisplayItem {
  var marks: Range<Int>
  let ink: Ink
  /// Covers all of the ink.
  let inkDigest: Digest
  /// Names the joined coverage.
  var coverageKey: Digest
  /// All pixels that the item may change.
  var bounds: PixelRect

  var digest: Digest {
    var digest = coverageKey
    digest.add(inkDigest)
    return digest
  }
}
