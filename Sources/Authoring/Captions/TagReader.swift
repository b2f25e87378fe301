import Support

/// Takes the tags and entities out of a cue's lines. It keeps bold, italic and word times, and drops the rest.
struct TagReader {
  /// HTML's names for U+00A0 to U+00FF.
  private static let latin1 = """
    nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 acute micro para \
    middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave \
    Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc \
    Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc \
    iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml
    """.split(separator: " ")
  private static let entities: [Substring: UInt32] = Dictionary(
    uniqueKeysWithValues: zip(latin1, 0xA0...)
  ).merging([
    "amp": 38, "lt": 60, "gt": 62, "quot": 34, "apos": 39, "OElig": 0x152, "oelig": 0x153,
    "Scaron": 0x160,
    "scaron": 0x161, "ensp": 0x2002, "emsp": 0x2003,
    "thinsp": 0x2009, "zwnj": 0x200C, "zwj": 0x200D, "lrm": 0x200E, "rlm": 0x200F, "ndash": 0x2013,
    "mdash": 0x2014,
    "lsquo": 0x2018, "rsquo": 0x2019,
    "sbquo": 0x201A, "ldquo": 0x201C, "rdquo": 0x201D, "bdquo": 0x201E, "bull": 0x2022,
    "hellip": 0x2026,
    "prime": 0x2032, "lsaquo": 0x2039, "rsaquo": 0x203A,
    "euro": 0x20AC, "trade": 0x2122, "larr": 0x2190, "rarr": 0x2192, "minus": 0x2212,
    "hearts": 0x2665, "sung": 0x266A,
  ]) { first, _ in first }
  private static let tagsInCapitals: Set = [
    "b", "i", "u", "s", "p", "c", "v", "br", "em", "font", "span", "strong", "sub", "sup",
  ]
  /// A tag is not looked for further than this, which keeps a line of brackets from taking quadratic time.
  private static let longestTag = 400

  private var emphasis: Cue.Emphasis = []
  /// Inside ruby's small print, which has no place on a page.
  private var isHidden = false

  mutating func read(_ line: String, at place: Place, into cue: inout Cue) throws {
    let bytes = Array(line.utf8)
    var (offset, pending): (Int, [UInt8]) = (0, [])
    func enclosed(until closing: Unicode.Scalar) -> String? {
      bytes[offset...].prefix(Self.longestTag).firstIndex(of: UInt8(ascii: closing)).map {
        String(decoding: bytes[offset + 1..<$0], as: UTF8.self)
      }
    }
    func flush() {
      if !isHidden { cue.append(String(decoding: pending, as: UTF8.self), emphasis) }
      pending = []
    }
    while offset < bytes.count {
      let character = Unicode.Scalar(bytes[offset])
      if character == "<", let tag = enclosed(until: ">"), Self.isTag(tag) {
        flush()
        try apply(tag, at: place.advanced(by: offset + 1), to: &cue)
        offset += tag.utf8.count + 2
      } else if character == "{", let tag = enclosed(until: "}"),
        tag.hasPrefix("\\") || ["i", "b", "u", "/i", "/b", "/u"].contains(tag)
      {
        flush()
        for code in tag.split(separator: "\\") {
          try apply(
            ["i1": "i", "i0": "/i", "b1": "b", "b0": "/b"][code]
              ?? (tag.hasPrefix("\\") ? "" : tag), at: place,
            to: &cue)
        }
        offset += tag.utf8.count + 2
      } else if character == "&", let name = enclosed(until: ";"),
        let scalar = Self.entity(name[...])
      {
        pending += String(scalar).utf8
        offset += name.utf8.count + 2
      } else if character == "\\", let next = bytes[(offset + 1)...].first,
        next == UInt8(ascii: "N") || next == UInt8(ascii: "h")
      {
        pending.append(next == UInt8(ascii: "N") ? 10 : 32)
        offset += 2
      } else {
        pending.append(bytes[offset])
        offset += 1
      }
    }
    flush()
  }

  /// "a < b > c", "<3" and "<SAVE20>" are text.
  private static func isTag(_ inside: String) -> Bool {
    guard let first = inside.first, first.isASCII, !inside.contains("<") else { return false }
    let name = inside.prefix { $0.isLetter || $0.isNumber }
    if name.contains(where: \.isUppercase) { return tagsInCapitals.contains(name.lowercased()) }
    return first.isLetter || first == "/"
      || (first.isNumber && inside.contains(":") && !inside.contains(" "))
  }

  private static func entity(_ name: Substring) -> Unicode.Scalar? {
    guard name.hasPrefix("#") else { return entities[name].flatMap(Unicode.Scalar.init) }
    let isHexadecimal = name.lowercased().hasPrefix("#x")
    return UInt32(name.dropFirst(isHexadecimal ? 2 : 1), radix: isHexadecimal ? 16 : 10).flatMap(
      Unicode.Scalar.init)
  }

  private mutating func apply(_ tag: String, at place: Place, to cue: inout Cue) throws {
    if tag.first?.isNumber == true {
      return cue.marks.append(
        .init(
          units: cue.units.count..<cue.units.count, start: try Transcript.timestamp(tag, at: place))
      )
    }
    let (isClosing, name) = (
      tag.hasPrefix("/"), tag.drop { $0 == "/" }.prefix(while: \.isLetter).lowercased()
    )
    let style: Cue.Emphasis =
      ["b": .bold, "strong": .bold, "i": .italic, "em": .italic][name] ?? []
    emphasis = isClosing ? emphasis.subtracting(style) : emphasis.union(style)
    if name == "br" { cue.append("\n") }
    if name == "rt" || name == "rp" || name == "ruby" { isHidden = !isClosing && name != "ruby" }
  }
}
