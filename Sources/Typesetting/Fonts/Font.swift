internal import CHarfBuzz
import Raster
import Support

/// A face at one point of its axes, ready to shape and draw. All its measures are in ems.
package final class Font: @unchecked Sendable {
  /// What is faked because the family lacks it.
  struct Synthesis: Hashable {
    var isBold = false
    var isSlanted = false

    /// How much wider a stem gets, and with it each advance.
    var extraWidth: Double { isBold ? 1.0 / 28 : 0 }
  }

  package let file: FontFile
  package let ascent: Double
  package let descent: Double
  let lineGap: Double
  /// One value for each of the file's axes.
  let coordinates: [Double]
  let synthesis: Synthesis
  /// Measures in font units, as `hb-shape` does.
  let shapingFont: OpaquePointer?

  private let glyphs = Memo<UInt32, Artwork?>()
  private let variations = Memo<[Double], Font>(capacity: 1024)

  init(file: FontFile, coordinates: [Double], synthesis: Synthesis = Synthesis()) {
    self.file = file
    self.coordinates = coordinates
    self.synthesis = synthesis
    shapingFont = hb_font_create(file.shapingFace)
    if !coordinates.isEmpty {
      hb_font_set_var_coords_design(
        shapingFont, coordinates.map(Float.init), UInt32(coordinates.count))
    }
    hb_font_make_immutable(shapingFont)
    var extents = hb_font_extents_t()
    hb_font_get_h_extents(shapingFont, &extents)
    ascent = Double(extents.ascender) / file.unitsPerEm
    descent = -Double(extents.descender) / file.unitsPerEm
    lineGap = max(0, Double(extents.line_gap) / file.unitsPerEm)
  }

  deinit { hb_font_destroy(shapingFont) }

  package func glyph(for scalar: Unicode.Scalar) -> UInt32? {
    var glyph: hb_codepoint_t = 0
    return hb_font_get_nominal_glyph(shapingFont, scalar.value, &glyph) != 0 && glyph != 0
      ? glyph : nil
  }

  package func advance(of glyph: UInt32) -> Double {
    Double(hb_font_get_glyph_h_advance(shapingFont, glyph)) / file.unitsPerEm + synthesis.extraWidth
  }

  /// The glyph's drawing, or nil if its data is damaged or in a form that cannot be drawn.
  package func artwork(of glyph: UInt32) -> Artwork? {
    glyphs.value(for: glyph) { GlyphLoader(font: self).load(glyph).map(Artwork.init) }
  }

  /// A colour font without letters. Such fonts also claim the digits and the space, which they must not be given.
  var isEmojiFont: Bool { file.hasColor && glyph(for: "A") == nil && glyph(for: "a") == nil }

  /// The value of a style axis such as `wght`, which a static font has too.
  package func value(of tag: FontTag) -> Double {
    if let index = file.axes.firstIndex(where: { $0.tag == tag }) { return coordinates[index] }
    return Double(hb_style_get_value(shapingFont, hb_style_tag_t(rawValue: tag.value)))
  }

  /// This font with an axis moved. Values are rounded to a 400th of the axis, so that frames can share glyphs.
  package func varied(_ tag: FontTag, to value: Double) -> Font {
    guard let index = file.axes.firstIndex(where: { $0.tag == tag }) else { return self }
    let range = file.axes[index].range
    let step = max((range.upperBound - range.lowerBound) / 400, 1e-6)
    var moved = coordinates
    moved[index] = (moved[index] + ((value - moved[index]) / step).rounded() * step).clamped(
      to: range)
    if moved == coordinates { return self }
    return variations.value(for: moved) {
      Font(file: file, coordinates: moved, synthesis: synthesis)
    }
  }
}
