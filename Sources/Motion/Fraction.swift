import Support

/// An exact time or frame rate. In floating point, 4.1 s at 30 fps would be 122.99… frames.
package struct Fraction: Hashable, Comparable, Sendable, CustomStringConvertible {
  package let numerator: Int
  package let denominator: Int

  package init(_ numerator: Int, over denominator: Int = 1) {
    var (divisor, remainder) = (abs(numerator), denominator)
    while remainder != 0 { (divisor, remainder) = (remainder, divisor % remainder) }
    self.numerator = numerator / divisor
    self.denominator = denominator / divisor
  }

  /// The nearest millionth, held within a billion either way.
  package init(approximating value: Double) {
    self.init(
      value.isNaN ? 0 : Int((value.clamped(to: -1e9...1e9) * 1e6).rounded()), over: 1_000_000)
  }

  /// Reads digits with an optional point. Digits past the ninth decimal place are dropped.
  package init?(decimal text: some StringProtocol) {
    let parts = text.split(separator: ".", omittingEmptySubsequences: false)
    guard (1...2).contains(parts.count), parts.joined().allSatisfy({ $0.isASCII && $0.isNumber })
    else { return nil }
    let places = parts.count == 2 ? parts[1].prefix(9) : ""
    guard parts[0].count <= 9, let digits = Int(String(parts[0]) + places) else { return nil }
    self.init(digits, over: places.reduce(1) { scale, _ in scale * 10 })
  }

  package var value: Double { Double(numerator) / Double(denominator) }
  package var description: String {
    denominator == 1 ? "\(numerator)" : "\(numerator)/\(denominator)"
  }

  /// The product with `other`, rounded half up: the number of frames in a time at a rate.
  package func roundedProduct(with other: Fraction) -> Int {
    let divisor = Int128(denominator) * Int128(other.denominator)
    return Int(
      clamping: (2 * Int128(numerator) * Int128(other.numerator) + divisor) / (2 * divisor))
  }

  /// The time of `frame` at this rate.
  package func time(ofFrame frame: Int) -> Double {
    Double(frame) * Double(denominator) / Double(numerator)
  }

  package static func < (left: Fraction, right: Fraction) -> Bool {
    Int128(left.numerator) * Int128(right.denominator) < Int128(right.numerator)
      * Int128(left.denominator)
  }
}
