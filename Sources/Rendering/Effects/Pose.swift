import Glibc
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

  init(offset: SIMD2<Double> = .zero, shape: Transform? = nil, opacity: Double = 1, blur: Double = 0) {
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
      context.clip(to: Path(window.rect.offsetBy(dx: offset.x - window.offset.x, dy: offset.y - window.offset.y)))
    }
    context.translateBy(x: offset.x, y: offset.y)
    if let shape { context.transform = context.transform * shape }
    for edge in hasExtras ? boxedExtras[0].edges : [] {
      context.clips.append(Clip(shape: nil, transform: context.transform * edge))
    }
  }
}

/// The values of all properties for one unit, from which its pose is built.
struct PropertyValues {
  var offset = SIMD2<Double>.zero
  var scale = SIMD2<Double>.one
  var rotation = 0.0
  var skew = 0.0
  var flip = SIMD2<Double>.zero
  var opacity = 1.0
  var blur = 0.0
  var tracking = 0.0
  var colorAmount = 1.0
  var wipe = (start: 0.0, end: 1.0, angle: 90.0, softness: 0.0)
  var outline = (fraction: 1.0, width: 0.0)
  var fillOpacity = 1.0
  var glow = 0.0
  var scramble = 0.0

  mutating func set(_ property: Property, to value: Double) {
    switch property {
    case .x: offset.x = value
    case .y: offset.y = value
    case .scale: scale *= value
    case .scaleX: scale.x *= value
    case .scaleY: scale.y *= value
    case .rotation: rotation = value
    case .skew: skew = value.clamped(to: -89...89)
    case .flipX: flip.x = value
    case .flipY: flip.y = value
    case .opacity: opacity = value.clamped(to: 0...1)
    case .blur: blur = max(value, 0)
    case .tracking: tracking = value
    case .colorAmount: colorAmount = value.clamped(to: 0...1)
    case .wipe: wipe.end = value
    case .wipeStart: wipe.start = value
    case .wipeAngle: wipe.angle = value
    case .wipeSoftness: wipe.softness = value
    case .outline: outline.fraction = value.clamped(to: 0...1)
    case .outlineWidth: outline.width = value
    case .fillOpacity: fillOpacity = value.clamped(to: 0...1)
    case .glow: glow = max(value, 0)
    case .scramble: scramble = value
    }
  }

  func pose(of unit: UnitTable.Unit, animator: Animator) -> Pose {
    var pose = Pose(offset: offset, shape: shape(of: unit, anchor: animator.anchor), opacity: opacity, blur: blur)
    let isWiped = wipe.start > 0 || wipe.end < 1
    guard isWiped || tracking != 0 || outline.width > 0 || fillOpacity < 1 || glow > 0 || scramble != 0 else {
      return pose
    }
    var extras = Pose.Extras(glow: glow, fillOpacity: fillOpacity, tracking: tracking)
    if outline.width > 0, outline.fraction > 0 { extras.trace = (outline.width, outline.fraction) }
    if scramble != 0 { extras.standIn = (Int(abs(scramble) * 997), animator.characters) }
    if wipe.end <= 0 || wipe.start >= 1 { pose.opacity = 0 }
    if isWiped { extras.edges = edges(over: unit) }
    pose.extras = extras
    return pose
  }

  private func shape(of unit: UnitTable.Unit, anchor: Animator.Anchor) -> Transform? {
    guard scale != .one || rotation != 0 || skew != 0 || flip != .zero else { return nil }
    var shape = Transform.rotation(.degrees(rotation)) * .skew(.degrees(skew)) * .scale(x: scale.x, y: scale.y)
    if flip != .zero {
      // The eye is far enough away that no part of the unit can swing past it.
      let size = max(abs(scale.x), abs(scale.y), 1)
      shape = .flip(aboutY: .degrees(flip.y), distance: size * max(3 * unit.em, 2 * unit.extent.width)) * shape
      shape =
        .flip(
          aboutX: .degrees(flip.x), distance: size * max(4 * unit.em, 2 * unit.extent.height, 0.8 * unit.extent.width))
        * shape
    }
    let (box, along) = (unit.bounds, unit.direction == .ltr ? anchor.along : 1 - anchor.along)
    return shape.about(
      Point(x: box.minX + along * box.width, y: anchor.down.map { box.minY + $0 * box.height } ?? unit.baseline))
  }

  /// The edges of a wipe. At 0 and at 1 the whole of a soft edge lies outside the unit.
  private func edges(over unit: UnitTable.Unit) -> [Transform] {
    let (box, softness) = (unit.extent, max(wipe.softness, 1))
    let angle = Angle.degrees(wipe.angle * unit.direction.sign - 90)
    let length = abs(box.width * cos(angle.radians)) + abs(box.height * sin(angle.radians))
    func edge(at fraction: Double, opensForwards: Bool) -> Transform {
      let middle = (fraction - 0.5) * (length + softness)
      return .translation(x: box.midX, y: box.midY) * .rotation(angle) * .translation(x: middle, y: 0)
        * .scale(x: opensForwards ? softness : -softness, y: 1) * .translation(x: -0.5, y: 0)
    }
    return (wipe.start > 0 ? [edge(at: wipe.start, opensForwards: true)] : [])
      + (wipe.end < 1 ? [edge(at: wipe.end, opensForwards: false)] : [])
  }
}
