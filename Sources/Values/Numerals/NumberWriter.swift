internal import CICU
import Support
import Typesetting

/// Writes numbers in one format, as a language does.
package struct NumberWriter: Sendable {
  /// Room for the largest `Double`, grouped, in digits that take two units each.
  private static let capacity = 1024
  private static let clockSeparators = Memo<String, String>(capacity: 256)

  private let format: NumberFormat
  private let locale: String
  /// ICU's name for the format.
  private let skeleton: [UInt16]

  /// `compact` and `clock` take no notice of `decimals`. Without a language, it is English.
  package init(_ format: NumberFormat, decimals: Int, language: Language?) {
    self.format = format
    locale = language?.locale ?? "en"
    skeleton = Array(Self.skeleton(for: format, decimals: decimals).utf16)
  }

  package func text(of number: Double) -> String {
    guard format == .clock else { return formatted(number) }
    let seconds = number.magnitude.rounded(.down)
    let minutes = (seconds / 60).rounded(.down)
    let sign = number < 0 ? "−" : ""
    return sign + formatted(minutes) + clockSeparator + formatted(seconds - minutes * 60)
  }

  private static func skeleton(for format: NumberFormat, decimals: Int) -> String {
    let zeros = String(repeating: "0", count: decimals)
    let precision = decimals == 0 ? "precision-integer" : ".\(zeros)"
    switch format {
    case .number: return precision
    case .plain: return "group-off \(precision)"
    // Rounding down, 1,250,000 is never shown as 1.3M.
    case .compact: return "compact-short .# rounding-mode-down"
    case .percent: return "percent \(precision)"
    case .currency(let currency): return "currency/\(currency.code) \(precision)"
    case .clock: return "group-off integer-width/+00 precision-integer"
    }
  }

  private func formatted(_ number: Double) -> String {
    var units = [UInt16](repeating: 0, count: Self.capacity)
    // Adding zero takes the sign off a negative zero.
    let length = tfx_format_number(
      skeleton, Int32(skeleton.count), locale, number + 0, &units, Int32(units.count))
    return String(decoding: units.prefix(Int(max(length, 0))), as: UTF16.self)
  }

  /// A colon, unless the language has another single sign, as Finnish has the full stop.
  private var clockSeparator: String {
    Self.clockSeparators.value(for: locale) {
      var units = [UInt16](repeating: 0, count: 64)
      let length = locale.withCString {
        tfx_clock_pattern(tfx_locale_or_english($0), &units, Int32(units.count))
      }
      let pattern = String(decoding: units.prefix(Int(max(length, 0))), as: UTF16.self)
      let signs = pattern.filter { $0 != "m" && $0 != "s" }
      return signs.count == 1 ? signs : ":"
    }
  }
}
