import Motion
import Raster
import Typesetting

/// Moves each unit of the text. A figure is one unit, of whatever kind.
package struct Animator: Sendable {
  /// What moves as one, from the finest to the coarsest.
  package enum Unit: String, CaseIterable, Sendable {
    case glyph, word, run, line, block
  }

  /// How one property changes.
  package struct PropertyTrack: Sendable {
    package let property: Property
    package let track: Track<Formula>

    package init(_ property: Property, _ track: Track<Formula>) {
      self.property = property
      self.track = track
    }
  }

  /// How one of the font's axes changes.
  package struct AxisTrack: Sendable {
    package let tag: FontTag
    package let track: Track<Formula>

    package init(_ tag: FontTag, _ track: Track<Formula>) {
      self.tag = tag
      self.track = track
    }
  }

  /// Where a stagger begins.
  package enum Order: String, CaseIterable, Sendable {
    case start, end, center, edges, random
  }

  /// How far apart the units start.
  package enum Stagger: Sendable {
    /// Seconds from one unit to the next.
    case each(Double)
    /// Seconds from the first unit to the last.
    case total(Double)
  }

  /// The point that a unit scales and turns about.
  package struct Anchor: Sendable {
    /// 0 at the unit's start in reading direction, 1 at its end.
    package var along: Double
    /// 0 at the top and 1 at the bottom; nil for the baseline.
    package var down: Double?

    package init(along: Double = 0.5, down: Double? = 0.5) {
      self.along = along
      self.down = down
    }
  }

  /// The animator leaves the text alone, and shapes extra silhouettes of it.
  package struct Copies: Sendable {
    package var count: Int
    package var areInFront: Bool
    /// They are no silhouettes, but the unit with all its looks, and it is not drawn itself.
    package var replacesUnit = false

    package init(count: Int, areInFront: Bool) {
      self.count = count
      self.areInFront = areInFront
    }
  }

  /// Specks that start from the unit's ink.
  package struct Particles: Sendable {
    package let shader: Shader
    package let shape: ParticleField.Shape
    /// For all units together.
    package let count: Int

    package init(_ shader: Shader, shape: ParticleField.Shape, count: Int) {
      self.shader = shader
      self.shape = shape
      self.count = count
    }
  }

  package var unit = Unit.glyph
  package var anchor = Anchor()
  package var stagger = Stagger.each(0)
  package var order = Order.start
  package var delay = 0.0
  /// The time that one unit takes.
  package var duration: Double?
  package var easing = Easing.linear
  /// The user's easing, which replaces every curve of the animator and runs in real seconds.
  package var forcedEasing: Easing?
  package var autoreverses = false
  package var splitsJoins = false
  package var clipsToLine = false
  /// Units for which this is 0 are left alone.
  package var condition: Formula?
  package var selector: RangeSelector?
  package var tracks: [PropertyTrack] = []
  package var axes: [AxisTrack] = []
  package var color: Track<ColorFormula>?
  package var glowColor: Track<ColorFormula>?
  /// The stand-ins for `scramble`. Nil for characters like the one that is replaced.
  package var characters: String?
  package var copies: Copies?
  package var decoration: Decoration?
  /// Each unit goes through it.
  package var shader: Shader?
  package var particles: Particles?

  package init() {}

  /// The paints that the animator names outright.
  package var paints: [Paint] {
    var paints: [Paint] = []
    for case .constant(let tint) in color?.values ?? [] { paints.append(.color(tint)) }
    if let paint = decoration?.paint { paints.append(paint) }
    return paints
  }

  /// Its own, and that of its particles.
  package var shaders: [Shader] { [shader, particles?.shader].compactMap(\.self) }

  package var effectiveEasing: Easing { forcedEasing ?? easing }

  /// Whether moving units apart would tear letters that are written in one stroke.
  package var tearsJoins: Bool { shader != nil || tracks.contains { $0.property.isGeometric } }

  /// Whether the animator changes how much room letters take on their line.
  package var spreadsLines: Bool { !axes.isEmpty || animates(.tracking) }

  /// Every formula in the animator.
  package var formulas: [Formula] {
    var all = tracks.flatMap(\.track.values)
    all += axes.flatMap(\.track.values)
    all += color?.values.flatMap(\.formulas) ?? []
    all += glowColor?.values.flatMap(\.formulas) ?? []
    all += selector?.formulas ?? []
    all += decoration?.formulas ?? []
    if let condition { all.append(condition) }
    return all
  }

  package func animates(_ property: Property) -> Bool {
    tracks.contains { $0.property == property }
  }
}
