internal import CICU

/// A writing system, by ICU's number for it.
package struct Script: Hashable, Sendable {
  let code: Int32

  static let common = Script(code: USCRIPT_COMMON.rawValue)
  static let inherited = Script(code: USCRIPT_INHERITED.rawValue)
  static let han = Script(code: USCRIPT_HAN.rawValue)
  static let unknown = Script(code: USCRIPT_UNKNOWN.rawValue)

  /// Such as "Old Italic".
  package var name: String {
    tfx_script_name(code).map { String(cString: $0).replacing("_", with: " ") } ?? ""
  }
  /// The ISO 15924 code, such as "Arab".
  var tag: String { tfx_script_tag(code).map { String(cString: $0) } ?? "Zyyy" }

  /// False for punctuation, digits and marks, which take the script of their neighbours.
  var isSpecific: Bool { self != .common && self != .inherited && self != .unknown }

  /// The letters of a word hang from one line.
  var hasHeadline: Bool {
    [
      USCRIPT_DEVANAGARI, USCRIPT_BENGALI, USCRIPT_GURMUKHI, USCRIPT_SYLOTI_NAGRI, USCRIPT_TIRHUTA,
      USCRIPT_MODI,
    ]
    .contains { $0.rawValue == code }
  }

  /// Ligatures are ornament here. Elsewhere, fonts put forms that the spelling needs under the same features.
  var hasOptionalLigatures: Bool {
    [
      USCRIPT_COMMON, USCRIPT_LATIN, USCRIPT_GREEK, USCRIPT_CYRILLIC, USCRIPT_ARMENIAN,
      USCRIPT_GEORGIAN,
    ]
    .contains { $0.rawValue == code }
  }

  var isEastAsian: Bool {
    [USCRIPT_HAN, USCRIPT_HIRAGANA, USCRIPT_KATAKANA, USCRIPT_HANGUL, USCRIPT_BOPOMOFO].contains {
      $0.rawValue == code
    }
  }
}

extension Unicode.Scalar {
  private func value(of property: UProperty) -> UInt32 {
    UInt32(truncatingIfNeeded: tfx_char_property(UChar32(value), property))
  }

  package var script: Script { Script(code: Int32(value(of: UCHAR_SCRIPT))) }

  /// Whether Script_Extensions lists `script`, as it lists Arabic and Syriac for the Arabic comma.
  func isUsed(in script: Script) -> Bool { tfx_has_script(UChar32(value), script.code) }

  var isIgnorable: Bool { value >= 0xAD && value(of: UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 }
  var isPictograph: Bool { value >= 0xA9 && value(of: UCHAR_EXTENDED_PICTOGRAPHIC) != 0 }
  var isEmojiByDefault: Bool { value >= 0x2000 && value(of: UCHAR_EMOJI_PRESENTATION) != 0 }

  /// The bracket that closes this one, if it opens a pair.
  var closingBracket: UInt32? {
    value(of: UCHAR_BIDI_PAIRED_BRACKET_TYPE) == U_BPT_OPEN.rawValue
      ? UInt32(tfx_paired_bracket(UChar32(value))) : nil
  }

  /// Whether the character sets a paragraph's direction.
  var isStrong: Bool {
    [U_LEFT_TO_RIGHT, U_RIGHT_TO_LEFT, U_RIGHT_TO_LEFT_ARABIC].contains {
      $0.rawValue == value(of: UCHAR_BIDI_CLASS)
    }
  }

  /// Stacks the next consonant under this syllable, as the Khmer coeng does.
  var isStacker: Bool {
    value >= 0x1000 && value(of: UCHAR_INDIC_SYLLABIC_CATEGORY) == U_INSC_INVISIBLE_STACKER.rawValue
  }

  private var joiningType: UJoiningType { UJoiningType(rawValue: value(of: UCHAR_JOINING_TYPE)) }
  var isTransparentToJoining: Bool { joiningType == U_JT_TRANSPARENT }

  /// Whether this character and `next` are written in one stroke or hang from one line.
  func isJoined(to next: Unicode.Scalar) -> Bool {
    guard value >= 0x600, next.value >= 0x600 else { return false }
    if next.script.hasHeadline {
      return next.properties.isAlphabetic && isUsed(in: next.script) && !isDigitOrStop
    }
    return [U_JT_DUAL_JOINING, U_JT_LEFT_JOINING, U_JT_JOIN_CAUSING].contains(joiningType)
      && [U_JT_DUAL_JOINING, U_JT_RIGHT_JOINING, U_JT_JOIN_CAUSING].contains(next.joiningType)
  }

  private var isDigitOrStop: Bool {
    [.decimalNumber, .otherPunctuation].contains(properties.generalCategory)
  }
}

extension [UInt16] {
  /// The scalar that starts at `offset` of well-formed UTF-16.
  func scalar(at offset: Int) -> Unicode.Scalar {
    let isPair = UTF16.isLeadSurrogate(self[offset])
    let value =
      isPair
      ? 0x10000 + (UInt32(self[offset] & 0x3FF) << 10 | UInt32(self[offset + 1] & 0x3FF)) : nil
    return Unicode.Scalar(value ?? UInt32(self[offset])) ?? "\u{FFFD}"
  }

  func scalars(in range: Range<Int>) -> some BidirectionalCollection<Unicode.Scalar> {
    range.lazy.filter { !UTF16.isTrailSurrogate(self[$0]) }.map(scalar)
  }

  func string(in range: Range<Int>) -> String { String(decoding: self[range], as: UTF16.self) }
}
