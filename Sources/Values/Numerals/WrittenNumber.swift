import Support

/// A number that was read from text, with what its spelling says besides its value.
package struct WrittenNumber: Equatable, Sendable {
  /// All that a `Double` holds exactly.
  package static let mostDigits = 15
  /// What rounding leaves with more digits than this is a long fraction, and not a short one with
  /// noise after it.
  private static let mostDigitsBeforeNoise = 12

  /// ASCII digits, with perhaps a sign and a point. Zeros stay as they were written.
  package let plainText: String
  package let value: Double
  /// The code or symbol that stood beside it.
  package internal(set) var currencySign: String?
  /// A percent sign stood beside it. The value of `15%` is 15.
  package internal(set) var isPercentage = false

  /// Nil unless the text is digits, with perhaps a sign and a point.
  package init?(plain text: String) {
    guard !text.lowercased().contains("e"), let value = Double(decimal: text) else { return nil }
    plainText = text
    self.value = value
  }

  /// As a program writes it: perhaps with an exponent, or with the noise of binary arithmetic, as
  /// in 17.990000000000002.
  init?(stored text: String) {
    guard let value = Double(decimal: text) else { return nil }
    guard let number = WrittenNumber(plain: text) ?? Self.inFull(text, value: value) else {
      return nil
    }
    self = number.withoutNoise
  }

  /// The digits after the point.
  package var decimals: Int { fraction.count }

  /// The digits after the point, without the zeros at their end.
  package var neededDecimals: Int { fraction.reversed().drop { $0 == "0" }.count }

  private var fraction: Substring { plainText.drop { $0 != "." }.dropFirst() }

  private var significantDigits: Int { plainText.filter(\.isNumber).drop { $0 == "0" }.count }

  private var withoutNoise: WrittenNumber {
    let surplus = significantDigits - Self.mostDigits
    guard surplus > 0, decimals > surplus,
      let rounded = Self.rounding(value, to: decimals - surplus),
      let short = Self.rounding(value, to: rounded.neededDecimals),
      short.significantDigits <= Self.mostDigitsBeforeNoise
    else { return self }
    return short
  }

  /// Text with an exponent, which moves the point and keeps the digits.
  private static func inFull(_ text: String, value: Double) -> WrittenNumber? {
    let parts = text.lowercased().split(separator: "e")
    guard parts.count == 2, let mantissa = WrittenNumber(plain: String(parts[0])),
      let exponent = Int8(parts[1])
    else { return nil }
    return rounding(value, to: max(mantissa.neededDecimals - Int(exponent), 0))
  }

  /// With just that many decimals. Nil unless the value is finite.
  package static func rounding(_ value: Double, to decimals: Int) -> WrittenNumber? {
    WrittenNumber(plain: NumberWriter(.plain, decimals: decimals, language: nil).text(of: value))
  }
}
