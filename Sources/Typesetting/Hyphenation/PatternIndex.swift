/// The lines of a hyphenation dictionary, found by their letters.
///
/// libhyphen takes seconds to build its tables for the 78,000 German patterns. So it is given, for
/// each word, only the few whose letters occur in that word.
struct PatternIndex: Sendable {
  /// A dictionary may have patterns that part compounds, before those that part syllables.
  enum Level {
    case compounds, syllables
  }

  /// FNV-1a, which can be extended by one letter at a time.
  private struct Key: Hashable {
    private var hash: UInt64 = 0xCBF2_9CE4_8422_2325

    mutating func add(_ byte: UInt8) { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 }
  }

  /// A line of the file, without its line feed.
  private struct Line {
    let bytes: Range<Int>
    /// The number of the line before it with the same letters.
    let twin: Int?
  }

  private static let lineFeed = UInt8(ascii: "\n")

  private let text: [UInt8]
  private var lines: [Line] = []
  /// The number of the last line with some letters.
  private var patterns: [Key: Int] = [:]
  /// The numbers of the lines that hold for all words: the encoding, and keywords in capitals.
  private var settings: [Int] = []
  /// The number of the line that parts the levels. 0 if there is none.
  private var nextLevel = 0

  init(_ text: [UInt8]) {
    self.text = text
    var start = 0
    while start < text.count {
      var end = start
      while end < text.count, text[end] != Self.lineFeed { end += 1 }
      if end > start { addLine(start..<end) }
      start = end + 1
    }
  }

  private mutating func addLine(_ bytes: Range<Int>) {
    let first = text[bytes.lowerBound]
    if first == UInt8(ascii: "%") || first == UInt8(ascii: "#") { return }
    let number = lines.count
    var twin: Int?
    if number == 0 || (first >= UInt8(ascii: "A") && first <= UInt8(ascii: "Z")) {
      settings.append(number)
      if text[bytes].starts(with: "NEXTLEVEL".utf8) { nextLevel = number }
    } else {
      twin = patterns.updateValue(number, forKey: key(ofPattern: bytes))
    }
    lines.append(Line(bytes: bytes, twin: twin))
  }

  /// Digits weigh the breaks, dots stand for a word's ends, and a respelling follows a slash.
  private func key(ofPattern bytes: Range<Int>) -> Key {
    var key = Key()
    var offset = bytes.lowerBound
    while offset < bytes.upperBound {
      let byte = text[offset]
      if byte <= UInt8(ascii: " ") || byte == UInt8(ascii: "/") { break }
      let isDigit = byte >= UInt8(ascii: "0") && byte <= UInt8(ascii: "9")
      if !isDigit, byte != UInt8(ascii: ".") { key.add(byte) }
      offset += 1
    }
    return key
  }

  var hasCompoundLevel: Bool { nextLevel > 0 }

  private func level(ofLine number: Int) -> Level { number < nextLevel ? .compounds : .syllables }

  private func numbers(for key: Key) -> [Int] {
    guard let last = patterns[key] else { return [] }
    return Array(sequence(first: last) { lines[$0].twin })
  }

  /// Whether the compound level has a pattern of just these letters.
  func lists(_ letters: some Sequence<UInt8>) -> Bool {
    var key = Key()
    for byte in letters { key.add(byte) }
    return numbers(for: key).contains { level(ofLine: $0) == .compounds }
  }

  /// A dictionary with all the patterns of some `levels` that can bear on `word`.
  func excerpt(for word: [UInt8], levels: [Level]) -> [UInt8] {
    var found = Set(settings)
    for start in word.indices {
      var key = Key()
      for byte in word[start...] {
        key.add(byte)
        found.formUnion(numbers(for: key).filter { levels.contains(level(ofLine: $0)) })
      }
    }
    return found.sorted().flatMap { Array(text[lines[$0].bytes]) + [Self.lineFeed] }
  }
}
