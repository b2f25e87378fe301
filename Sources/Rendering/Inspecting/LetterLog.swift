import Raster
import Support
import Typesetting

/// Tells one text's letters from all else that is drawn.
package struct TextLabel: Sendable {
  package let id: Digest
  /// The whole text. Nil if its words change with time, and are to be read off its layout.
  let words: String?
  /// Its letters may run off the canvas, so those that do need not be drawn for an inspection.
  let mayBeCut: Bool

  package var isChanging: Bool { words == nil }

  package init(id: Digest, words: String?, mayBeCut: Bool) {
    self.id = id
    self.words = words
    self.mayBeCut = mayBeCut
  }
}

/// Says which letter a mark belongs to.
struct LetterTag: Equatable {
  /// Positions in the log.
  let text: Int32
  let letter: Int32
  /// It is what one reads: the fill, or a hollow letter's stroke. Shadows and copies are not.
  let isFace: Bool
}

/// Every letter that the texts of one moment try to draw, before anything cuts it off.
final class LetterLog {
  /// A letter's face, without the clips that it is drawn under.
  struct Face {
    let mark: Mark
    let ink: Ink
    /// Those that it goes through, the outermost first.
    let shaders: [ShaderCall]
  }

  /// What one text has drawn.
  struct Text {
    let label: TextLabel
    let layout: TextLayout
    var faces: [Face] = []
    var bounds = PixelRect.empty

    var words: String { label.words ?? layout.data.lines.map(\.text).joined(separator: " ") }
  }

  /// A fill of no more alpha leaves it to the stroke to show the letter.
  private static let mostHollowAlpha = 0.2

  /// In the order in which they are drawn.
  private(set) var texts: [Text] = []
  /// Those that are at work on what is being drawn.
  var shaders: [ShaderCall] = []
  private var positions: [Digest: Int] = [:]
  private var current: Int?
  /// The pass in which the glyphs that are being drawn have their faces. Nil between glyphs.
  private var facePass: Pass?

  func position(ofText id: Digest) -> Int? { positions[id] }

  /// Whether letters that lie off the canvas are to be drawn too.
  var wantsEveryLetter: Bool { current.map { !texts[$0].label.mayBeCut } ?? false }

  func beginText(_ label: TextLabel, layout: TextLayout) {
    if positions[label.id] == nil {
      positions[label.id] = texts.count
      texts.append(Text(label: label, layout: layout))
    }
    current = positions[label.id]
  }

  func endText() { current = nil }

  func beginGlyphs(in look: ResolvedLook) {
    let isHollow =
      look.stroke > 0 && look.fill.shader == nil
      && look.fill.colors.allSatisfy { $0.alpha <= Self.mostHollowAlpha }
    facePass = isHollow ? .strokes : .fills
  }

  func endGlyphs() { facePass = nil }

  /// Nil unless the mark is part of a letter, or a line that the text draws through its letters.
  func note(_ mark: Mark, ink: Ink, in pass: Pass) -> LetterTag? {
    guard let current, facePass != nil || pass == .front else { return nil }
    let isFace = facePass != nil && pass == (mark.hasColors ? .fills : facePass) && !ink.isClear
    // A letter's stroke and shadows are drawn before its face.
    let tag = LetterTag(
      text: Int32(current), letter: Int32(texts[current].faces.count), isFace: isFace)
    if isFace {
      texts[current].faces.append(Face(mark: mark, ink: ink, shaders: shaders))
      texts[current].bounds = texts[current].bounds.union(mark.bounds)
    }
    return tag
  }
}

extension Ink {
  fileprivate var isClear: Bool {
    if case .solid(0) = brush { true } else { false }
  }
}
