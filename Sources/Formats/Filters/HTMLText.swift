import Support

/// Takes the text out of a fragment of HTML, with the lines and spaces that a browser would show.
struct HTMLText {
  /// What is owed before the next character. Gaps run together, and the widest stands.
  private enum Gap: Comparable {
    case none, space, line
  }

  private static let blocks = words(
    """
    address article aside blockquote caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul
    """)
  private static let cells = words("td th")
  /// Elements whose content is not for the reader.
  private static let hidden = words("script style title template rt rp")
  /// No reference is longer, which keeps a text of ampersands from taking quadratic time.
  private static let longestReference = 32

  private var rest: ArraySlice<UInt8>
  private var text: [UInt8] = []
  private var gap = Gap.none
  private var isPreformatted = false
  private var isInCDATA = false
  /// False once a tag has been found to have no end, so that no other is looked for.
  private var mayHaveTags = true

  static func text(of html: String) -> String {
    var reader = HTMLText(rest: Array(html.utf8)[...])
    while !reader.rest.isEmpty { reader.readNext() }
    return String(decoding: reader.text, as: UTF8.self).trimmed
  }

  private init(rest: ArraySlice<UInt8>) { self.rest = rest }

  private static func words(_ list: String) -> Set<String> {
    Set(list.split(whereSeparator: \.isWhitespace).map(String.init))
  }

  private mutating func readNext() {
    let byte = rest[rest.startIndex]
    if byte == UInt8(ascii: "<"), readMarkup() { return }
    if byte == UInt8(ascii: "&"), let character = takeReference() { return put(character.utf8) }
    // That is how a shop's export writes a line break.
    if byte == UInt8(ascii: "\\"), take(#"\n"#) {
      gap = .line
      return
    }
    if isInCDATA, take("]]>") {
      isInCDATA = false
      return
    }
    rest.removeFirst()
    put(CollectionOfOne(byte))
  }

  private mutating func put(_ bytes: some Collection<UInt8>) {
    if bytes.first?.isBlank == true, !isPreformatted {
      gap = max(gap, .space)
      return
    }
    if gap != .none, let last = text.last, last != .lineFeed {
      text.append(gap == .line ? .lineFeed : .space)
    }
    gap = .none
    text += bytes
  }

  // MARK: Tags

  /// False if the bracket is text, as in "a < b" and "<3".
  private mutating func readMarkup() -> Bool {
    if take("<!--") {
      let end = rest.firstRange(of: "-->".utf8)?.upperBound
      rest = rest[(end ?? rest.endIndex)...]
      return true
    }
    // Feeds wrap their HTML in this.
    if take("<![CDATA[") {
      isInCDATA = true
      return true
    }

    let isClosing = rest.starts(with: "</".utf8)
    let inside = rest.dropFirst(isClosing ? 2 : 1)
    guard mayHaveTags, let first = inside.first, first.isLetter || "!?".utf8.contains(first) else {
      return false
    }
    guard let end = Self.end(ofTag: inside) else {
      mayHaveTags = false
      return false
    }
    let name = inside.prefix { !$0.isBlank && !"/>".utf8.contains($0) }
    let isEmptyElement = inside[..<end].last == UInt8(ascii: "/")
    rest = rest[(end + 1)...]
    apply(String(decoding: name, as: UTF8.self).lowercased(), opens: !isClosing && !isEmptyElement)
    return true
  }

  /// The index of the `>` that is in no attribute's value.
  private static func end(ofTag inside: ArraySlice<UInt8>) -> Int? {
    var quote: UInt8?
    var followsEquals = false
    for (index, byte) in zip(inside.indices, inside) where !byte.isBlank {
      if quote != nil {
        if byte == quote { quote = nil }
      } else if byte == UInt8(ascii: ">") {
        return index
      } else if followsEquals, "'\"".utf8.contains(byte) {
        quote = byte
      }
      followsEquals = byte == UInt8(ascii: "=")
    }
    return nil
  }

  private mutating func apply(_ name: String, opens: Bool) {
    if name == "br" {
      if gap == .line, text.last != .lineFeed { text.append(.lineFeed) }
      text.append(.lineFeed)
      gap = .none
    }
    if name == "pre" { isPreformatted = opens }
    if Self.blocks.contains(name) { gap = .line }
    if Self.cells.contains(name) { gap = max(gap, .space) }
    if opens, Self.hidden.contains(name) { skipContent(of: name) }
  }

  /// Ruby's small print may leave its end to that of the ruby.
  private mutating func skipContent(of name: String) {
    let closing = Array((name.hasPrefix("r") ? "</r" : "</\(name)").utf8)
    while !rest.isEmpty, !rest.starts(with: closing, by: { $0.lowercased == $1 }) {
      rest.removeFirst()
    }
  }

  private mutating func take(_ token: String) -> Bool {
    guard rest.starts(with: token.utf8) else { return false }
    rest.removeFirst(token.utf8.count)
    return true
  }

  // MARK: References

  /// Nil if the ampersand is text, as in "R&D".
  private mutating func takeReference() -> String? {
    guard let end = rest.prefix(Self.longestReference).firstIndex(of: UInt8(ascii: ";")) else {
      return nil
    }
    let reference = String(decoding: rest[..<end].dropFirst(), as: UTF8.self)
    guard let scalar = HTMLEntities.scalar(for: reference).map(Self.meant) else { return nil }
    let isControl = scalar.properties.generalCategory == .control && !scalar.properties.isWhitespace
    guard !isControl, !scalar.properties.isNoncharacterCodePoint else { return nil }
    rest = rest[(end + 1)...]
    return String(scalar)
  }

  /// HTML takes the numbers 128 to 159 for those of Windows-1252, so `&#146;` is an apostrophe.
  private static func meant(by scalar: Unicode.Scalar) -> Unicode.Scalar {
    guard (0x80...0x9F).contains(scalar.value) else { return scalar }
    return CellDebris.highWindowsSigns[Int(scalar.value) - 0x80]
  }
}

extension UInt8 {
  fileprivate var lowercased: UInt8 {
    (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(self) ? self + 0x20 : self
  }

  fileprivate var isLetter: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(lowercased) }
}
