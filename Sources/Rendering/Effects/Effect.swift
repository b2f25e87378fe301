import Motion
import Raster
import Support
import Typesetting

/// A preset with its parameters filled in. All effects are data of this shape, run by `EffectRenderer`.
package struct Effect: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case loop, entrance, emphasis, `static`
  }

  package var name: String
  package var kind: Kind
  /// A loop's period; otherwise the time in which animators without a duration of their own finish.
  package var duration = 1.0
  /// The effect plays for each digit of a counter as it changes, and not once for the whole text.
  package var playsOnChange = false
  package var animators: [Animator] = []

  package init(name: String, kind: Kind) { (self.name, self.kind) = (name, kind) }

  /// Whether letters get different treatment, so that a ligature would hide some.
  package var goesLetterByLetter: Bool {
    kind != .static
      && animators.contains { $0.unit == .glyph || $0.tracks.contains { $0.property == .tracking } }
  }

  package var axes: Set<FontTag> { Set(animators.flatMap { $0.axes.map(\.tag) }) }
}

/// Moves each unit of the text.
package struct Animator: Sendable {
  /// From the finest to the coarsest.
  package enum Unit: String, CaseIterable, Sendable {
    case glyph, word, run, line, block
  }

  package enum Order: String, CaseIterable, Sendable {
    case start, end, center, edges, random
  }

  package enum Stagger: Sendable {
    /// Seconds from one unit to the next.
    case each(Double)
    /// Seconds from the first unit to the last.
    case total(Double)
  }

  /// The point that a unit scales and turns about.
  package struct Anchor: Sendable {
    /// 0 at the unit's start in reading direction, 1 at its end.
    package var along = 0.5
    /// 0 at the top and 1 at the bottom; nil for the baseline.
    package var down: Double? = 0.5

    package init(along: Double = 0.5, down: Double? = 0.5) {
      (self.along, self.down) = (along, down)
    }
  }

  /// The animator leaves the text alone, and shapes extra silhouettes of it.
  package struct Copies: Sendable {
    package var count: Int
    package var areInFront: Bool

    package init(count: Int, areInFront: Bool) {
      (self.count, self.areInFront) = (count, areInFront)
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
  package var tracks: [(property: Property, track: Track<Formula>)] = []
  package var axes: [(tag: FontTag, track: Track<Formula>)] = []
  package var color: Track<ColorFormula>?
  package var glowColor: Track<ColorFormula>?
  /// The stand-ins for `scramble`. Nil for characters like the one that is replaced.
  package var characters: String?
  package var copies: Copies?
  package var decoration: Decoration?

  package init() {}

  /// The paints that the animator names outright.
  package var paints: [Paint] {
    let tints = (color?.keyframes ?? []).compactMap {
      if case .constant(let color) = $0.value { Paint.color(color) } else { nil }
    }
    return tints + (decoration?.paint.map { [$0] } ?? [])
  }

  var formulas: [Formula] {
    let shaping = [selector?.start, selector?.end, selector?.offset]
    let drawing = [decoration?.start, decoration?.end, decoration?.position, decoration?.opacity]
    let numbers = (tracks.map(\.track) + axes.map(\.track) + (shaping + drawing).compactMap { $0 })
      .flatMap(\.keyframes)
    let colors = [color, glowColor].flatMap { $0?.keyframes ?? [] }.flatMap { key -> [Formula] in
      switch key.value {
      case .hsl(let parts), .oklch(let parts): parts
      case .text, .constant, nil: []
      }
    }
    let single = [
      condition, decoration?.thickness, decoration?.radius, decoration?.paddingX,
      decoration?.paddingY,
    ]
    return numbers.compactMap(\.value) + colors + single.compactMap { $0 }
  }

  /// Whether moving units apart would tear letters that are written in one stroke.
  var tearsJoins: Bool { tracks.contains { $0.property.isGeometric } }
}

package enum Property: String, CaseIterable, Sendable {
  case x, y, scale, rotation, skew, opacity, blur, tracking, wipe, outline, glow, scramble
  case scaleX = "scale-x"
  case scaleY = "scale-y"
  case flipX = "flip-x"
  case flipY = "flip-y"
  case colorAmount = "color-amount"
  case wipeStart = "wipe-start"
  case wipeAngle = "wipe-angle"
  case wipeSoftness = "wipe-softness"
  case outlineWidth = "outline-width"
  case fillOpacity = "fill-opacity"

  /// The value at which the property changes nothing.
  package var rest: Double {
    switch self {
    case .scale, .scaleX, .scaleY, .opacity, .colorAmount, .wipe, .outline, .fillOpacity: 1
    case .wipeAngle: 90
    default: 0
    }
  }

  var isGeometric: Bool {
    [.x, .y, .scale, .scaleX, .scaleY, .rotation, .skew, .flipX, .flipY].contains(self)
  }
}

/// After Effects' range selector: how much of an animator each unit gets, by its place in the text.
package struct RangeSelector: Sendable {
  package enum Shape: String, CaseIterable, Sendable {
    case square, ramp, triangle, round, smooth
    case rampDown = "ramp-down"
  }

  package var shape = Shape.square
  /// Fractions of the text; `offset` is added to both ends.
  package var start: Track<Formula>?
  package var end: Track<Formula>?
  package var offset: Track<Formula>?

  package init() {}

  /// `place` is the stretch of the text, from 0 to 1, that the unit takes up.
  func amount(for place: ClosedRange<Double>, from start: Double, to end: Double) -> Double {
    let (low, high) = (min(start, end), max(start, end))
    let along = (((place.lowerBound + place.upperBound) / 2 - low) / max(high - low, 1e-9)).clamped(
      to: 0...1)
    let peak = 1 - abs(2 * along - 1)
    switch shape {
    case .square:
      let overlap = min(high, place.upperBound) - max(low, place.lowerBound)
      return max(overlap, 0) / (place.upperBound - place.lowerBound)
    case .ramp: return along
    case .rampDown: return 1 - along
    case .triangle: return peak
    case .round: return (peak * (2 - peak)).squareRoot()
    case .smooth: return smoothstep(peak)
    }
  }
}

/// A shape that is drawn with each unit.
package struct Decoration: Sendable {
  package enum Shape: String, CaseIterable, Sendable {
    case box, marker, underline, strike, cursor
  }

  package var shape: Shape
  /// Nil for the text's own paint.
  package var paint: Paint?
  /// The stretch of the unit that is covered, as fractions in reading direction.
  package var start: Track<Formula>?
  package var end: Track<Formula>?
  /// Makes one shape for all units, at this unit's place; a fraction lies between two of them.
  package var position: Track<Formula>?
  package var opacity: Track<Formula>?
  /// Of an underline, a strike or a cursor. A box that has one is hollow.
  package var thickness: Formula?
  package var radius: Formula?
  package var paddingX: Formula?
  package var paddingY: Formula?
  package var isInFront = false
  /// One shape encloses all lines of a unit.
  package var spansLines = false

  package init(_ shape: Shape) { self.shape = shape }
}
