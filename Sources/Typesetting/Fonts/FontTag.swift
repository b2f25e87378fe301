import Support

/// The name of an OpenType feature, axis or table.
///
/// A font holds it as four bytes, and pads a shorter name with spaces. It is read and printed
/// without them.
package struct FontTag: Hashable, Comparable, Sendable {
  private static let length = 4
  private static let padding = UInt8(ascii: " ")

  /// The four bytes, the first one highest.
  let value: UInt32

  init(value: UInt32) {
    self.value = value
  }

  package init(parsing text: String) throws {
    let isAlphanumeric = text.allSatisfy(\.isASCIIAlphanumeric)
    guard isAlphanumeric, (1...Self.length).contains(text.utf8.count) else {
      throw Problem(
        "\(text.quoted) is not an OpenType tag",
        fix: "A tag has up to four letters or digits, such as wght or tnum.")
    }
    self.init(stringLiteral: text)
  }

  /// Whether the name has fewer than four characters.
  var isPadded: Bool { UInt8(truncatingIfNeeded: value) == Self.padding }

  package static func < (left: FontTag, right: FontTag) -> Bool { left.value < right.value }
}

extension FontTag: ExpressibleByStringLiteral {
  package init(stringLiteral text: String) {
    var bytes = text.utf8.makeIterator()
    var value: UInt32 = 0
    for _ in 0..<Self.length {
      value = value << 8 | UInt32(bytes.next() ?? Self.padding)
    }
    self.init(value: value)
  }
}

extension FontTag: CustomStringConvertible {
  package var description: String {
    var bytes = withUnsafeBytes(of: value.bigEndian) { Array($0) }
    while bytes.last == Self.padding {
      bytes.removeLast()
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}

// The registered axes that make up a style.
extension FontTag {
  static let weight: FontTag = "wght"
  static let width: FontTag = "wdth"
  static let italic: FontTag = "ital"
  static let slant: FontTag = "slnt"
}
