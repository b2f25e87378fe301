import Formats
import Support
import Testing

@Suite struct EncodingTests {
  static let text = "Café “50%” 😀\n€5 and some more ASCII"

  func decode(
    _ bytes: [UInt8], as encoding: TextEncoding? = nil, warnings: Warnings = Warnings()
  ) throws -> String {
    try TextFile.decode(bytes, name: "f", encoding: encoding, warnings: warnings)
  }

  /// `text` as iconv encodes it.
  func encoded(_ text: String, as encoding: String) throws -> [UInt8] {
    let workspace = try Workspace()
    try workspace.write("text", text)
    return try workspace.bytes("iconv -f UTF-8 -t \(encoding) text")
  }

  @Test(arguments: ["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"])
  func aByteOrderMarkNamesTheEncoding(encoding: String) throws {
    let bytes = try encoded("\u{FEFF}" + Self.text.replacing("\n", with: "\r\n"), as: encoding)
    let warnings = Warnings()
    #expect(try decode(bytes, warnings: warnings) == Self.text)
    #expect(warnings.all.isEmpty)
  }

  @Test(arguments: ["UTF-16LE", "UTF-16BE"])
  func utf16IsKnownByItsZeros(encoding: String) throws {
    let text = "Café “50%”\n€5"
    #expect(try decode(encoded(text, as: encoding)) == text)
  }

  @Test(arguments: ["UTF-32LE", "UTF-32BE"])
  func utf32WithoutAMarkMustBeNamed(encoding: String) throws {
    let bytes = try encoded("plain", as: encoding)
    #expect(problem { try decode(bytes) }.contains("is not a text file"))
    #expect(try decode(bytes, as: TextEncoding(name: encoding)) == "plain")
  }

  /// The index of the WHATWG Encoding Standard, which gives the five unassigned bytes their own
  /// numbers.
  @Test func everyByteOfWindows1252IsRead() throws {
    let from80To9F = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ"
    let expected = from80To9F.unicodeScalars.map(\.value) + Array(0xA0...0xFF)
    let warnings = Warnings()
    let text = try decode(Array(0x80...0xFF), warnings: warnings)
    #expect(text.unicodeScalars.map(\.value) == expected)
    #expect(warnings.all.map(\.cause) == ["'f' is not UTF-8, so it is read as Windows-1252"])
  }

  @Test func aNamedEncodingWinsWithoutAWarning() throws {
    let warnings = Warnings()
    let encoding = TextEncoding(name: "Windows-1252")
    #expect(try decode([0xC3, 0xA9], as: encoding, warnings: warnings) == "Ã©")
    #expect(warnings.all.isEmpty)
  }

  @Test(
    arguments: [
      ([0xC3, 0xA9, 0xC3], "UTF-8"),
      ([0xFF, 0xFE, 0x41, 0x00, 0x42], "UTF-16"),
      ([0xFE, 0xFF, 0xD8, 0x3D, 0x00, 0x41], "UTF-16"),
      ([0xFF, 0xFE, 0x00, 0x00, 0x00, 0x00, 0x11, 0x00], "UTF-32"),
    ] as [([UInt8], String)])
  func damagedUnicodeIsRefused(bytes: [UInt8], encoding: String) {
    #expect(problem { try decode(bytes) } == "'f' is not valid \(encoding) text. Save it as UTF-8.")
  }

  @Test(arguments: ["klingon", ""]) func anUnknownNameIsPlaced(name: String) {
    let encoding = TextEncoding(name: name, place: .named("here"))
    #expect(problem { try decode([65], as: encoding) }.hasPrefix("here: unknown encoding"))
  }

  @Test func edgesOfText() throws {
    #expect(try decode([]) == "")
    #expect(try decode([0xFF, 0xFE]) == "")
    #expect(try decode(Array("a\r\r\n\nb\r".utf8)) == "a\n\n\nb\n")
    #expect(try decode(Array("\u{FFFD}".utf8)) == "\u{FFFD}")
  }
}
