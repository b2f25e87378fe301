internal import CICU
import Platform
import Support

/// Reads text files as editors save them: UTF-8 or UTF-16, with or without a mark, Windows-1252, and any line ends.
package enum TextFile {
  /// Windows-1252's bytes 0x80 to 0x9F. The others are the first 256 characters of Unicode.
  private static let windows1252 = Array(
    "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".utf16)

  /// The text, with LF for each line end.
  static func read(_ path: String, limit: Int = Limits.fileBytes, warnings: Warnings) throws
    -> String
  {
    try decode(Files.read(path, limit: limit), name: path, warnings: warnings)
  }

  /// Without `encoding`, it is detected.
  package static func decode(
    _ bytes: [UInt8], name: String, encoding: Setting? = nil, warnings: Warnings
  ) throws
    -> String
  {
    func damaged(_ encoding: String) -> Problem {
      Problem("\(name.quoted) is not valid \(encoding) text", fix: "Save it as UTF-8.")
    }
    let text: String
    if let encoding {
      var units = [UInt16](repeating: 0, count: 2 * bytes.count + 1)
      let count = Int(
        tfx_decode(encoding.text, bytes, Int32(bytes.count), &units, Int32(units.count)))
      guard count != -1, !encoding.text.isEmpty else {
        throw Problem(
          "unknown encoding \(encoding.text.quoted)",
          fix: "Use a name such as utf-8, windows-1251 or shift_jis.",
          at: encoding.place)
      }
      guard count >= 0 else { throw damaged(encoding.text.printable) }
      text = String(decoding: units[..<count], as: UTF16.self)
    } else if let isBigEndian = utf16ByteOrder(of: bytes) {
      let units = stride(from: 1, to: bytes.count, by: 2).map {
        UInt16(bytes[$0 - 1]) | UInt16(bytes[$0]) << 8
      }
      guard bytes.count % 2 == 0,
        let decoded = String(
          validating: isBigEndian ? units.map(\.byteSwapped) : units, as: UTF16.self)
      else {
        throw damaged("UTF-16")
      }
      text = decoded
    } else if let decoded = String(validating: bytes, as: UTF8.self) {
      text = decoded
    } else {
      // Some valid UTF-8 beyond ASCII means damaged UTF-8, not an older encoding.
      let repaired = String(decoding: bytes, as: UTF8.self).unicodeScalars
      guard
        repaired.count(where: { !$0.isASCII && $0 != "\u{FFFD}" })
          < repaired.count(where: { $0 == "\u{FFFD}" })
      else { throw damaged("UTF-8") }
      text = String(
        decoding: bytes.map {
          (0x80..<0xA0).contains($0) ? windows1252[Int($0) - 0x80] : UInt16($0)
        }, as: UTF16.self)
      warnings.add(
        "\(name.quoted) is not UTF-8, so it is read as Windows-1252",
        fix: "If letters look wrong, save it as UTF-8; tables and captions also take --encoding.")
    }
    guard !text.utf8.contains(0) else {
      throw Problem("\(name.quoted) is not a text file", fix: "Save it as plain text in UTF-8.")
    }

    var (result, previous): ([UInt8], UInt8) = ([], 0)
    for byte in text.utf8.dropFirst(text.unicodeScalars.first == "\u{FEFF}" ? 3 : 0) {
      if byte != 10 || previous != 13 { result.append(byte == 13 ? 10 : byte) }
      previous = byte
    }
    return String(decoding: result, as: UTF8.self)
  }

  /// True for big-endian; nil if the bytes are not UTF-16. Without a mark, the zero halves of ASCII characters tell.
  private static func utf16ByteOrder(of bytes: [UInt8]) -> Bool? {
    if bytes.starts(with: [0xFE, 0xFF]) || bytes.starts(with: [0xFF, 0xFE]) {
      return bytes[0] == 0xFE
    }
    let zeros = bytes.prefix(512).indices.filter { bytes[$0] == 0 }
    guard let first = zeros.first, zeros.count * 8 >= min(bytes.count, 512),
      zeros.allSatisfy({ $0 % 2 == first % 2 })
    else { return nil }
    return first % 2 == 0
  }
}
