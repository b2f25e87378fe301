import Support

/// A way to show a number.
package enum NumberFormat: Equatable, Sendable {
  case number
  /// Without grouping, as for a year.
  case plain
  case compact
  /// 15 is 15%.
  case percent
  case currency(Currency)
  /// Minutes and seconds.
  case clock

  /// How many decimals to show of numbers that were written so.
  ///
  /// A currency has its own, but whole amounts stay whole, and no digit but a zero is dropped.
  package func decimals(for numbers: [WrittenNumber]) -> Int {
    let written = numbers.map(\.decimals).max() ?? 0
    guard case .currency(let currency) = self, written > 0 else { return written }
    return max(currency.digits, numbers.map(\.neededDecimals).max() ?? 0)
  }
}

extension Grammar where Value == NumberFormat {
  package static let numberFormat = Grammar(
    "FORMAT", suggestions: ["number", "plain", "compact", "percent", "mm:ss"]
  ) { text in
    switch text.trimmed.lowercased() {
    case "number": return .number
    case "plain": return .plain
    case "compact": return .compact
    case "percent": return .percent
    case "mm:ss": return .clock
    case let name where name.hasPrefix("currency:"):
      let code = name.dropFirst("currency:".count).uppercased()
      guard let currency = Currency(code: code) else {
        let fix = "Use an ISO 4217 code, such as EUR or USD."
        throw Problem.wrong(code, is: "a currency", fix: fix)
      }
      return .currency(currency)
    default:
      let names = ["number", "plain", "compact", "percent", "currency:EUR", "mm:ss"]
      throw Problem.unknown("format", text, among: names)
    }
  }
}
