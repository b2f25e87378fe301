/// A number that an animator can set for each unit. The raw value is its key in a preset.
package enum Property: String, CaseIterable, Sendable {
  case x, y, scale, rotation, skew, opacity, blur, tracking, wipe, outline, glow, scramble
  case scaleX = "scale-x"
  case scaleY = "scale-y"
  case flipX = "flip-x"
  case flipY = "flip-y"
  case colorAmount = "color-amount"
  case wipeStart = "wipe-start"
  case wipeAngle = "wipe-angle"
  case wipeSoftness = "wipe-softness"
  case outlineWidth = "outline-width"
  case fillOpacity = "fill-opacity"

  /// The value at which the property changes nothing.
  package var rest: Double {
    switch self {
    case .scale, .scaleX, .scaleY, .opacity, .colorAmount, .wipe, .outline, .fillOpacity: 1
    case .wipeAngle: 90
    default: 0
    }
  }

  /// Whether the property moves or reshapes a unit.
  var isGeometric: Bool {
    switch self {
    case .x, .y, .scale, .scaleX, .scaleY, .rotation, .skew, .flipX, .flipY: true
    default: false
    }
  }

  /// Whether a loop keeps the property in a still, where it does not move the text.
  var showsAtRest: Bool { self == .glow || self == .colorAmount }
}
