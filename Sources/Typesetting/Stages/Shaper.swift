internal import CHarfBuzz

/// A glyph as HarfBuzz places it, in ems, with y downwards.
struct ShapedGlyph: Sendable {
  let id: UInt32
  /// The offset in the text at which its cluster starts.
  let cluster: Int
  let advance: Double
  let offsetX: Double
  let offsetY: Double
  /// Cutting the text before this glyph's cluster would change the shaping.
  let isUnsafeToBreak: Bool
}

/// The third stage: HarfBuzz.
enum Shaper {
  /// Shapes `range`, with the rest of `text` as context. The glyphs come from left to right.
  static func shape(
    _ text: [UInt16], range: Range<Int>, font: Font, script: Script, direction: Direction,
    language: Language? = nil,
    features: [(feature: FontFeature, range: Range<Int>?)] = []
  ) -> [ShapedGlyph] {
    let buffer = hb_buffer_create()
    defer { hb_buffer_destroy(buffer) }
    hb_buffer_add_utf16(
      buffer, text, Int32(text.count), UInt32(range.lowerBound), Int32(range.count))
    hb_buffer_set_direction(buffer, direction == .ltr ? HB_DIRECTION_LTR : HB_DIRECTION_RTL)
    hb_buffer_set_script(buffer, hb_script_from_string(script.tag, -1))
    if let language { hb_buffer_set_language(buffer, hb_language_from_string(language.tag, -1)) }
    let settings = features.map { feature, range in
      hb_feature_t(
        tag: feature.tag.value, value: feature.value, start: UInt32(range?.lowerBound ?? 0),
        end: range.map { UInt32($0.upperBound) } ?? .max)
    }
    hb_shape(font.shapingFont, buffer, settings, UInt32(settings.count))

    var count: UInt32 = 0
    guard let infos = hb_buffer_get_glyph_infos(buffer, &count),
      let positions = hb_buffer_get_glyph_positions(buffer, nil)
    else { return [] }
    let em = font.file.unitsPerEm
    return (0..<Int(count)).map { index in
      let position = positions[index]
      return ShapedGlyph(
        id: infos[index].codepoint, cluster: Int(infos[index].cluster),
        advance: Double(position.x_advance) / em
          + (position.x_advance == 0 ? 0 : font.synthesis.extraWidth),
        offsetX: Double(position.x_offset) / em, offsetY: -Double(position.y_offset) / em,
        isUnsafeToBreak: hb_glyph_info_get_glyph_flags(infos + index).rawValue
          & HB_GLYPH_FLAG_UNSAFE_TO_BREAK.rawValue
          != 0)
    }
  }
}
