import Platform
import Raster
import Support
import Typesetting

/// What animators do to a piece of text in one frame. Poses stack: offsets add, and scale and opacity multiply.
struct Pose {
  /// What few effects need.
  struct Extras {
    var tint = Tint()
    var glow = 0.0
    var glowTint = Tint()
    var fillOpacity = 1.0
    var trace: (width: Double, fraction: Double)?
    var tracking = 0.0
    var axes: [(tag: FontTag, value: Double)] = []
    var standIn: (choice: Int, characters: String?)?
    /// Rectangles to stay inside, each with the offset that it does not share.
    var windows: [(rect: Rect, offset: SIMD2<Double>)] = []
    /// Soft edges that move with the text. See `Clip`.
    var edges: [Transform] = []
  }

  var offset = SIMD2<Double>.zero
  /// Scaling and turning about the anchor, in layout coordinates.
  var shape: Transform?
  var opacity = 1.0
  var blur = 0.0
  /// On the heap, so that the poses of plain effects are cheap to copy.
  private var boxedExtras: [Extras] = []

  var extras: Extras? {
    get { boxedExtras.first }
    set { boxedExtras = newValue.map { [$0] } ?? [] }
  }

  var hasExtras: Bool { !boxedExtras.isEmpty }

  init(
    offset: SIMD2<Double> = .zero, shape: Transform? = nil, opacity: Double = 1, blur: Double = 0
  ) {
    (self.offset, self.shape, self.opacity, self.blur) = (offset, shape, opacity, blur)
  }

  /// Puts a pose of the same or a coarser unit on top.
  mutating func add(_ other: Pose) {
    offset += other.offset
    if let outer = other.shape { shape = shape.map { outer * $0 } ?? outer }
    opacity *= other.opacity
    if other.blur > 0 { blur = hypot(blur, other.blur) }
    guard other.hasExtras, let added = other.extras else { return }
    guard var sum = extras else { return boxedExtras = other.boxedExtras }
    sum.tint = sum.tint.then(added.tint)
    sum.glow += added.glow
    sum.glowTint = sum.glowTint.then(added.glowTint)
    sum.fillOpacity *= added.fillOpacity
    sum.trace = added.trace ?? sum.trace
    sum.tracking += added.tracking
    sum.axes += added.axes
    sum.standIn = added.standIn ?? sum.standIn
    sum.windows += added.windows
    sum.edges += added.edges
    extras = sum
  }

  /// Sets a context up for drawing in this pose.
  func apply(to context: inout GraphicsContext) {
    context.opacity *= opacity
    if blur > 0 { context.addFilter(.blur(radius: blur)) }
    for window in hasExtras ? boxedExtras[0].windows : [] {
      context.clip(
        to: Path(
          window.rect.offsetBy(dx: offset.x - window.offset.x, dy: offset.y - window.offset.y)))
    }
    context.translateBy(x: offset.x, y: offset.y)
    if let shape { context.transform = context.transform * shape }
    for edge in hasExtras ? boxedExtras[0].edges : [] {
      context.clips.append(Clip(shape: nil, transform: context.transform * edge))
    }
  }
}
