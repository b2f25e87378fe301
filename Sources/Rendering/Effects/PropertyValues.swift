import Platform
import Raster
import Support
import Typesetting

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

  func pose(of unit: UnitTable.Unit, in stage: Stage) -> Pose {
    var pose = Pose(
      offset: offset, shape: shape(of: unit, anchor: stage.animator.anchor), opacity: opacity,
      blur: blur)
    let isWiped = wipe.start > 0 || wipe.end < 1
    guard
      isWiped || tracking != 0 || outline.width > 0 || fillOpacity < 1 || glow > 0 || scramble != 0
    else {
      return pose
    }
    var extras = Pose.Extras(glow: glow, fillOpacity: fillOpacity, tracking: tracking)
    if outline.width > 0, outline.fraction > 0 { extras.trace = (outline.width, outline.fraction) }
    if scramble != 0 { extras.standIn = (Int(abs(scramble) * 997), stage.animator.characters) }
    if wipe.end <= 0 || wipe.start >= 1 { pose.opacity = 0 }
    if isWiped { extras.edges = edges(over: unit) }
    pose.extras = extras
    return pose
  }

  private func shape(of unit: UnitTable.Unit, anchor: Animator.Anchor) -> Transform? {
    guard scale != .one || rotation != 0 || skew != 0 || flip != .zero else { return nil }
    var shape =
      Transform.rotation(.degrees(rotation)) * .skew(.degrees(skew))
      * .scale(x: scale.x, y: scale.y)
    if flip != .zero {
      // The eye is far enough away that no part of the unit can swing past it.
      let size = max(abs(scale.x), abs(scale.y), 1)
      shape =
        .flip(aboutY: .degrees(flip.y), distance: size * max(3 * unit.em, 2 * unit.extent.width))
        * shape
      shape =
        .flip(
          aboutX: .degrees(flip.x),
          distance: size * max(4 * unit.em, 2 * unit.extent.height, 0.8 * unit.extent.width))
        * shape
    }
    let (box, along) = (unit.bounds, unit.direction == .ltr ? anchor.along : 1 - anchor.along)
    return shape.about(
      Point(
        x: box.minX + along * box.width,
        y: anchor.down.map { box.minY + $0 * box.height } ?? unit.baseline))
  }

  /// The edges of a wipe. At 0 and at 1 the whole of a soft edge lies outside the unit.
  private func edges(over unit: UnitTable.Unit) -> [Transform] {
    let (box, softness) = (unit.extent, max(wipe.softness, 1))
    let angle = Angle.degrees(wipe.angle * unit.direction.sign - 90)
    let length = abs(box.width * cos(angle.radians)) + abs(box.height * sin(angle.radians))
    func edge(at fraction: Double, opensForwards: Bool) -> Transform {
      let middle = (fraction - 0.5) * (length + softness)
      return .translation(x: box.midX, y: box.midY) * .rotation(angle)
        * .translation(x: middle, y: 0)
        * .scale(x: opensForwards ? softness : -softness, y: 1) * .translation(x: -0.5, y: 0)
    }
    return (wipe.start > 0 ? [edge(at: wipe.start, opensForwards: true)] : [])
      + (wipe.end < 1 ? [edge(at: wipe.end, opensForwards: false)] : [])
  }
}
