import Support

/// What a request's path and query ask for, such as `/card.png?title=Hello`.
package struct Address: Sendable {
  package static let mostBytes = 8192
  private static let mostValues = 100

  /// The scene's.
  package let name: String
  package let ending: String
  package private(set) var values: [String: String] = [:]

  /// `target` is as it was sent, without its signature.
  package init(_ target: String) throws {
    let bytes = Array(target.utf8)
    guard bytes.count <= Self.mostBytes else {
      throw Limits.exceeded("the address is too long", limit: "\(Self.mostBytes.grouped) bytes")
    }
    let path = bytes.prefix { $0 != UInt8(ascii: "?") }
    let file = try Self.decoded(path.dropFirst(), plusIsSpace: false)
    ending = file.fileExtension
    name = String(file.dropLast(ending.isEmpty ? 0 : ending.count + 1))
    let pairs = bytes.dropFirst(path.count + 1).split(separator: UInt8(ascii: "&"))
    guard pairs.count <= Self.mostValues else {
      throw Limits.exceeded("the query has \(pairs.count) values", limit: "\(Self.mostValues)")
    }
    for pair in pairs {
      let written = pair.prefix { $0 != UInt8(ascii: "=") }
      let key = try Self.decoded(written, plusIsSpace: true)
      let value = try Self.decoded(pair.dropFirst(written.count + 1), plusIsSpace: true)
      guard values.updateValue(value, forKey: key) == nil else {
        throw Problem("\(key.quoted) is given twice", fix: "Join a list's items with |.")
      }
    }
  }

  private static func decoded(_ bytes: ArraySlice<UInt8>, plusIsSpace: Bool) throws -> String {
    var decoded: [UInt8] = []
    var rest = bytes
    while let byte = rest.popFirst() {
      guard byte == UInt8(ascii: "%") else {
        decoded.append(plusIsSpace && byte == UInt8(ascii: "+") ? UInt8(ascii: " ") : byte)
        continue
      }
      let digits = String(decoding: rest.prefix(2), as: UTF8.self)
      guard digits.count(where: \.isHexDigit) == 2, let value = UInt8(digits, radix: 16) else {
        throw Problem("a % in the address has no two hex digits after it", fix: "Write % as %25.")
      }
      decoded.append(value)
      rest = rest.dropFirst(2)
    }
    guard let text = String(validating: decoded, as: UTF8.self), !decoded.contains(0) else {
      throw Problem(
        "the address is not text in UTF-8", fix: "Encode it as encodeURIComponent does.")
    }
    return text
  }
}
