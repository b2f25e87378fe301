import Support

/// An encoding that the user has named, by any name that ICU knows.
package struct TextEncoding: Sendable {
  package let name: String
  /// Where the name was given.
  package let place: Place?

  package init(name: String, place: Place? = nil) {
    self.name = name
    self.place = place
  }
}

// MARK: - Detection

extension TextEncoding {
  /// What a file is taken for when it is in no form of Unicode.
  static let fallbackName = "Windows-1252"

  /// The name of the encoding to read `bytes` in, if the user has named none.
  static func detectedName(of bytes: [UInt8]) -> String {
    // UTF-32 comes first, as its little-endian mark starts with that of UTF-16.
    if bytes.starts(with: [0x00, 0x00, 0xFE, 0xFF]) { return "UTF-32BE" }
    if bytes.starts(with: [0xFF, 0xFE, 0x00, 0x00]) { return "UTF-32LE" }
    if bytes.starts(with: [0xFE, 0xFF]) { return "UTF-16BE" }
    if bytes.starts(with: [0xFF, 0xFE]) { return "UTF-16LE" }
    if let half = zeroHalf(in: bytes) { return half == 0 ? "UTF-16BE" : "UTF-16LE" }
    return isMeantAsUTF8(bytes) ? "UTF-8" : fallbackName
  }

  /// Which byte of a pair, 0 or 1, is often zero while the other never is. The ASCII characters
  /// give away UTF-16 without a mark in this way.
  private static func zeroHalf(in bytes: [UInt8]) -> Int? {
    let sample = bytes.prefix(512)
    let zeros = sample.indices.filter { sample[$0] == 0 }
    guard let first = zeros.first, zeros.count * 8 >= sample.count else { return nil }
    let half = first % 2
    return zeros.allSatisfy { $0 % 2 == half } ? half : nil
  }

  /// True also of damaged UTF-8, which is to be refused. An older encoding makes valid sequences
  /// beyond ASCII only by chance, so it has fewer of them than faults.
  private static func isMeantAsUTF8(_ bytes: [UInt8]) -> Bool {
    let replacementCharacter: UInt32 = 0xFFFD
    var faults = 0
    var beyondASCII = 0
    let isInvalid = transcode(
      bytes.makeIterator(), from: UTF8.self, to: UTF32.self, stoppingOnError: false
    ) { scalar in
      if scalar == replacementCharacter {
        faults += 1
      } else if !UTF32.isASCII(scalar) {
        beyondASCII += 1
      }
    }
    return !isInvalid || beyondASCII >= faults
  }
}
