/// What a font makes of one grapheme, all of whose glyphs it has.
struct GraphemeTrial: Sendable {
  /// What a trial is of.
  struct Subject: Hashable {
    let units: [UInt16]
    let script: Script
  }

  let inkedCount: Int
  /// A glyph cannot be loaded.
  let isDamaged: Bool
}

extension Font {
  /// Nil if the font lacks a glyph. Shaping, unlike the character map, knows of composed accents,
  /// stand-in spaces and emoji sequences.
  func trial(of units: [UInt16], script: Script) -> GraphemeTrial? {
    trials.value(for: GraphemeTrial.Subject(units: units, script: script)) {
      let glyphs = Shaper(font: self, script: script, direction: .ltr).shape(
        units, range: units.indices)
      if glyphs.contains(where: { $0.id == Font.missingGlyph }) { return nil }
      let artworks = glyphs.compactMap { artwork(of: $0.id) }
      return GraphemeTrial(
        inkedCount: artworks.count { !$0.isEmpty }, isDamaged: artworks.count < glyphs.count)
    }
  }
}
