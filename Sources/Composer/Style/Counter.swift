internal import CICU
import Document
import Motion
import Support
import Typesetting
import Values

/// A layer's counter: its numbers, where they stand in the text, and when they run.
struct LayerCounter: Sendable {
  let numbers: Counter
  let slot: CountSlot
  let delay: Double
  let length: Double

  /// Nil if the layer does not count.
  init?(for style: Style, in text: RichText) throws {
    guard let range = style.count else { return nil }
    numbers = Counter(range.value, style: style)
    slot = try locating(at: range.place) { try CountSlot(in: text) }
    delay = style.delay?.value ?? 0
    length = style.effectDuration?.value ?? Defaults.countDuration
  }
}

/// The numbers that a counter shows.
struct Counter: Sendable {
  /// Times that differ by rounding alone count as equal.
  private static let instant = 1e-9

  private let range: CountRange
  /// 10 to the number of decimals.
  private let scale: Double
  /// ICU's name for the number format. Nil for a clock.
  private let skeleton: [UInt16]?
  private let locale: String
  private let easing: Easing

  init(_ range: CountRange, style: Style) {
    let format = style.countFormat?.value ?? .number
    self.range = range
    scale = (0..<range.decimals).reduce(1) { scale, _ in scale * 10 }
    skeleton = Self.skeleton(for: format, decimals: range.decimals).map { Array($0.utf16) }
    locale = style.lang?.value.locale ?? "en"
    // A clock runs evenly; a figure rushes, and then settles where it can be read.
    easing = style.easing?.value ?? (format == .clock ? .linear : .penner(.cubic, .end))
  }

  /// 1 while counting up, -1 while counting down.
  var trend: Double { range.to < range.from ? -1 : 1 }

  var finalText: String { text(of: range.to) }

  /// The text of each frame until the count has ended. It never turns back or overshoots, whatever
  /// the easing does.
  func texts(during time: ClosedRange<Double>, rate: Fraction) -> [String] {
    var texts: [String] = []
    var reached = -1.0
    while true {
      let now = rate.time(ofFrame: texts.count)
      let isOver = now + Self.instant >= time.upperBound
      let step = max(step(atProgress: isOver ? 1 : progress(at: now, during: time)), reached)
      let number = ((range.from * scale).rounded() + trend * step) / scale
      texts.append(step == reached ? texts[texts.count - 1] : text(of: number))
      reached = step
      if isOver { return texts }
    }
  }

  private func progress(at now: Double, during time: ClosedRange<Double>) -> Double {
    let length = time.upperBound - time.lowerBound
    return easing.value(at: (now - time.lowerBound) / max(length, Self.instant), window: length)
  }

  /// How many of the smallest steps have been taken.
  private func step(atProgress progress: Double) -> Double {
    let steps = ((range.to - range.from) * scale).magnitude.rounded()
    // An even count gives each number its full time, as a clock does. An eased one would linger
    // before the last.
    let lead = easing == .linear ? 1e-6 : 0.5
    return max(min(min(progress, 1) * steps + lead, steps).rounded(.down), 0)
  }

  private static func skeleton(for format: CountFormat, decimals: Int) -> String? {
    let zeros = String(repeating: "0", count: decimals)
    let precision = decimals == 0 ? "precision-integer" : ".\(zeros)"
    switch format {
    case .number: return precision
    // Rounding down, 1,250,000 is never shown as 1.3M.
    case .compact: return "compact-short .# rounding-mode-down"
    case .percent: return "percent \(precision)"
    case .currency(let code): return "currency/\(code) \(precision)"
    case .clock: return nil
    }
  }

  private func text(of number: Double) -> String {
    guard let skeleton else {
      let seconds = Int(number.magnitude)
      let sign = number < 0 ? "−" : ""
      return "\(sign)\((seconds / 60).padded(to: 2)):\((seconds % 60).padded(to: 2))"
    }
    var units = [UInt16](repeating: 0, count: 128)
    // Adding zero takes the sign off a negative zero.
    let length = tfx_format_number(
      skeleton, Int32(skeleton.count), locale, number + 0, &units, Int32(units.count))
    return String(decoding: units.prefix(Int(max(length, 0))), as: UTF16.self)
  }
}
