import Document
import Support

/// Takes the tags and entities out of a cue's lines. It keeps bold, italic and word times, and
/// drops the rest.
struct TagReader {
  /// Something in a line that is not shown as it stands.
  private struct Token {
    /// What to do in its place.
    enum Meaning {
      /// Tags of HTML, each without its brackets.
      case tags([String])
      case character(Unicode.Scalar)
    }

    let meaning: Meaning
    let byteCount: Int
  }

  /// The only names that are tags when they have capitals.
  private static let tagsInCapitals: Set = [
    "b", "i", "u", "s", "p", "c", "v", "br", "em", "font", "span", "strong", "sub", "sup",
  ]
  /// Some SRT files have these in braces.
  private static let tagsInBraces: Set = ["i", "b", "u", "/i", "/b", "/u"]
  /// The codes of SubStation Alpha, as in `{\i1}`, with the tags that do the same.
  private static let overrideCodes: [Substring: String] = [
    "i1": "i", "i0": "/i", "b1": "b", "b0": "/b",
  ]
  /// A tag is not looked for further than this, which keeps a line of brackets from taking
  /// quadratic time.
  private static let longestTag = 400

  private var emphasis: Cue.Emphasis = []
  /// Inside ruby's small print, which has no place on a page.
  private var isHidden = false
  /// The text since the last tag.
  private var pending: [UInt8] = []

  /// Appends a line to `cue`. Tags that it leaves open hold for the next line.
  mutating func read(_ line: String, at place: Place, into cue: inout Cue) throws {
    let bytes = Array(line.utf8)
    var offset = 0
    while offset < bytes.count {
      let token = Self.token(opening: bytes[offset...])
      switch token?.meaning {
      case nil:
        pending.append(bytes[offset])
      case .character(let scalar):
        pending += scalar.utf8
      case .tags(let tags):
        flush(into: &cue)
        for tag in tags { try apply(tag, at: place.advanced(by: offset + 1), to: &cue) }
      }
      offset += token?.byteCount ?? 1
    }
    flush(into: &cue)
  }

  private mutating func flush(into cue: inout Cue) {
    if !isHidden { cue.append(String(decoding: pending, as: UTF8.self), emphasis) }
    pending = []
  }

  private mutating func apply(_ tag: String, at place: Place, to cue: inout Cue) throws {
    if tag.first?.isNumber == true {
      let time = try SubtitleReader.timestamp(tag, at: place)
      cue.marks.append(Cue.Mark(units: cue.units.count..<cue.units.count, start: time))
      return
    }
    let isClosing = tag.hasPrefix("/")
    let name = tag.drop { $0 == "/" }.prefix(while: \.isLetter).lowercased()
    switch name {
    case "b", "strong": turn(.bold, on: !isClosing)
    case "i", "em": turn(.italic, on: !isClosing)
    case "br": cue.append("\n")
    case "rt", "rp": isHidden = !isClosing
    case "ruby": isHidden = false
    default: break
    }
  }

  private mutating func turn(_ style: Cue.Emphasis, on isOn: Bool) {
    emphasis = isOn ? emphasis.union(style) : emphasis.subtracting(style)
  }

  // MARK: - Finding tokens

  /// The token that `rest` starts with, if any.
  private static func token(opening rest: ArraySlice<UInt8>) -> Token? {
    switch Unicode.Scalar(rest[rest.startIndex]) {
    case "<": token(in: rest, closedBy: ">", meaning: meaning(inAngleBrackets:))
    case "{": token(in: rest, closedBy: "}", meaning: meaning(inBraces:))
    case "&": token(in: rest, closedBy: ";", meaning: meaning(ofEntity:))
    case "\\": escape(in: rest)
    default: nil
    }
  }

  private static func token(
    in rest: ArraySlice<UInt8>, closedBy closing: Unicode.Scalar,
    meaning: (_ inside: String) -> Token.Meaning?
  ) -> Token? {
    guard let end = rest.prefix(longestTag).firstIndex(of: UInt8(ascii: closing)) else {
      return nil
    }
    let inside = rest[..<end].dropFirst()
    guard let meaning = meaning(String(decoding: inside, as: UTF8.self)) else { return nil }
    return Token(meaning: meaning, byteCount: inside.count + 2)
  }

  /// The line break and the hard space of SubStation Alpha.
  private static func escape(in rest: ArraySlice<UInt8>) -> Token? {
    switch rest.dropFirst().first {
    case UInt8(ascii: "N"): Token(meaning: .character("\n"), byteCount: 2)
    case UInt8(ascii: "h"): Token(meaning: .character(" "), byteCount: 2)
    default: nil
    }
  }

  private static func meaning(inAngleBrackets inside: String) -> Token.Meaning? {
    isTag(inside) ? .tags([inside]) : nil
  }

  private static func meaning(inBraces inside: String) -> Token.Meaning? {
    if tagsInBraces.contains(inside) { return .tags([inside]) }
    guard inside.hasPrefix("\\") else { return nil }
    return .tags(inside.split(separator: "\\").compactMap { overrideCodes[$0] })
  }

  private static func meaning(ofEntity inside: String) -> Token.Meaning? {
    HTMLEntities.scalar(for: inside).map(Token.Meaning.character)
  }

  /// "a < b > c", "<3" and "<SAVE20>" are text.
  private static func isTag(_ inside: String) -> Bool {
    guard let first = inside.first, first.isASCII, !inside.contains("<") else { return false }
    let name = inside.prefix { $0.isLetter || $0.isNumber }
    if name.contains(where: \.isUppercase) { return tagsInCapitals.contains(name.lowercased()) }
    let isTimestamp = first.isNumber && inside.contains(":") && !inside.contains(" ")
    return first.isLetter || first == "/" || isTimestamp
  }
}
