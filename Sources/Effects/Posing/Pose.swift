import Platform
import Raster
import Rendering
import Typesetting

/// What animators do to a piece in one frame. Poses stack: offsets add, and scale and opacity
/// multiply.
struct Pose {
  /// A rectangle to stay inside.
  struct Window {
    let rect: Rect
    /// The part of the pose's offset that does not move the window.
    let ownOffset: SIMD2<Double>
  }

  /// The value of one axis of a variable font.
  struct Axis {
    let tag: FontTag
    let value: Double
  }

  /// Which other character is shown instead of a letter.
  struct Scramble {
    let choice: Int
    /// Nil for characters like the letter.
    let characters: String?
  }

  /// What few effects need.
  struct Extras {
    var tint = Tint()
    var glow = 0.0
    var glowTint = Tint()
    var fillOpacity = 1.0
    var trace: ResolvedLook.Trace?
    var tracking = 0.0
    var axes: [Axis] = []
    var scramble: Scramble?
    var windows: [Window] = []
    /// Soft edges that move with the piece. See `GraphicsContext.clip(toSoftEdge:)`.
    var edges: [Transform] = []
  }

  var offset: SIMD2<Double>
  /// Scaling and turning about the anchor, in the subject's coordinates.
  var shape: Transform?
  var opacity: Double
  var blur: Double
  /// Empty, or one element. On the heap, so that the poses of plain effects are cheap to copy.
  private var boxedExtras: [Extras] = []

  init(
    offset: SIMD2<Double> = .zero, shape: Transform? = nil, opacity: Double = 1, blur: Double = 0
  ) {
    self.offset = offset
    self.shape = shape
    self.opacity = opacity
    self.blur = blur
  }

  var extras: Extras? {
    get { boxedExtras.first }
    set { boxedExtras = newValue.map { [$0] } ?? [] }
  }

  /// Cheaper than reading `extras`.
  var hasExtras: Bool { !boxedExtras.isEmpty }

  /// Whether the pose hides letters in a way that is cut to them, and would not suit a plate.
  var isMasked: Bool {
    guard let extras else { return false }
    return !extras.windows.isEmpty || !extras.edges.isEmpty || extras.fillOpacity < 1
  }

  /// Puts a pose of the same or a coarser unit on top.
  mutating func add(_ other: Pose) {
    offset += other.offset
    if let outer = other.shape { shape = shape.map { outer * $0 } ?? outer }
    opacity *= other.opacity
    if other.blur > 0 { blur = hypot(blur, other.blur) }
    guard other.hasExtras else { return }
    if hasExtras {
      boxedExtras[0].add(other.boxedExtras[0])
    } else {
      boxedExtras = other.boxedExtras
    }
  }

  /// Sets a context up for drawing in this pose.
  func apply(to context: inout GraphicsContext) {
    context.opacity *= opacity
    if blur > 0 { context.addFilter(.blur(radius: blur)) }
    for window in hasExtras ? boxedExtras[0].windows : [] {
      let shift = offset - window.ownOffset
      context.clip(to: Path(window.rect.offsetBy(dx: shift.x, dy: shift.y)))
    }
    context.translateBy(x: offset.x, y: offset.y)
    if let shape { context.transform = context.transform * shape }
    for edge in hasExtras ? boxedExtras[0].edges : [] { context.clip(toSoftEdge: edge) }
  }
}

extension Pose.Extras {
  fileprivate mutating func add(_ other: Pose.Extras) {
    tint = tint.then(other.tint)
    glow += other.glow
    glowTint = glowTint.then(other.glowTint)
    fillOpacity *= other.fillOpacity
    trace = other.trace ?? trace
    tracking += other.tracking
    axes += other.axes
    scramble = other.scramble ?? scramble
    windows += other.windows
    edges += other.edges
  }

  /// Tints a look and gives it the glow and the trace. Hollow letters stay hollow and have their
  /// stroke tinted, but their copies are filled.
  func apply(to look: inout ResolvedLook, isCopy: Bool) {
    if isCopy || !look.fill.isInvisible { look.fill = tint.apply(to: look.fill) }
    if look.fill.isInvisible { look.strokePaint = tint.apply(to: look.strokePaint) }
    look.fillOpacity = fillOpacity
    look.trace = trace
    if glow > 0 { look.addGlow(radius: glow, paint: glowTint.apply(to: look.ownPaint)) }
  }
}
