import Support

/// The four letters that name an OpenType feature or axis.
package struct FontTag: Hashable, Comparable, Sendable, ExpressibleByStringLiteral,
  CustomStringConvertible
{
  let value: UInt32

  init(value: UInt32) { self.value = value }
  package init(stringLiteral text: String) { value = text.utf8.reduce(0) { $0 << 8 | UInt32($1) } }

  package init(parsing text: String) throws {
    guard text.utf8.count == 4, text.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) })
    else {
      throw Problem(
        "\(text.quoted) is not an OpenType tag",
        fix: "A tag has four letters or digits, such as wght or tnum.")
    }
    self.init(stringLiteral: text)
  }

  package var description: String {
    String(decoding: [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) }, as: UTF8.self)
  }

  package static func < (left: FontTag, right: FontTag) -> Bool { left.value < right.value }
}

/// The font that a style asks for.
package struct FontRequest: Hashable, Sendable {
  /// A family, a face's full name, or a file.
  package struct Name: Hashable, Sendable {
    package let text: String
    package let place: Place?

    package init(_ text: String, at place: Place? = nil) {
      self.text = text
      self.place = place
    }

    package var isPath: Bool {
      text.contains("/") || FontFile.extensions.contains(text.fileExtension)
    }
  }

  /// In order of preference. Empty for the default font.
  package var names: [Name] = []
  /// From 1 to 1000. Nil for the weight of the named face, or else regular.
  package var weight: Double?
  /// As a percentage of the normal width.
  package var width: Double?
  package var isItalic: Bool?
  package var axes: [FontTag: Double] = [:]
  /// Axes that an effect will move, so a variable face is needed although no value is fixed.
  package var animatedAxes: Set<FontTag> = []
  package var language: Language?

  package init() {}

  var neededAxes: [FontTag] { animatedAxes.union(axes.keys).sorted() }
}
