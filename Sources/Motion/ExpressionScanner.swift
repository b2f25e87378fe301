import Support

/// Moves through the text of an expression.
package struct ExpressionScanner {
  private let bytes: [UInt8]
  private let origin: Place?
  package private(set) var offset = 0

  package init(_ text: String, at origin: Place?) {
    bytes = Array(text.utf8)
    self.origin = origin
  }

  package var place: Place? { origin?.advanced(by: offset) }

  /// Skips spaces and control characters, and returns what comes next.
  package mutating func peek() -> Character? {
    while offset < bytes.count, bytes[offset] <= UInt8(ascii: " ") { offset += 1 }
    guard offset < bytes.count else { return nil }
    return Character(Unicode.Scalar(bytes[offset]))
  }

  /// Whether an ASCII character comes next, and belongs.
  package mutating func isAt(_ belongs: (Character) -> Bool) -> Bool {
    guard let next = peek() else { return false }
    return next.isASCII && belongs(next)
  }

  /// Moves past `token` if it comes next.
  package mutating func take(_ token: String) -> Bool {
    guard peek() != nil, bytes[offset...].starts(with: token.utf8) else { return false }
    offset += token.utf8.count
    return true
  }

  /// Moves past a run of ASCII, without skipping spaces first.
  package mutating func take(while belongs: (Character) -> Bool) -> String {
    let run = bytes[offset...].prefix { byte in
      Unicode.ASCII.isASCII(byte) && belongs(Character(Unicode.Scalar(byte)))
    }
    offset += run.count
    return String(decoding: run, as: UTF8.self)
  }

  /// Moves past a run of any script, without skipping spaces first.
  package mutating func takeScalars(while belongs: (Unicode.Scalar) -> Bool) -> String {
    var run = String.UnicodeScalarView()
    var rest = bytes[offset...].makeIterator()
    var decoder = UTF8()
    while case .scalarValue(let scalar) = decoder.decode(&rest), belongs(scalar) {
      run.append(scalar)
      offset += UTF8.width(scalar)
    }
    return String(run)
  }

  /// Moves past the next `closing`, and returns all before it. Nil if there is none.
  package mutating func take(through closing: String) -> String? {
    guard let end = bytes[offset...].firstRange(of: closing.utf8) else { return nil }
    defer { offset = end.upperBound }
    return String(decoding: bytes[offset..<end.lowerBound], as: UTF8.self)
  }

  package mutating func expect(_ token: String) throws {
    guard take(token) else { throw unexpected(token.quoted) }
  }

  package func unexpected(_ wanted: String) -> Problem {
    let rest = String(decoding: bytes[offset...], as: UTF8.self)
    let found = rest.isEmpty ? "its end" : rest.prefix(12).quoted
    return Problem("the expression needs \(wanted) at \(found)", at: place)
  }
}
