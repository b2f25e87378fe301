import Document
import Raster
import Rendering
import Support

extension Layer {
  /// Nil unless the layer is a path.
  func outline() throws -> Outline? {
    guard kind == .path else { return nil }
    guard let path = style.path else {
      throw Problem("the shape has no path", fix: #"Add "path": "M0 0 L9 0 L5 8 Z"."#, at: place)
    }
    guard path.value.hasArea || isStroked else {
      throw Problem(
        "the path encloses nothing, so it would not show", fix: #"Give it a "stroke"."#,
        at: path.place)
    }
    return path.value
  }

  /// An open path has no outside for its stroke to lie on, so the stroke runs along it.
  var isLine: Bool {
    guard kind == .path, isStroked, let outline = style.path?.value else { return false }
    return outline.isOpen || !outline.hasArea
  }

  /// A line is filled only if it is given both paints. With one, that is the line's.
  func lookOfLine(_ given: Look) -> Look {
    var look = given
    if style.strokeColor == nil, !given.fill.isInvisible { look.strokePaint = given.fill }
    if style.strokeColor == nil || style.color == nil { look.fill = .color(.clear) }
    return look
  }

  private var isStroked: Bool { (style.stroke?.value.amount ?? 0) > 0 }
}
