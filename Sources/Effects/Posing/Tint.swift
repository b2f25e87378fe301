import Raster
import Support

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

  /// The tint `share` of the way to `other`.
  func mixed(with other: Tint, by share: Double) -> Tint {
    Tint(
      weighted: weighted * (1 - share) + other.weighted * share,
      amount: mix(amount, other.amount, share))
  }

  func apply(to paint: Paint) -> Paint {
    guard amount > 0 else { return paint }
    return paint.mixed(with: Color(premultiplied: weighted / amount), by: min(amount, 1))
  }
}

extension Tint {
  init(_ color: Color) { self.init(weighted: color.premultiplied, amount: 1) }
}
