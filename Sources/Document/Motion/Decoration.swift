import Raster

/// A shape that is drawn with each unit.
package struct Decoration: Sendable {
  /// What is drawn. A plate is a box.
  package enum Shape: String, CaseIterable, Sendable {
    case box, marker, underline, strike, cursor
  }

  package var shape: Shape
  /// Nil for the text's own paint.
  package var paint: Paint?
  /// The stretch of the unit that is covered, as fractions in reading direction.
  package var start: Track<Formula>?
  package var end: Track<Formula>?
  /// Makes one shape for all units, at the unit of this number; a fraction lies between two.
  package var position: Track<Formula>?
  package var opacity: Track<Formula>?
  /// Of an underline, a strike or a cursor. A box that has one is hollow.
  package var thickness: Formula?
  package var radius: Formula?
  package var paddingX: Formula?
  package var paddingY: Formula?
  /// How strongly it blurs what lies behind it.
  package var frost = 0.0
  package var isInFront = false
  /// One shape encloses all lines of a unit.
  package var spansLines = false
  /// A box round text reaches from the cap height to the baseline, before its padding.
  package var isTrimmed = false
  /// A strike through text has the height and the thickness that its font gives it.
  package var followsFont = false

  package init(_ shape: Shape) { self.shape = shape }

  var formulas: [Formula] {
    let animated = [start, end, position, opacity].flatMap { $0?.values ?? [] }
    return animated + [thickness, radius, paddingX, paddingY].compactMap { $0 }
  }
}
