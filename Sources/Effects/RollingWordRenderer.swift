import Raster
import Rendering
import Typesetting

/// Draws a text while the words of its swap spans roll, as the faces of a turning box do: the old
/// one folds away upwards, and the new one unfolds from below.
package struct RollingWordRenderer: TextRenderer {
  /// One of the two words of each span.
  package struct Face {
    let renderer: EffectRenderer
    let fillings: [Int: WordSplicer.Filling]

    /// The renderer's layout was made with `fillings`.
    package init(_ renderer: EffectRenderer, fillings: [Int: WordSplicer.Filling]) {
      self.renderer = renderer
      self.fillings = fillings
    }
  }

  /// In ems. It is a little more than the letters' height, which keeps the two words apart.
  private static let faceHeight = 1.1

  private let leaving: EffectRenderer
  private let coming: EffectRenderer

  /// `progress` goes from 0 to 1.
  package init(from old: Face, to new: Face, progress: Double) {
    leaving = Self.folded(old, to: 1 - progress, towards: -1)
    coming = Self.folded(new, to: progress, towards: 1)
  }

  package func draw(layout: TextLayout, in context: inout GraphicsContext) {
    coming.draw(layout: layout, in: &context)
    leaving.draw(layout: leaving.text.layout, in: &context)
  }

  /// `share` is how much of the face shows, and `side` is -1 for the top and 1 for the bottom.
  private static func folded(_ face: Face, to share: Double, towards side: Double)
    -> EffectRenderer
  {
    var renderer = face.renderer
    let data = renderer.text.layout.data
    var shapes: [Int: Transform] = [:]
    for position in data.slices.indices {
      guard let span = data.swapSpan(ofSlice: position), let filling = face.fillings[span] else {
        continue
      }
      if shapes[span] == nil {
        let run = data.runs[data.slices[position].run]
        let middle = Point(
          x: data.slices[position].x + filling.room / 2,
          y: data.lines[run.line].baseline - run.rise - run.capHeight / 2)
        // A word is never wider than its room, so it does not touch its neighbours.
        let width = filling.word.width
        let fold = Transform.scale(x: width > filling.room ? filling.room / width : 1, y: share)
        let travel = side * (1 - share) * faceHeight * run.fontSize / 2
        shapes[span] = .translation(x: 0, y: travel) * fold.about(middle)
      }
      renderer.changes.rolls[position] = Pose(shape: shapes[span], opacity: min(2 * share, 1))
    }
    return renderer
  }
}
