internal import CFreeType
internal import CHarfBuzz
import Raster

/// Reads a glyph as COLRv0 layers, a CBDT or sbix picture, or an unhinted outline; in ems, with y downwards.
struct GlyphLoader {
  let font: Font

  func load(_ glyph: UInt32) -> Artwork.Content? {
    if font.file.hasColor, let colored = layers(of: glyph) ?? picture(of: glyph) { return colored }
    guard let path = outline(of: glyph) else { return nil }
    // A font whose .notdef is blank would hide the very characters that were asked to show as boxes.
    return .outline(glyph == 0 && path.points.isEmpty ? box : path)
  }

  private var box: Path {
    let outer = Rect(x: 0.05, y: -0.7, width: max(font.advance(of: 0) - 0.1, 0.3), height: 0.7)
    let inner = outer.insetBy(dx: 0.05, dy: 0.05)
    var path = Path(outer)
    path.move(to: Point(x: inner.minX, y: inner.minY))
    for (x, y) in [(inner.minX, inner.maxY), (inner.maxX, inner.maxY), (inner.maxX, inner.minY)] {
      path.addLine(to: Point(x: x, y: y))
    }
    path.closeSubpath()
    return path
  }

  private func layers(of glyph: UInt32) -> Artwork.Content? {
    let face = font.file.shapingFace
    var count = hb_ot_color_glyph_get_layers(face, glyph, 0, nil, nil)
    guard count > 0 else { return nil }
    var layers = [hb_ot_color_layer_t](repeating: hb_ot_color_layer_t(), count: Int(count))
    hb_ot_color_glyph_get_layers(face, glyph, 0, &count, &layers)
    return .layers(
      layers.map { layer in
        var (bgra, found): (hb_color_t, UInt32) = (0, 1)
        hb_ot_color_palette_get_colors(face, 0, layer.color_index, &found, &bgra)
        let color = Color(hex: bgra.byteSwapped).opacity(Double(bgra & 255) / 255)
        return Artwork.Layer(
          path: outline(of: layer.glyph) ?? Path(), color: found == 1 ? color : nil)
      })
  }

  private func picture(of glyph: UInt32) -> Artwork.Content? {
    font.file.withFace(at: font.coordinates) { face in
      let strikes = UnsafeBufferPointer(
        start: face.pointee.available_sizes, count: Int(face.pointee.num_fixed_sizes))
      guard let largest = strikes.indices.max(by: { strikes[$0].y_ppem < strikes[$1].y_ppem }),
        FT_Select_Size(face, FT_Int(largest)) == 0, FT_Load_Glyph(face, glyph, tfx_load_color) == 0,
        let slot = face.pointee.glyph?.pointee, let source = slot.bitmap.buffer,
        strikes[largest].y_ppem > 0,
        slot.bitmap.pixel_mode == FT_PIXEL_MODE_BGRA.rawValue
      else { return nil }
      let bitmap = Bitmap(
        PixelRect(maxX: Int(slot.bitmap.width), maxY: Int(slot.bitmap.rows)), format: .color)
      for y in bitmap.bounds.rows {
        let (from, to) = (source + y * Int(slot.bitmap.pitch), bitmap.address(x: 0, y: y))
        for x in stride(from: 0, to: bitmap.stride, by: 4) {
          (to[x], to[x + 1], to[x + 2], to[x + 3]) = (
            from[x + 2], from[x + 1], from[x], from[x + 3]
          )
        }
      }
      let pixel = 64 / Double(strikes[largest].y_ppem)
      let place = bitmap.bounds.offsetBy(dx: Int(slot.bitmap_left), dy: -Int(slot.bitmap_top)).rect
      return .picture(Picture(bitmap), in: Transform.scale(x: pixel, y: pixel).bounds(of: place))
    }
  }

  private func outline(of glyph: UInt32) -> Path? {
    // Loading at one pixel to the font unit keeps the fractions that variable fonts have.
    let em = font.file.unitsPerEm * 64
    let path: Path? = font.file.withFace(at: font.coordinates) { face in
      guard tfx_is_scalable(face) != 0 else { return Path() }
      guard FT_Set_Char_Size(face, 0, Int(em), 72, 72) == 0,
        FT_Load_Glyph(face, glyph, tfx_load_outline) == 0,
        var outline = face.pointee.glyph?.pointee.outline
      else { return nil }
      if font.synthesis.isBold {
        let extra = Int(em * font.synthesis.extraWidth)
        FT_Outline_EmboldenXY(&outline, extra, extra / 2)
      }
      return Self.decompose(&outline)
    }
    guard let path, path.points.count <= Path.pointLimit else { return nil }
    return path.applying(
      .skew(.degrees(font.synthesis.isSlanted ? 12 : 0)) * .scale(x: 1 / em, y: -1 / em))
  }

  private static func decompose(_ outline: inout FT_Outline) -> Path? {
    var callbacks = FT_Outline_Funcs(
      move_to: { to, path in
        edit(path) {
          $0.closeSubpath()
          $0.move(to: point(to))
        }
      },
      line_to: { to, path in edit(path) { $0.addLine(to: point(to)) } },
      conic_to: { control, to, path in
        edit(path) { $0.addQuadCurve(to: point(to), control: point(control)) }
      },
      cubic_to: { first, second, to, path in
        edit(path) { $0.addCurve(to: point(to), control1: point(first), control2: point(second)) }
      }, shift: 0, delta: 0)
    var path = Path()
    let status = withUnsafeMutablePointer(to: &path) {
      FT_Outline_Decompose(&outline, &callbacks, $0)
    }
    path.closeSubpath()
    return status == 0 ? path : nil
  }
}

private func point(_ vector: UnsafePointer<FT_Vector>?) -> Point {
  Point(x: Double(vector?.pointee.x ?? 0), y: Double(vector?.pointee.y ?? 0))
}

private func edit(_ path: UnsafeMutableRawPointer?, _ change: (inout Path) -> Void) -> Int32 {
  if let path { change(&path.assumingMemoryBound(to: Path.self).pointee) }
  return 0
}
