import Support

extension JSON {
  /// Reads JSON5, which has comments, trailing commas, bare keys and single quotes. A repeated key is an error.
  package init(parsing source: SourceText, nanIsNull: Bool = false) throws {
    var reader = JSONReader(source: source, nanIsNull: nanIsNull)
    self = try reader.readValue(depth: 0)
    guard try reader.peek() == nil else { throw reader.unexpected("the end of the file") }
  }

  /// Hands `take` each of the values that follow one another, as in JSON Lines.
  static func forEach(in source: SourceText, _ take: (JSON) throws -> Void) throws {
    var reader = JSONReader(source: source)
    while try reader.peek() != nil { try take(reader.readValue(depth: 0)) }
  }
}

private struct JSONReader {
  let source: SourceText
  var nanIsNull = false
  var offset = 0

  var bytes: [UInt8] { source.bytes }
  var place: Place { .source(source, offset: offset) }

  /// The scalar at the offset. The source is valid UTF-8.
  var scalar: Unicode.Scalar? {
    guard offset < bytes.count else { return nil }
    if bytes[offset] < 0x80 { return Unicode.Scalar(bytes[offset]) }
    return String(decoding: bytes[offset...].prefix(4), as: UTF8.self).unicodeScalars.first
  }

  mutating func advance() { offset += scalar.map(UTF8.width) ?? 0 }

  mutating func take(while belongs: (Unicode.Scalar) -> Bool) -> String {
    let start = offset
    while let scalar, belongs(scalar) { advance() }
    return String(decoding: bytes[start..<offset], as: UTF8.self)
  }

  /// The next scalar after spaces and comments.
  mutating func peek() throws -> Unicode.Scalar? {
    while true {
      _ = take { $0.properties.isWhitespace || $0 == "\u{FEFF}" }
      if bytes[offset...].starts(with: "//".utf8) {
        _ = take { $0 != "\n" }
      } else if bytes[offset...].starts(with: "/*".utf8) {
        guard let end = bytes[(offset + 2)...].firstRange(of: "*/".utf8) else {
          throw Problem("this comment is never closed", fix: "End it with */.", at: place)
        }
        offset = end.upperBound
      } else {
        return scalar
      }
    }
  }

  mutating func take(_ wanted: Unicode.Scalar) throws -> Bool {
    guard try peek() == wanted else { return false }
    advance()
    return true
  }

  func unexpected(_ wanted: String) -> Problem {
    let fix =
      scalar.map("“”„‘’".unicodeScalars.contains) == true
      ? "Use straight quotes, not typographic ones." : nil
    return Problem(
      "expected \(wanted), but found \(scalar.map { String($0).quoted } ?? "the end of the file")",
      fix: fix, at: place)
  }

  mutating func readValue(depth: Int) throws -> JSON {
    let first = try peek()
    let start = place
    if first == "[" || first == "{" {
      try Limits.checkNesting(depth + 1, of: "the JSON", at: start)
    }
    switch first {
    case "[":
      var elements: [JSON] = []
      try readList(until: "]") { elements.append(try $0.readValue(depth: depth + 1)) }
      return JSON(value: .array(elements), place: start)
    case "{":
      var (members, keys): ([JSON.Member], Set<String>) = ([], [])
      try readList(until: "}") { reader in
        let (keyPlace, key) = (reader.place, try reader.readKey())
        guard keys.insert(key).inserted else {
          throw Problem("the key \(key.quoted) is given twice", fix: "Remove one.", at: keyPlace)
        }
        guard try reader.take(":") else { throw reader.unexpected("':'") }
        members.append(
          JSON.Member(key: key, place: keyPlace, value: try reader.readValue(depth: depth + 1)))
      }
      return JSON(value: .object(members), place: start)
    case "\"", "'": return JSON(value: .string(try readString()), place: start)
    default: return JSON(value: try readWord(), place: start)
    }
  }

  mutating func readList(until closing: Unicode.Scalar, _ readItem: (inout Self) throws -> Void)
    throws
  {
    advance()
    while try !take(closing) {
      try readItem(&self)
      guard try take(",") || peek() == closing else { throw unexpected("',' or '\(closing)'") }
    }
  }

  mutating func readKey() throws -> String {
    if scalar == "\"" || scalar == "'" { return try readString() }
    let key = take { $0.properties.isIDContinue || $0 == "$" }
    guard !key.isEmpty else { throw unexpected("a key") }
    return key
  }

  mutating func readWord() throws -> JSON.Content {
    let start = place
    let word = take {
      $0.isASCII && ($0.properties.isIDContinue || $0 == "+" || $0 == "-" || $0 == ".")
    }
    if word.isEmpty { throw unexpected("a value") }
    if word == "null" || (nanIsNull && ["NaN", "Infinity", "-Infinity"].contains(word)) {
      return .null
    }
    if word == "true" || word == "false" { return .boolean(word == "true") }
    let isHexadecimal = word.drop { $0 == "+" || $0 == "-" }.lowercased().hasPrefix("0x")
    guard let number = isHexadecimal ? Double(word) : Double(decimal: word), number.isFinite else {
      throw Problem(
        "\(word.quoted) is not a JSON value",
        fix: "If it is text, or has a unit, put it in quotes.", at: start)
    }
    return .number(number)
  }

  mutating func readString() throws -> String {
    let (quote, start) = (scalar, place)
    var units: [UInt16] = []
    advance()
    while true {
      units += take { $0 != quote && $0 != "\\" && $0 != "\n" }.utf16
      guard scalar == quote || scalar == "\\" else {
        throw Problem(
          "this string is not closed on its line",
          fix: #"Add the closing quote; write a line break as \n."#, at: start)
      }
      let isEnd = scalar == quote
      advance()
      if isEnd { break }
      units += try readEscape()
    }
    guard let text = String(validating: units, as: UTF16.self) else {
      throw Problem(
        #"this string has half of a \u surrogate pair"#, fix: "Write the character itself.",
        at: start)
    }
    return text
  }

  mutating func readEscape() throws -> [UInt16] {
    guard let escaped = scalar else { throw unexpected("an escape") }
    advance()
    if escaped == "u" || escaped == "x" {
      let count = escaped == "u" ? 4 : 2
      let digits = String(decoding: bytes[offset...].prefix(count), as: UTF8.self)
      guard digits.count == count, digits.allSatisfy(\.isHexDigit),
        let unit = UInt16(digits, radix: 16)
      else {
        throw unexpected("\(count) hexadecimal digits")
      }
      offset += count
      return [unit]
    }
    let special: [Unicode.Scalar: [UInt16]] = [
      "b": [8], "t": [9], "n": [10], "v": [11], "f": [12], "r": [13], "0": [0], "\n": [],
    ]
    return special[escaped] ?? Array(escaped.utf16)
  }
}
