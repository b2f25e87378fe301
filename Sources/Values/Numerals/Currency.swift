internal import CICU
import Support

/// A currency of ISO 4217.
package struct Currency: Equatable, Sendable {
  package let code: String

  /// Words that follow a price in Chinese, Japanese and Korean, which ICU does not take for signs.
  private static let signsInWords = ["円": "¥", "元": "¥", "원": "₩"]

  /// The shortest symbols of all currencies in use.
  private static let symbols: Set<String> = {
    var letters = [UInt8](repeating: 0, count: 3000)
    let length = Int(tfx_currency_codes(&letters, Int32(letters.count)))
    let codes = stride(from: 0, to: length, by: 3).map {
      String(decoding: letters[$0..<$0 + 3], as: UTF8.self)
    }
    return Set(codes.compactMap { Currency(code: $0)?.symbol })
  }()

  /// Nil unless the code, in capitals, is known.
  package init?(code: String) {
    guard code.utf8.count == 3, tfx_is_currency(Array(code.utf16) + [0]) else { return nil }
    self.code = code
  }

  /// How many decimals its amounts have.
  package var digits: Int { Int(tfx_currency_digits(Array(code.utf16) + [0])) }

  private var symbol: String {
    // For a currency without a symbol, ICU points into the code.
    (Array(code.utf16) + [0]).withUnsafeBufferPointer { code in
      var length: Int32 = 0
      guard let start = tfx_currency_symbol(code.baseAddress, &length) else { return self.code }
      return String(decoding: UnsafeBufferPointer(start: start, count: Int(length)), as: UTF16.self)
    }
  }

  /// Whether a sign beside a number may stand for this currency, as `$` may for many.
  package func mayBeWritten(as sign: String) -> Bool {
    if let named = Currency(code: sign) { return named == self }
    let usual = Self.signsInWords[sign] ?? sign.replacing("￥", with: "¥")
    return usual.firstRange(of: symbol) != nil
  }

  /// Whether the text is a code or a symbol, such as `EUR`, `€`, `R$` or `kr.`.
  static func isSign(_ text: String) -> Bool {
    if let last = text.last, last.isCurrencySymbol {
      let country = text.dropLast()
      return country.count <= 3 && country.allSatisfy(\.isUppercase)
    }
    if Currency(code: text) != nil || signsInWords[text] != nil { return true }
    // After a number, a lone K or R is more likely a unit than a currency.
    let word = text.hasSuffix(".") ? String(text.dropLast()) : text
    return word.count > 1 && symbols.contains(word)
  }
}
