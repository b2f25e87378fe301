extension Double {
  /// Plain decimal text with at most `places` digits after the point, and no trailing zeros.
  package func text(places: Int = 3) -> String {
    var bytes: [UInt8] = []
    appendText(places: places, to: &bytes)
    return String(decoding: bytes, as: UTF8.self)
  }

  package func appendText(places: Int, to bytes: inout [UInt8]) {
    let scale = (0..<places).reduce(1.0) { scale, _ in scale * 10 }
    guard let scaled = Int(exactly: (self * scale).rounded()) else {
      return bytes += description.utf8
    }
    var (rest, fractionDigits) = (scaled.magnitude, places)
    while fractionDigits > 0, rest % 10 == 0 {
      (rest, fractionDigits) = (rest / 10, fractionDigits - 1)
    }
    if scaled < 0 { bytes.append(UInt8(ascii: "-")) }
    let start = bytes.count
    while rest > 0 || fractionDigits >= 0 {
      bytes.append(UInt8(ascii: "0") + UInt8(rest % 10))
      (rest, fractionDigits) = (rest / 10, fractionDigits - 1)
      if fractionDigits == 0 { bytes.append(UInt8(ascii: ".")) }
    }
    bytes[start...].reverse()
  }

  /// Reads decimal notation only, where `Double("…")` also takes `nan`, `inf` and hexadecimal.
  package init?(decimal text: some StringProtocol) {
    guard text.utf8.allSatisfy({ "0123456789+-.eE".utf8.contains($0) }), let value = Double(text),
      value.isFinite
    else {
      return nil
    }
    self = value
  }
}

extension BinaryInteger {
  package func padded(to width: Int, radix: Int = 10) -> String {
    let digits = String(self, radix: radix, uppercase: true)
    return String(repeating: "0", count: Swift.max(0, width - digits.count)) + digits
  }

  /// "1,000,000".
  package var grouped: String {
    self < 1000 ? description : "\((self / 1000).grouped),\((self % 1000).padded(to: 3))"
  }

  /// "150 KB", "1.5 MB".
  package var byteSize: String {
    self < 1_000_000
      ? "\((Double(self) / 1e3).text(places: 1)) KB" : "\((Double(self) / 1e6).text(places: 1)) MB"
  }

  /// "1 frame", "2 frames".
  package func counted(_ noun: String) -> String { "\(grouped) \(noun)\(self == 1 ? "" : "s")" }
}
