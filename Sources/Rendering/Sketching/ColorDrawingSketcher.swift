import Raster
import Vectors

/// Sketches a colour glyph as shapes, gradients and masks. A part that not every player can draw
/// becomes a picture, at twice the size that it is seen at or more.
struct ColorDrawingSketcher {
  private static let pixelsInEm = 32.0...2048.0

  /// To the canvas, and affine.
  let transform: Transform
  /// The text's own colour.
  let foreground: Color
  /// Of the whole glyph, which is as far as a fill without an edge goes.
  let bounds: Rect
  /// Sketches an outline that is in the glyph's ems.
  let shape: (Path, Brush) -> Sketch

  func sketches(of drawing: ColorDrawing) -> [Sketch] {
    switch drawing {
    case .fill:
      return sketches(of: .clipped(drawing, by: Path(bounds)))
    case .stack(let layers):
      return layers.flatMap(sketches)
    case .clipped(.fill(let fill), let path):
      guard fill.isPlain else { return picture(of: drawing) }
      return [shape(path, fill.brush(transform: transform, foreground: foreground))]
    case .clipped(let content, let path):
      return masked(content, by: [shape(path, .white)])
    case .mixed(let content, let mask, .rule(.sourceIn)),
      .mixed(let mask, let content, .rule(.destinationIn)):
      guard case .fill(let fill) = mask,
        case .solid(let pixel) = fill.brush(transform: transform, foreground: foreground)
      else { return picture(of: drawing) }
      // That is how a font fades a group.
      return [Sketch(.group(.init(sketches(of: content))), opacity: Color(pixel: pixel).alpha)]
    case .mixed:
      return picture(of: drawing)
    }
  }

  private func masked(_ content: ColorDrawing, by mask: [Sketch]) -> [Sketch] {
    var group = Sketch.Group(sketches(of: content))
    group.mask = mask
    return [Sketch(.group(group))]
  }

  private func picture(of drawing: ColorDrawing) -> [Sketch] {
    let rect = bounds.intersection(drawing.bounds ?? bounds)
    guard !rect.isNull else { return [] }
    // In steps, so that a glyph which grows needs few pictures.
    let wanted = (4 * transform.meanScale).binade.clamped(to: Self.pixelsInEm)
    let scale = min(wanted, 2 * Self.pixelsInEm.upperBound / max(rect.width, rect.height))
    let toPixels = Transform.scale(x: scale, y: scale) * .translation(x: -rect.minX, y: -rect.minY)
    let area = PixelRect(covering: toPixels.bounds(of: rect)).intersection(
      PixelRect(maxX: .max, maxY: .max))
    guard let fromPixels = toPixels.inverse, !area.isEmpty else { return [] }

    var name = Artwork(.colored(.clipped(drawing, by: Path(rect)))).digest
    name.add(scale)
    name.add(Int(foreground.pixel))
    let picture = Picture(digest: name) { [foreground] in
      let bitmap = Bitmap(area, format: .color)
      drawing.paint(transform: toPixels, foreground: foreground, with: Rasterizer(), over: bitmap)
      return bitmap
    }
    return [
      Sketch(.picture(picture), transform: transform * fromPixels * .fromUnitSquare(to: area.rect))
    ]
  }
}
