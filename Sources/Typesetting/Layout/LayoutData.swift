import Raster

/// Placed text as flat arrays, from top to bottom and left to right. The origin is the block's top left.
package struct LayoutData: Sendable {
  package struct Line: Sendable {
    package let text: String
    package let runs: Range<Int>
    /// The same range holds the line's slices by position and by index in reading order.
    package let slices: Range<Int>
    package let x: Double
    package let baseline: Double
    package let width: Double
    package let ascent: Double
    package let descent: Double
    package let direction: Direction
    /// 0 if the line is held at its left end, 1 at its right.
    package let alignment: Double
  }

  package struct Run: Sendable {
    package var slices: Range<Int>
    package let line: Int
    package let style: Int
    package let font: Font
    /// In pixels. An emoji takes those of the text around it.
    package let ascent: Double
    package let descent: Double
    package let fontSize: Double
    package let direction: Direction

    func continues(_ other: Run) -> Bool {
      style == other.style && font === other.font && direction == other.direction
    }
  }

  package struct Slice: Sendable {
    package let text: String
    package let glyphs: Range<Int>
    package let run: Int
    /// The place in reading order over the whole text.
    package let index: Int
    package let word: Int
    package let x: Double
    package let width: Double
    /// Written in one stroke with the next slice in reading order.
    package let isJoinedToNext: Bool
    package let isSpace: Bool
  }

  package struct Glyph: Sendable {
    package let id: UInt32
    package var position: Point
    package let advance: Double
    /// Nil for a glyph without ink.
    package var artwork: Artwork?
  }

  package let fontSize: Double
  package let width: Double
  package let height: Double
  package let styles: [TextStyle]
  package var lines: [Line] = []
  package var runs: [Run] = []
  package var slices: [Slice] = []
  package var glyphs: [Glyph] = []
  /// For each index in reading order, the slice's position in `slices`.
  package var readingOrder: [Int] = []
  package var wordCount = 0

  package var bounds: Rect { Rect(x: 0, y: 0, width: width, height: height) }

  package func bounds(ofSlice position: Int) -> TypographicBounds {
    let run = runs[slices[position].run]
    return TypographicBounds(
      origin: Point(x: slices[position].x, y: lines[run.line].baseline),
      width: slices[position].width,
      ascent: run.ascent, descent: run.descent)
  }

  /// What the slice's glyphs cover. It is null for a space.
  package func ink(ofSlice position: Int) -> Rect {
    let size = runs[slices[position].run].fontSize
    return glyphs[slices[position].glyphs].reduce(.null) { ink, glyph in
      guard let artwork = glyph.artwork else { return ink }
      let scaled = Transform.scale(x: size, y: size).bounds(of: artwork.bounds)
      return ink.union(scaled.offsetBy(dx: glyph.position.x, dy: glyph.position.y))
    }
  }
}
