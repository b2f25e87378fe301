/// The ways to keep text as text inside other languages.
extension String {
  /// As text or an attribute's value in XML and HTML, less what XML cannot hold.
  package var markupEscaped: String {
    let entities: [Unicode.Scalar: String] = [
      "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;",
    ]
    let allowed = unicodeScalars.filter { scalar in
      (scalar >= " " || scalar == "\n" || scalar == "\t")
        && !(0xFFFE...0xFFFF).contains(scalar.value)
    }
    return allowed.map { entities[$0] ?? String($0) }.joined()
  }

  /// As a string of JSON or JavaScript, which cannot end a script that it stands in.
  package var scriptLiteral: String {
    let escaped = utf16.map { unit in
      let isPlain = (0x20..<0x7F).contains(unit) && !#""\<>&"#.utf16.contains(unit)
      return isPlain
        ? String(decoding: [unit], as: UTF16.self) : "\\u" + unit.padded(to: 4, radix: 16)
    }
    return "\"\(escaped.joined())\""
  }

  /// A path as it can stand in an address.
  package var percentEncoded: String {
    let pieces = utf8.map { byte in
      let character = Character(Unicode.Scalar(byte))
      let isPlain = character.isASCIIAlphanumeric || "-._/".contains(character)
      return isPlain ? String(character) : "%" + byte.padded(to: 2, radix: 16)
    }
    return pieces.joined()
  }
}

extension Character {
  package var isASCIIAlphanumeric: Bool { isASCII && (isLetter || isNumber) }
}
