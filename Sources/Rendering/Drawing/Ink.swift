import Raster
import Support

/// What drawing stays inside.
struct ClipRegion {
  /// What the region does.
  enum Role: Int {
    /// It cuts the drawing, and what is left casts the shadows.
    case window
    /// The same, but what lies outside is kept.
    case hole
    /// It cuts the finished drawing with its shadows.
    case frame
  }

  /// Nil for a soft edge that opens as the transform's own x goes from 0 to 1.
  let shape: Artwork?
  let transform: Transform
  var role = Role.window

  /// The region for a shadow that lies `shift` away from what casts it.
  func forShadow(at shift: Transform) -> ClipRegion {
    role == .frame ? self : ClipRegion(shape: shape, transform: shift * transform, role: role)
  }
}

/// How marks are put on the canvas: blurred, clipped, softened, and then painted.
struct Ink {
  /// Any less rounds to an alpha of 0.
  private static let leastOpacity = 1.0 / 510

  var brush: Brush
  var opacity: Double
  var blur = 0.0
  var clips: [ClipRegion] = []
  /// A shadow's own blur, which comes after all clips but the frames.
  var softness = 0.0
  /// For a stroke whose letter does not hide it: the letter's opacity. See `Bitmap.knockOut`.
  var knockout: Double?
  /// Above 0 the marks are not painted, and blur what lies behind them by this sigma.
  var frost = 0.0

  var isVisible: Bool { opacity >= Self.leastOpacity }

  /// Whether a mark's bitmap is painted as it is.
  var isDirect: Bool { blur == 0 && softness == 0 && clips.isEmpty && knockout == nil }

  /// Whether something shows through the inside of a mark.
  var isSeeThrough: Bool { !isDirect || frost > 0 || opacity < 1 || !brush.isOpaque }

  /// With nothing between them, two Gaussians are one.
  var totalBlur: Double { (blur * blur + softness * softness).squareRoot() }

  /// How far the blurs spread a mark.
  var reach: Int { Blur.reach(sigma: blur) + Blur.reach(sigma: softness) }

  /// Covers all that changes the coverage.
  var shapeDigest: Digest {
    var digest = Digest()
    if frost > 0 { digest.add(frost) }
    guard !isDirect else { return digest }
    digest.add(blur)
    digest.add(softness)
    for clip in clips {
      digest.add(clip.shape?.digest ?? Digest())
      digest.add(clip.transform)
      digest.add(clip.role.rawValue)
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
    let body = cut(mark.bounds.expanded(by: Blur.reach(sigma: blur)), to: .window)
    return cut(body.expanded(by: Blur.reach(sigma: softness)), to: .frame)
  }

  func cut(_ whole: PixelRect, to role: ClipRegion.Role) -> PixelRect {
    var bounds = whole
    for clip in clips where clip.role == role {
      guard let shape = clip.shape else { continue }
      bounds = bounds.intersection(PixelRect(covering: clip.transform.bounds(of: shape.bounds)))
    }
    return bounds
  }
}
