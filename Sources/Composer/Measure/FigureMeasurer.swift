import Document
import Raster
import Rendering
import Support
import Values

/// Gives a picture or a shape its size in a room, in whole pixels, so that at rest it is sharp.
struct FigureMeasurer {
  /// A figure may be larger than the canvas, as one that is mostly outside it is.
  private static let longestSide = 2 * Limits.canvasSide
  /// A drawing is not decoded for more pixels across.
  private static let largestDrawing = 2048.0

  let styled: StyledLayer
  let room: Room
  let context: ComposerContext

  private var style: Style { styled.layer.style }
  private var drawingSize: Double { min(room.width, Self.largestDrawing) }

  func measure(look: Look) throws -> MeasuredLayer {
    let rect = try rect(ofSize: wantedSize())
    // Effects measure their motion in ems. A whole number keeps the scale exact.
    let shorterSide = (context.canvas.size ?? Defaults.canvas).shorterSide
    let em = max(min(max(rect.width, rect.height), shorterSide / 8).rounded(), 1)
    let figure = Figure(
      try content(filling: rect), width: rect.width, height: rect.height, em: em, look: look)
    return MeasuredLayer(
      styled: styled, content: .figure(figure), box: rect,
      alignment: Point(x: room.alignment.x, y: 0), bounds: rect, warnings: [])
  }

  /// The whole room, unless a picture is to keep its proportions inside it.
  private func wantedSize() throws -> SIMD2<Double> {
    guard case .picture(let path) = styled.layer.content, style.fit?.value != .cover else {
      return SIMD2(room.width, room.height)
    }
    let own = try path.use { try context.resources.size(ofPictureAt: $0, drawingSize: drawingSize) }
    let scale = min(room.width / own.rect.width, room.height / own.rect.height)
    return SIMD2(own.rect.width, own.rect.height) * (scale.isFinite ? scale : 1)
  }

  private func rect(ofSize size: SIMD2<Double>) throws -> Rect {
    guard size.sum().isFinite else {
      throw Problem(
        "on a canvas of automatic size this layer needs a size", fix: #"Give it a "box" in px."#)
    }
    let width = max(size.x.rounded(), 1)
    let height = max(size.y.rounded(), 1)
    guard max(width, height) <= Double(Self.longestSide) else {
      throw Limits.exceeded(
        "the layer is \(width.text())x\(height.text())",
        limit: "\(Self.longestSide.grouped) px a side")
    }
    let exact = room.rect.placing(width: width, height: height, at: room.alignment)
    return Rect(x: exact.minX.rounded(), y: exact.minY.rounded(), width: width, height: height)
  }

  private func content(filling rect: Rect) throws -> Figure.Content {
    if styled.layer.kind == .ellipse { return .ellipse }
    let radius = try context.canvas.length(style.radius)?.pixels ?? 0
    guard case .picture(let path) = styled.layer.content else {
      return .rectangle(cornerRadius: radius)
    }
    return try path.use { path in
      let fitted = MediaStore.FittedPicture(
        path: path, width: Int(rect.width), height: Int(rect.height), radius: radius)
      return .picture(try context.resources.picture(fitted, drawingSize: drawingSize))
    }
  }
}
