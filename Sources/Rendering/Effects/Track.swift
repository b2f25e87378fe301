import Motion
import Raster
import Support

/// What expressions can read. The order gives each its slot.
package enum Variable: Int, CaseIterable, Sendable {
  case time, frame, phase, progress, amount, index, count, word, words, line, lines, em, width,
    height, ascent, descent
  case position, dx, dy, direction, copy, trend, leaving, speech

  package static let expressions: [String: Expression] = Dictionary(
    uniqueKeysWithValues: allCases.map { ("\($0)", Expression(steps: [.variable($0.rawValue)])) })
}

/// An expression with its place in the preset, for the day it gives no number.
package final class Formula: Sendable {
  package let expression: Expression
  let place: Place?

  package init(_ expression: Expression, at place: Place? = nil) {
    (self.expression, self.place) = (expression, place)
  }

  func reads(_ variable: Variable) -> Bool { expression.reads(variable: variable.rawValue) }

  package convenience init(_ length: Length) {
    let ems: [Expression.Step] = [
      .constant(length.ems), .variable(Variable.em.rawValue), .call(.multiply, arguments: 2),
    ]
    self.init(Expression(steps: ems + [.constant(length.pixels), .call(.add, arguments: 2)]))
  }
}

package enum ColorFormula: Sendable {
  /// The paint that the text has anyway.
  case text
  case constant(Color)
  case hsl([Formula])
  case oklch([Formula])
}

/// A value over an animator's progress: one formula, or keyframes.
package struct Track<Value: Sendable>: Sendable {
  package struct Keyframe: Sendable {
    /// From 0 to 1.
    package let position: Double
    /// Nil for the value at rest.
    package let value: Value?
    /// Shapes the way from the keyframe before. Nil for the animator's easing.
    package let easing: Easing?

    package init(at position: Double, _ value: Value?, easing: Easing? = nil) {
      (self.position, self.value, self.easing) = (position, value, easing)
    }
  }

  /// At least one, in order.
  let keyframes: [Keyframe]

  package init(_ keyframes: [Keyframe]) { self.keyframes = keyframes }
  package init(_ value: Value) { keyframes = [Keyframe(at: 0, value)] }
}
