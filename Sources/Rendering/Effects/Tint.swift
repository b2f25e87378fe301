import Raster

/// A colour that replaces some of whatever paint the text has.
struct Tint {
  /// The premultiplied colour times `amount`, in which form tints mix linearly.
  var weighted = SIMD4<Double>.zero
  var amount = 0.0

  func scaled(by factor: Double) -> Tint {
    Tint(weighted: weighted * factor, amount: amount * factor)
  }

  /// This tint, and then `other` over it.
  func then(_ other: Tint) -> Tint {
    Tint(
      weighted: weighted * (1 - other.amount) + other.weighted,
      amount: amount * (1 - other.amount) + other.amount)
  }

  func apply(to paint: Paint) -> Paint {
    amount > 0
      ? paint.mixed(with: Color(premultiplied: weighted / amount), by: min(amount, 1)) : paint
  }
}

extension Tint {
  init(_ color: Color) { self.init(weighted: color.premultiplied, amount: 1) }
}
