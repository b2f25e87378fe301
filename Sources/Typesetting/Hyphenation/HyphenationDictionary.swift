internal import CICU
import Platform
import Support
import Synchronization

/// One language's patterns, in libhyphen's format. They are read when the first word is looked up.
package final class HyphenationDictionary: Sendable {
  private static let mostBytes = 16_000_000
  /// libhyphen reads no more of the first line, which names the encoding.
  private static let headLength = 19
  /// Stands for a letter that the encoding lacks. No pattern has it.
  private static let unknownLetter = UInt8(ascii: "?")

  package let path: String
  private let isGerman: Bool
  /// The byte for each code unit. Nil for a dictionary in UTF-8.
  private let bytes: [UInt16: UInt8]?
  private let loaded = Mutex<PatternIndex?>(nil)
  private let known = Memo<[String], [Int: WordBreak]>(capacity: 1 << 14)

  init(path: String, isGerman: Bool) throws {
    self.path = path
    self.isGerman = isGerman
    let head = Files.head(of: path, count: Self.headLength)
    let firstLine = head.prefix { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }
    let encoding = String(decoding: firstLine, as: UTF8.self)
    bytes = encoding == "UTF-8" ? nil : Self.bytes(in: encoding)
    guard bytes?.isEmpty != true else {
      throw Problem(
        "\(path.quoted) cannot be read as a hyphenation dictionary",
        fix: "Install it again. Its first line must name an encoding, such as UTF-8.")
    }
    guard Files.size(of: path) ?? 0 <= Self.mostBytes else {
      throw Limits.exceeded("\(path.quoted) is too large", limit: "\(Self.mostBytes.grouped) bytes")
    }
  }

  /// Empty if ICU does not know the encoding.
  private static func bytes(in encoding: String) -> [UInt16: UInt8] {
    let name = encoding.trimmed.replacing("microsoft-", with: "")
    // No name would mean the encoding of the environment.
    guard !name.isEmpty else { return [:] }
    var bytes: [UInt16: UInt8] = [:]
    for byte in 1...UInt8.max {
      var unit: UInt16 = 0
      let decoded = tfx_decode(name, [byte], 1, &unit, 1)
      if decoded.is_valid, decoded.length == 1 { bytes[unit] = byte }
    }
    return bytes
  }

  package var isLoaded: Bool { loaded.withLock { $0 != nil } }

  /// Other threads wait for the one that reads. Nil if the file has gone since it was found.
  private var index: PatternIndex? {
    loaded.withLock { index in
      if index == nil {
        index = (try? Files.read(path, limit: Self.mostBytes)).map(PatternIndex.init)
      }
      return index
    }
  }

  /// For a word that is given as its graphemes, the break before each that has one.
  func breaks(in word: [String]) -> [Int: WordBreak] {
    known.value(for: word) {
      guard let index else { return [:] }
      let divider = WordDivider(letters: word.map(letter), index: index)
      return isGerman && index.hasCompoundLevel ? divider.germanBreaks : divider.breaks
    }
  }

  /// Patterns are written in small letters, with their accents composed.
  private func letter(for grapheme: String) -> WordDivider.Letter {
    let units = Array(grapheme.lowercased().utf16).mapped(by: tfx_compose)
    if let bytes {
      let encoded = units.map { bytes[$0] ?? Self.unknownLetter }
      return WordDivider.Letter(bytes: encoded, characters: encoded.count)
    }
    let text = String(decoding: units, as: UTF16.self)
    return WordDivider.Letter(bytes: Array(text.utf8), characters: text.unicodeScalars.count)
  }
}
