import Raster

extension Typesetter {
  /// A picture or a shape, given in ems, set as the one letter of a text, so that every effect and
  /// look applies to it.
  package func place(_ artwork: Artwork, em: Double) -> TextLayout {
    let width = artwork.bounds.width * em
    let height = artwork.bounds.height * em
    let glyph = LayoutData.Glyph(
      id: 0, position: Point(x: 0, y: height), advance: width, artwork: artwork)
    let slice = LayoutData.Slice(
      text: "", glyphs: 0..<1, run: 0, index: 0, word: 0, x: 0, width: width,
      isJoinedToNext: false, isSpace: false)
    let run = LayoutData.Run(
      slices: 0..<1, line: 0, style: 0, font: primaryFont, ascent: height, descent: 0,
      fontSize: em, direction: .ltr)
    let line = LayoutData.Line(
      text: "", runs: 0..<1, slices: 0..<1, x: 0, baseline: height, width: width, ascent: height,
      descent: 0, direction: .ltr, alignment: 0.5)

    var data = LayoutData(fontSize: em, width: width, height: height, styles: styles)
    data.glyphs = [glyph]
    data.slices = [slice]
    data.runs = [run]
    data.lines = [line]
    data.readingOrder = [0]
    data.wordCount = 1
    return TextLayout(data)
  }
}
