import Support

/// A colour that replaces some of whatever paint a thing has.
package struct Tint: Equatable, Sendable {
  /// The premultiplied colour times `amount`, in which form tints mix linearly.
  private(set) var weighted = SIMD4<Double>.zero
  package private(set) var amount = 0.0

  package init() {}

  package init(_ color: Color) { self.init(weighted: color.premultiplied, amount: 1) }

  private init(weighted: SIMD4<Double>, amount: Double) {
    self.weighted = weighted
    self.amount = amount
  }

  package func scaled(by factor: Double) -> Tint {
    Tint(weighted: weighted * factor, amount: amount * factor)
  }

  /// This tint, and then `other` over it.
  package func then(_ other: Tint) -> Tint {
    Tint(
      weighted: weighted * (1 - other.amount) + other.weighted,
      amount: amount * (1 - other.amount) + other.amount)
  }

  /// The tint `share` of the way to `other`.
  package func mixed(with other: Tint, by share: Double) -> Tint {
    Tint(
      weighted: weighted * (1 - share) + other.weighted * share,
      amount: mix(amount, other.amount, share))
  }

  package func apply(to paint: Paint) -> Paint {
    guard amount > 0 else { return paint }
    return paint.mixed(with: Color(premultiplied: weighted / amount), by: min(amount, 1))
  }
}
