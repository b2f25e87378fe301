internal import CICU

// The standard library writes the numbers that it can, since it is four times as fast as ICU and
// loads no data. ICU groups thousands, and writes what would get an exponent or lose a digit.

extension Double {
  /// Any decimal of up to 15 digits is the shortest that names the `Double` nearest to it.
  private static let fifteenDigits = 1e15
  /// `description` writes anything smaller with an exponent.
  private static let leastWithoutExponent = 1e-4

  /// Plain decimal text with at most `places` digits after the point, and no trailing zeros.
  ///
  /// Ties round away from zero. What has too many digits for an `Int` is left unrounded.
  package func text(places: Int = 3) -> String {
    let scale = (0..<places).reduce(1) { scale, _ in scale * 10 }
    let scaled = (self * Double(scale)).rounded()
    guard let digits = Int(exactly: scaled) else { return description }
    if digits.isMultiple(of: scale) { return String(digits / scale) }

    let rounded = scaled / Double(scale)
    if abs(scaled) < Self.fifteenDigits, abs(rounded) >= Self.leastWithoutExponent {
      return rounded.description
    }
    return writtenInFull("\(digits)e-\(places)", groupsThousands: false)
  }

  /// Reads decimal notation only, where `Double("…")` also takes `nan`, `inf` and hexadecimal.
  package init?(decimal text: some StringProtocol) {
    let isDecimal = text.utf8.allSatisfy { "0123456789+-.eE".utf8.contains($0) }
    guard isDecimal, let value = Double(text), value.isFinite else { return nil }
    self = value
  }
}

extension BinaryInteger {
  /// The digits, with zeros in front up to `width`.
  package func padded(to width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix, uppercase: true)
    let missing = Swift.max(0, width - digits.count)
    return String(repeating: "0", count: missing) + digits
  }

  /// "1,000,000".
  package var grouped: String {
    self < 1000 ? description : writtenInFull(description, groupsThousands: true)
  }

  /// "150 KB", "1.5 MB".
  package var byteSize: String {
    let bytes = Double(self)
    if bytes < 1e6 { return "\((bytes / 1e3).text(places: 1)) KB" }
    if bytes < 1e9 { return "\((bytes / 1e6).text(places: 1)) MB" }
    return "\((bytes / 1e9).text(places: 1)) GB"
  }

  /// "1 frame", "2 frames".
  package func counted(_ noun: String) -> String {
    let ending = self == 1 ? "" : "s"
    return "\(grouped) \(noun)\(ending)"
  }
}

/// A decimal such as "-15e-6" with every digit and no exponent, or as it is if ICU fails.
private func writtenInFull(_ decimal: String, groupsThousands: Bool) -> String {
  var units = [UInt16](repeating: 0, count: 64)
  let length = tfx_write_decimal(decimal, groupsThousands, &units, Int32(units.count))
  guard length >= 0 else { return decimal }
  return String(decoding: units.prefix(Int(length)), as: UTF16.self)
}

extension Double {
  /// The number, but no further from zero than `limit`. NaN becomes `-limit`.
  @inlinable @inline(__always) package func held(within limit: Double) -> Double {
    self > -limit ? Swift.min(self, limit) : -limit
  }
}
