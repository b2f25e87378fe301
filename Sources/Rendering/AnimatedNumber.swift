import Motion

// swift-format-ignore: NoLeadingUnderscores
/// Finds an `animatableData` whose type is no `VectorArithmetic`.
///
/// Foundation's `CGFloat` is such a type, since this module does not know it. Swift takes that
/// property for one of the renderer's own and supplies the empty default beside it, so the renderer
/// would never move. This second requirement of the same name takes any type.
public protocol _AnimatedNumber {
  /// The type of the renderer's own property, if it has one.
  associatedtype _AnimatedValue = Never?

  /// The renderer's own property.
  @_disfavoredOverload var animatableData: _AnimatedValue { get set }
}

extension _AnimatedNumber where _AnimatedValue == Never? {
  /// For a renderer that has no such property.
  @_disfavoredOverload public var animatableData: Never? {
    get { nil }
    set {}
  }
}

extension _AnimatedNumber {
  /// Nil unless the data is one floating-point number.
  fileprivate var number: Double? {
    get { (animatableData as? any BinaryFloatingPoint).map { Double($0) } }
    set {
      guard let newValue, let type = _AnimatedValue.self as? any BinaryFloatingPoint.Type,
        let converted = type.init(newValue) as? _AnimatedValue
      else { return }
      animatableData = converted
    }
  }
}

extension TextRenderer {
  private var hasVectorData: Bool { AnimatableData.self != EmptyAnimatableData.self }

  /// Whether an animation from `start` to this renderer changes anything.
  package func differs(from start: Self) -> Bool {
    hasVectorData ? animatableData != start.animatableData : number != start.number
  }

  /// This renderer with data that has come `amount` of the way from that of `start`.
  package func reached(from start: Self, amount: Double) -> Self {
    var renderer = self
    if hasVectorData {
      renderer.animatableData = start.animatableData.interpolated(
        towards: animatableData, amount: amount)
    } else if let from = start.number, let to = number {
      renderer.number = from.interpolated(towards: to, amount: amount)
    }
    return renderer
  }
}
