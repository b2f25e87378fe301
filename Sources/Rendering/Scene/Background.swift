import Raster

package enum Background: Sendable {
  case color(Color)
  /// As large as the canvas.
  case bitmap(Bitmap, isOpaque: Bool)
  case footage(any BackdropSource)

  package init(_ paint: Paint, canvas: PixelRect) {
    guard case .color(let color) = paint else {
      let bitmap = Bitmap(canvas, format: .color)
      bitmap.fill(canvas, with: paint.shader(over: canvas.rect, transform: .identity))
      self = .bitmap(bitmap, isOpaque: paint.leastAlpha == 1)
      return
    }
    self = .color(color)
  }

  /// The middle of `picture`, enlarged or shrunk until it covers the canvas.
  package init(covering canvas: PixelRect, with picture: Bitmap) {
    let bitmap = picture.covering(width: canvas.width, height: canvas.height)
    self = .bitmap(bitmap, isOpaque: bitmap.isOpaque)
  }

  package var isOpaque: Bool {
    switch self {
    case .color(let color): color.pixel >> 24 == 255
    case .bitmap(_, let isOpaque): isOpaque
    case .footage: true
    }
  }

  /// The footage's picture for a frame, or nil for a background that stays.
  func changed(forFrame frame: Int) throws -> Background? {
    guard case .footage(let source) = self else { return nil }
    return .bitmap(try source.bitmap(forFrame: frame), isOpaque: true)
  }

  /// Footage is painted through `changed(forFrame:)`.
  func paint(_ area: PixelRect, into target: Bitmap) {
    switch self {
    case .color(let color): target.fill(area, with: .solid(color.pixel))
    case .bitmap(let bitmap, _): target.copy(area, from: bitmap)
    case .footage: break
    }
  }
}
