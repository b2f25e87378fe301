import Raster
import Support

/// What drawing stays inside.
struct ClipRegion {
  /// Nil for a soft edge that opens as the transform's own x goes from 0 to 1.
  let shape: Artwork?
  let transform: Transform
}

/// How marks are put on the canvas: blurred, clipped, softened, and then painted.
struct Ink {
  /// Any less rounds to an alpha of 0.
  private static let leastOpacity = 1.0 / 510

  var shader: Shader
  var opacity: Double
  var blur = 0.0
  var clips: [ClipRegion] = []
  /// A shadow's own blur, which comes after the clips.
  var softness = 0.0
  /// For a stroke whose letter does not hide it: the letter's opacity. See `Bitmap.knockOut`.
  var knockout: Double?

  var isVisible: Bool { opacity >= Self.leastOpacity }

  /// Whether a mark's bitmap is painted as it is.
  var isDirect: Bool { blur == 0 && softness == 0 && clips.isEmpty && knockout == nil }

  /// Whether something shows through the inside of a mark.
  var isSeeThrough: Bool { !isDirect || opacity < 1 || !shader.isOpaque }

  /// How far the blurs spread a mark.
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

  /// All pixels that `mark` may change when it is painted with this ink.
  func bounds(of mark: Mark) -> PixelRect {
    guard !isDirect else { return mark.bounds }
    var bounds = mark.bounds.expanded(by: Blur.reach(sigma: blur))
    for clip in clips {
      guard let shape = clip.shape else { continue }
      bounds = bounds.intersection(PixelRect(covering: clip.transform.bounds(of: shape.bounds)))
    }
    return bounds.expanded(by: Blur.reach(sigma: softness))
  }
}
