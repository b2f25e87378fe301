import Motion
import Raster

/// How one card gives way to the next: a preset with its parameters filled in.
package struct Transition: Sendable {
  /// The tracks that move a card, or a letter that leaves or arrives.
  package struct Movement: Sendable {

    package var tracks: [Property: Track<Formula>] = [:]

    package init() {}
  }

  /// A line or a circle that has the new card behind it and the old one ahead.
  package struct Edge: Sendable {
    /// What the edge looks like.
    package enum Shape: String, CaseIterable, Sendable {
      case line, circle
    }

    package var shape = Shape.line
    /// From 0, before the canvas, to 1, past it. Nil to follow the progress.
    package var position: Track<Formula>?
    package var softness: Track<Formula>?
    /// Where a line is heading, in degrees from straight up.
    package var angle: Track<Formula>?
    /// A circle's centre, in fractions of the canvas.
    package var x: Track<Formula>?
    package var y: Track<Formula>?

    package init() {}
  }

  /// How layers that both cards have, and their letters, get from one to the other.
  package struct Morph: Sendable {
    /// The share of the time from the first letter that leaves or arrives to the last.
    package var stagger = 0.0
    /// How far letters that change their order swerve, to pass each other.
    package var arc: Formula?
    package var leaving = Movement()
    package var arriving = Movement()

    package init() {}
  }

  /// How the two cards are put together.
  package enum Stacking: String, CaseIterable, Sendable {
    case sum
    case newOnTop = "new-on-top"
    case oldOnTop = "old-on-top"
  }

  package var duration = 0.6
  package var easing = Easing.linear
  package var old = Movement()
  package var new = Movement()
  package var edge: Edge?
  package var morph: Morph?
  /// Each card goes through it.
  package var shader: Shader?
  package var stacking = Stacking.sum
  /// Otherwise backgrounds take only the opacity and the edge, and keep covering the canvas.
  package var movesBackgrounds = true
  package var mirrors = true

  package init() {}
}
