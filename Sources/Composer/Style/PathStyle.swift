import Document
import Rendering

extension Layer {

  /// An open path has no outside for its stroke to lie on, so the stroke runs along it.
  var isLine: Bool {
    if kind == .line || style.waveform?.value == .line { return true }
    guard kind == .path, isStroked, let outline = style.path?.value else { return false }
    return outline.isOpen || !outline.hasArea
  }

  /// A line is filled only if it is given both paints. With one, that is the line's.
  func lookOfLine(_ given: Look) -> Look {
    var look = given
    if style.stroke == nil { look.stroke = Defaults.lineWidth }
    if style.strokeColor == nil, !given.fill.isInvisible { look.strokePaint = given.fill }
    if style.strokeColor == nil || style.color == nil { look.fill = .color(.clear) }
    return look
  }

  var isStroked: Bool { (style.stroke?.value.amount ?? 0) > 0 }
}
