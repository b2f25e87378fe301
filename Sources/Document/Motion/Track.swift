import Motion
import Raster
import Support

/// What expressions can read. The order gives each its slot.
package enum Variable: Int, CaseIterable, Sendable {
  case time, frame, phase, progress, amount
  case index, count, word, words, line, lines
  case em, width, height, ascent, descent
  case position, dx, dy, direction
  case copy, trend, leaving, speech, level

  /// For each variable's name, the expression that reads it.
  package static let expressions: [String: Expression] = Dictionary(
    uniqueKeysWithValues: allCases.map { variable in
      ("\(variable)", Expression(steps: [.variable(variable.rawValue)]))
    })
}

/// An expression with its place in the preset, for the day it gives no number.
package final class Formula: Sendable {
  package let expression: Expression
  package let place: Place?
  /// Nil unless it is nothing but a length.
  package let length: Length?
  package let readsLevel: Bool

  package init(_ expression: Expression, at place: Place? = nil, length: Length? = nil) {
    self.expression = expression
    self.place = place
    self.length = length
    readsLevel = expression.reads(variable: Variable.level.rawValue)
  }

  /// A length in pixels, whose ems are those of the unit.
  package convenience init(_ length: Length) {
    let steps: [Expression.Step] = [
      .constant(length.ems), .variable(Variable.em.rawValue), .call(.multiply, arguments: 2),
      .constant(length.pixels), .call(.add, arguments: 2),
    ]
    self.init(Expression(steps: steps), length: length)
  }

  package func reads(_ variable: Variable) -> Bool { expression.reads(variable: variable.rawValue) }
}

/// A colour that may be computed. The components may end with an opacity.
package enum ColorFormula: Sendable {
  /// The paint that the text has anyway.
  case text
  case constant(Color)
  case hsl([Formula])
  case oklch([Formula])

  var formulas: [Formula] {
    switch self {
    case .hsl(let components), .oklch(let components): components
    case .text, .constant: []
    }
  }
}

/// A value over an animator's progress: one formula, or keyframes.
@usableFromInline package struct Track<Value: Sendable>: Sendable {
  /// The value at one point of the progress.
  @usableFromInline package struct Keyframe: Sendable {
    /// From 0 to 1.
    package let position: Double
    /// Nil for the value at rest.
    @usableFromInline package let value: Value?
    /// Shapes the way from the keyframe before. Nil for the animator's easing.
    package let easing: Easing?

    package init(at position: Double, _ value: Value?, easing: Easing? = nil) {
      self.position = position
      self.value = value
      self.easing = easing
    }
  }

  /// At least one, in order.
  @usableFromInline package let keyframes: [Keyframe]

  package init(_ keyframes: [Keyframe]) { self.keyframes = keyframes }

  package init(_ value: Value) { keyframes = [Keyframe(at: 0, value)] }

  /// The values that the keyframes name.
  @inlinable package var values: [Value] { keyframes.compactMap(\.value) }
}
