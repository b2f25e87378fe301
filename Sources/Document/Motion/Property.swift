import Raster

/// A number that can be animated. The raw value is its key in an effect, a transition or `animate`.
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
  case zoom

  /// What is moved.
  package enum Subject: Sendable {
    case letters, layer, card
  }

  package static func all(of subject: Subject) -> [Property] {
    allCases.filter { $0.subjects.contains(subject) }
  }

  private var subjects: [Subject] {
    switch self {
    case .x, .y, .scale, .scaleX, .scaleY, .rotation, .opacity, .blur: [.letters, .layer, .card]
    case .wipe, .flipX, .flipY: [.letters, .layer]
    case .zoom: [.layer]
    default: [.letters]
    }
  }

  /// What 100% stands for. Nil if that takes a canvas, and there is none yet.
  package func whole(on canvas: PixelRect?) -> Double? {
    switch self {
    case .x: canvas?.rect.width
    case .y: canvas?.rect.height
    case .blur, .tracking, .glow, .outlineWidth, .wipeSoftness: canvas?.shorterSide
    default: 1
    }
  }

  /// The value at which the property changes nothing.
  package var rest: Double {
    switch self {
    case .scale, .scaleX, .scaleY, .opacity, .colorAmount, .wipe, .outline, .fillOpacity, .zoom: 1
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
  package var showsAtRest: Bool { self == .glow || self == .colorAmount }
}
