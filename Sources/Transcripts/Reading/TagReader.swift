import Support
import Syntax
import Values

/// Takes the tags and entities out of a cue's lines. It keeps bold, italic, colours, ruby and
/// word times, and drops the rest.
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

  /// The tags of WebVTT and SRT, and those of HTML that editors leave in them. Any other is text.
  private static let tagNames: Set = [
    "b", "i", "u", "s", "c", "v", "lang", "ruby", "rt", "rp", "font", "br", "p", "em", "span",
    "strong", "sub", "sup", "div",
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

  private let isWebVTT: Bool
  /// Nil if colours are dropped.
  private let colors: CueColors?
  private var emphasis = Cue.Emphasis()
  /// For each open tag that may have a colour, the colour outside it.
  private var outerColors: [UInt32?] = []
  /// Inside the brackets that stand round a reading where ruby is unknown.
  private var isHidden = false
  /// Where the base of the next reading starts.
  private var baseStart = 0
  /// Nil outside a reading.
  private var reading: String?
  /// The text since the last tag.
  private var pending: [UInt8] = []

  init(isWebVTT: Bool, colors: CueColors?) {
    self.isWebVTT = isWebVTT
    self.colors = colors
  }

  /// Appends a line to `cue`. Tags that it leaves open hold for the next line.
  mutating func read(_ line: String, at place: Place, into cue: inout Cue) throws {
    let bytes = Array(line.utf8)
    var offset = 0
    while offset < bytes.count {
      let token = token(at: offset, in: bytes)
      switch token?.meaning {
      case nil:
        try refuseBrokenTime(opening: bytes[offset...], at: place.advanced(by: offset))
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

  private func refuseBrokenTime(opening rest: ArraySlice<UInt8>, at place: Place) throws {
    guard isWebVTT, rest.first == UInt8(ascii: "<") else { return }
    let time = rest.dropFirst().prefix(16).prefix { "0123456789:.".utf8.contains($0) }
    guard time.count >= "00:00.000".count, time.contains(UInt8(ascii: ":")) else { return }
    throw Problem("this word's time is not closed", fix: "Write it like <00:01:02.500>.", at: place)
  }

  private mutating func flush(into cue: inout Cue) {
    let text = isHidden ? "" : String(decoding: pending, as: UTF8.self)
    pending = []
    if reading == nil { cue.append(text, emphasis) } else { reading?.append(text) }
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
    case "b", "strong": emphasis.isBold = !isClosing
    case "i", "em": emphasis.isItalic = !isClosing
    case "c" where isClosing, "font" where isClosing: emphasis.color = outerColors.popLast() ?? nil
    case "c": open(color: colors?.color(ofClassesIn: tag))
    case "font": open(color: colors == nil ? nil : CueColors.color(ofFontTag: tag))
    case "br": cue.append("\n")
    case "v" where !isClosing: cue.add(voice: try Self.voice(in: tag, at: place))
    case "rp": isHidden = !isClosing
    case "rt" where !isClosing:
      isHidden = false
      reading = ""
    case "rt", "ruby":
      if let text = reading.take() {
        try locating(at: place) { cue.setReading(try Grammar.reading.read(text), from: baseStart) }
      }
      isHidden = false
      baseStart = cue.units.count
    default: break
    }
  }

  /// The name in a tag such as `<v.loud Tom &amp; Ann>`.
  private static func voice(in tag: String, at place: Place) throws -> String {
    var name = Cue(start: 0, end: 0, line: 0)
    var reader = TagReader(isWebVTT: true, colors: nil)
    try reader.read(String(tag.drop { $0 != " " }), at: place, into: &name)
    return name.text
  }

  private mutating func open(color: UInt32?) {
    outerColors.append(emphasis.color)
    emphasis.color = color ?? emphasis.color
  }

  // MARK: - Finding tokens

  private func token(at offset: Int, in line: [UInt8]) -> Token? {
    let rest = line[offset...]
    switch Unicode.Scalar(line[offset]) {
    case "<": return Self.token(in: rest, closedBy: ">", meaning: Self.meaning(inAngleBrackets:))
    case "&": return Self.token(in: rest, closedBy: ";", meaning: Self.meaning(ofEntity:))
    // Converters leave SRT's position codes in WebVTT.
    case "{" where !isWebVTT || rest.starts(with: #"{\an"#.utf8):
      return Self.token(in: rest, closedBy: "}", meaning: Self.meaning(inBraces:))
    case "\\" where !isWebVTT && !Self.isInPath(offset, of: line): return Self.escape(in: rest)
    default:
      let mark = SRTWriter.guardMark.utf8
      guard !isWebVTT, rest.starts(with: mark) else { return nil }
      let isGuard = offset == 0 || #"<{&\-"#.utf8.contains(line[offset - 1])
      return isGuard ? Token(meaning: .tags([]), byteCount: mark.count) : nil
    }
  }

  /// Whether a backslash belongs to a path of Windows, such as C:\Notes or \\host\home.
  private static func isInPath(_ offset: Int, of line: [UInt8]) -> Bool {
    let before = line[...offset].suffix(longestTag)
    let word = before.split(separator: UInt8(ascii: " ")).last ?? []
    let hasDrive = word.drop { !Unicode.Scalar($0).properties.isAlphabetic }.dropFirst()
      .starts(with: #":\"#.utf8)
    return hasDrive || word.starts(with: #"\\"#.utf8)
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
    HTMLReference.scalar(for: inside).map(Token.Meaning.character)
  }

  /// "a < b > c", "<3", "<enter>" and "<a@b.org>" are text.
  private static func isTag(_ inside: String) -> Bool {
    guard let first = inside.first, first.isASCII, !inside.contains("<") else { return false }
    if first.isNumber {
      return inside.contains(":") && inside.allSatisfy { !$0.isLetter && $0 != " " }
    }
    let opened = inside.dropFirst(first == "/" ? 1 : 0)
    let name = opened.prefix(while: \.isLetter).lowercased()
    guard tagNames.contains(name) else { return false }

    let rest = opened.dropFirst(name.count)
    let hasClasses = rest.first == "." && !rest.prefix { $0 != " " }.contains("@")
    let hasAnnotation = rest.first == " " && (name == "v" || name == "lang" || rest.contains("="))
    return rest.trimmed.isEmpty || rest.trimmed == "/" || hasClasses || hasAnnotation
  }
}
