internal import CICU
import Support

/// What `count` says.
package struct CountRange: Sendable {
  package let from: Double
  package let to: Double
  /// As many as either end was written with.
  package let decimals: Int
}

/// What `count-format` says.
package enum CountFormat: Equatable, Sendable {
  case number, compact, percent
  /// Minutes and seconds.
  case clock
  /// By its ISO 4217 code.
  case currency(String)
}

extension Grammar where Value == CountRange {
  /// All that a `Double` holds exactly.
  private static let mostDigits = 15

  package static let countRange = Grammar("FROM..TO") { text in
    let ends = text.split(separator: "..", omittingEmptySubsequences: false).map(\.trimmed)
    let numbers = ends.compactMap(number)
    guard ends.count == 2, numbers.count == 2, !text.contains("...") else {
      let fix = "Write it like 0..1500, 0..4.9 or 1:30..0, without thousands separators."
      throw Problem.wrong(text, is: "a range", fix: fix)
    }
    let decimals = ends.map { $0.drop { $0 != "." }.dropFirst().count }.max() ?? 0
    let largest = max(numbers[0].magnitude, numbers[1].magnitude)
    guard largest < 1e15, largest.text(places: 0).count + decimals <= mostDigits else {
      throw Limits.exceeded("\(text.quoted) has too many digits", limit: "\(mostDigits)")
    }
    return CountRange(from: numbers[0], to: numbers[1], decimals: decimals)
  }

  /// An exponent would hide how many decimals are meant.
  private static func number(_ end: String) -> Double? {
    if end.contains(":") { return try? Grammar<Double>.time.read(end) }
    return end.lowercased().contains("e") ? nil : Double(decimal: end)
  }
}

extension Grammar where Value == CountFormat {
  package static let countFormat = Grammar(
    "FORMAT", suggestions: ["number", "compact", "percent", "mm:ss"]
  ) { text in
    switch text.trimmed.lowercased() {
    case "number": return .number
    case "compact": return .compact
    case "percent": return .percent
    case "mm:ss": return .clock
    case let name where name.hasPrefix("currency:"):
      let code = name.dropFirst("currency:".count).uppercased()
      guard code.utf8.count == 3, tfx_is_currency(Array(code.utf16) + [0]) else {
        let fix = "Use an ISO 4217 code, such as EUR or USD."
        throw Problem.wrong(code, is: "a currency", fix: fix)
      }
      return .currency(code)
    default:
      let names = ["number", "compact", "percent", "currency:EUR", "mm:ss"]
      throw Problem.unknown("format", text, among: names)
    }
  }
}
