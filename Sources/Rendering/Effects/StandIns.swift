import Raster
import Support
import Typesetting

/// Other characters to show in a slice's place, without moving its neighbours.
struct StandIns: Sendable {
  struct StandIn {
    let glyphs: [LayoutData.Glyph]
    /// Narrows a stand-in that is wider than the slice.
    let squeeze: Transform
  }

  /// Without vowels, chance spells no words.
  private static let alphabets = ["BCDFGHJKLMNPQRSTVWXZ", "bcdfghjklmnpqrstvwxz", "0123456789"].map
  {
    Array($0.unicodeScalars)
  }

  let layout: TextLayout
  private let lettersByScript = Memo<Script, [Unicode.Scalar]>()

  init(layout: TextLayout) { self.layout = layout }

  /// A choice from `characters`, or from characters like the slice's own. Joined letters, signs and emoji have none.
  func standIn(number: Int, among characters: String?, for position: Int) -> StandIn? {
    let data = layout.data
    let slice = data.slices[position]
    let isJoined =
      slice.isJoinedToNext
      || (slice.index > 0 && data.slices[data.readingOrder[slice.index - 1]].isJoinedToNext)
    guard let own = slice.text.first, own.isLetter || own.isNumber, !isJoined,
      !data.runs[slice.run].font.file.hasColor
    else { return nil }
    let font = data.runs[slice.run].font
    let given = characters?.unicodeScalars.filter { font.glyph(for: $0) != nil }.map { $0 } ?? []
    let choices = given.isEmpty ? likeness(of: own) : given
    guard !choices.isEmpty else { return nil }
    var digest = Digest(UInt64(number))
    digest.add(slice.index)
    // Of a few draws, the one nearest in width needs the least squeezing.
    let draws = (0..<3).map { draw in
      digest.add(draw)
      return choices[Int(digest.value % UInt64(choices.count))]
    }
    func misfit(_ scalar: Unicode.Scalar) -> Double {
      abs(
        font.advance(of: font.glyph(for: scalar) ?? 0) * data.runs[slice.run].fontSize - slice.width
      )
    }
    return draws.min { misfit($0) < misfit($1) }.flatMap { standIn($0, for: position) }
  }

  /// Outside the Latin alphabet, the text's own letters are the only ones that are sure to suit it.
  private func likeness(of character: Character) -> [Unicode.Scalar] {
    guard let script = character.unicodeScalars.first?.script else { return [] }
    if character.isASCII || script.name == "Latin" {
      return Self.alphabets[character.isNumber ? 2 : character.isUppercase ? 0 : 1]
    }
    return lettersByScript.value(for: script) {
      layout.data.slices.compactMap(\.text.unicodeScalars.first).filter {
        $0.script == script && $0.properties.isAlphabetic
      }.uniqued()
    }
  }

  func standIn(_ scalar: Unicode.Scalar, for position: Int) -> StandIn? {
    let slice = layout.data.slices[position]
    let run = layout.data.runs[slice.run]
    guard let id = run.font.glyph(for: scalar), var glyph = layout.data.glyphs[slice.glyphs].first
    else { return nil }
    let (advance, middle) = (run.font.advance(of: id) * run.fontSize, slice.x + slice.width / 2)
    glyph.position = Point(x: middle - advance / 2, y: layout.data.lines[run.line].baseline)
    glyph.artwork = run.font.artwork(of: id)
    let squeeze = Transform.scale(x: min(1, 1.1 * slice.width / max(advance, 1e-6)), y: 1).about(
      Point(x: middle, y: 0))
    return StandIn(glyphs: [glyph], squeeze: squeeze)
  }
}
