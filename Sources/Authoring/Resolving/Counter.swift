internal import CICU
import Motion
import Support
import Typesetting

/// The numbers that `--count` shows.
struct Counter: Sendable {
  private enum Format: Sendable {
    case skeleton([UInt16])
    case clock
  }

  private let from: Double
  private let to: Double
  /// 10 to the number of decimals.
  private let scale: Double
  private let format: Format
  private let locale: String
  private let easing: Easing

  var trend: Double { to < from ? -1 : 1 }

  init?(_ settings: Settings, easing: Easing?) throws {
    guard let (from, to, decimals) = try settings.value(.count, Self.range) else { return nil }
    (self.from, self.to) = (from, to)
    scale = (0..<decimals).reduce(1) { scale, _ in scale * 10 }
    format = try (settings[.countFormat] ?? Setting("number", at: nil)).read {
      try Self.format($0, decimals: decimals)
    }
    locale = try settings.value(.lang, Language.init(parsing:)).map(\.locale) ?? "en"
    // A clock runs evenly; a figure rushes, and then settles where it can be read.
    self.easing =
      if let easing { easing } else if case .clock = format { .linear } else {
        .penner(.cubic, .end)
      }
  }

  private static func range(_ text: String) throws -> (from: Double, to: Double, decimals: Int) {
    let ends = text.split(separator: "..", omittingEmptySubsequences: false).map(\.trimmed)
    let numbers = ends.compactMap { end in
      end.contains(":")
        ? (try? Parse.time(end))?.value
        : end.lowercased().contains("e") ? nil : Double(decimal: end)
    }
    guard ends.count == 2, numbers.count == 2, !text.contains("...") else {
      throw Parse.wrong(
        text, is: "a range",
        "Write it like 0..1500, 0..4.9 or 1:30..0, without thousands separators.")
    }
    let decimals = ends.map { $0.drop { $0 != "." }.dropFirst().count }.max() ?? 0
    let digits = numbers.map { $0.magnitude.text(places: 0).count }.max() ?? 0
    guard digits + decimals <= 15, numbers.allSatisfy({ $0.magnitude < 1e15 }) else {
      throw Limits.exceeded("\(text.quoted) has too many digits", limit: "15")
    }
    return (numbers[0], numbers[1], decimals)
  }

  private static func format(_ text: String, decimals: Int) throws -> Format {
    let precision =
      decimals == 0 ? "precision-integer" : "." + String(repeating: "0", count: decimals)
    switch text.trimmed.lowercased() {
    case "number": return .skeleton(Array(precision.utf16))
    // Rounding down, 1,250,000 is never shown as 1.3M.
    case "compact": return .skeleton(Array("compact-short .# rounding-mode-down".utf16))
    case "percent": return .skeleton(Array("percent \(precision)".utf16))
    case "mm:ss": return .clock
    case let name where name.hasPrefix("currency:"):
      let code = name.dropFirst("currency:".count).uppercased()
      guard code.utf8.count == 3, tfx_is_currency(Array(code.utf16) + [0]) else {
        throw Parse.wrong(code, is: "a currency", "Use an ISO 4217 code, such as EUR or USD.")
      }
      return .skeleton(Array("currency/\(code) \(precision)".utf16))
    default:
      throw Problem.unknown(
        "format", text, among: ["number", "compact", "percent", "currency:EUR", "mm:ss"])
    }
  }

  /// The text of each frame until the count has ended. It never turns back or overshoots, whatever the easing does.
  func texts(during time: ClosedRange<Double>, rate: Fraction) -> [String] {
    let (length, steps) = (
      time.upperBound - time.lowerBound, ((to - from) * scale).magnitude.rounded()
    )
    var (texts, reached): ([String], Double) = ([], -1)
    while true {
      let now = rate.time(ofFrame: texts.count)
      let isOver = now + 1e-9 >= time.upperBound
      let progress =
        isOver
        ? 1 : min(easing.value(at: (now - time.lowerBound) / max(length, 1e-9), window: length), 1)
      // An even count gives each number its full time, as a clock does. An eased one would linger before the last.
      let step = max(
        min(progress * steps + (easing == .linear ? 1e-6 : 0.5), steps).rounded(.down), reached, 0)
      texts.append(
        step == reached
          ? texts[texts.count - 1] : text(of: ((from * scale).rounded() + trend * step) / scale))
      reached = step
      if isOver { return texts }
    }
  }

  var finalText: String { text(of: to) }

  private func text(of number: Double) -> String {
    guard case .skeleton(let skeleton) = format else {
      let seconds = Int(number.magnitude)
      return
        "\(number < 0 ? "−" : "")\((seconds / 60).padded(to: 2)):\((seconds % 60).padded(to: 2))"
    }
    var units = [UInt16](repeating: 0, count: 128)
    let length = tfx_format_number(skeleton, Int32(skeleton.count), locale, number + 0, &units, 128)
    return String(decoding: units.prefix(Int(max(length, 0))), as: UTF16.self)
  }
}
