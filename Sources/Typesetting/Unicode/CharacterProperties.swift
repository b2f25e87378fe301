internal import CICU

// What the Unicode Character Database says of a character, by ICU.
extension Unicode.Scalar {
  private func value(of property: Int32) -> Int32 { tfx_char_property(Int32(value), property) }

  private func has(_ property: Int32) -> Bool { value(of: property) != 0 }

  // MARK: Script and direction

  package var script: Script { Script(value(of: tfx_UCHAR_SCRIPT)) }

  /// Whether Script_Extensions lists `script`, as it lists Arabic and Syriac for the Arabic comma.
  private func isUsed(in script: Script) -> Bool { tfx_has_script(Int32(value), script.code) }

  /// The bracket that closes this one, if it opens a pair.
  var closingBracket: Unicode.Scalar? {
    guard value(of: tfx_UCHAR_BIDI_PAIRED_BRACKET_TYPE) == tfx_U_BPT_OPEN else { return nil }
    return Unicode.Scalar(UInt32(tfx_paired_bracket(Int32(value))))
  }

  /// Whether the character sets a paragraph's direction.
  var isStrong: Bool {
    switch value(of: tfx_UCHAR_BIDI_CLASS) {
    case tfx_U_LEFT_TO_RIGHT, tfx_U_RIGHT_TO_LEFT, tfx_U_RIGHT_TO_LEFT_ARABIC: true
    default: false
    }
  }

  /// A mark, an embedding, an override or an isolate, or the end of one.
  var isBidiControl: Bool { has(tfx_UCHAR_BIDI_CONTROL) }

  // MARK: Words and numbers

  /// A letter, a mark or a digit.
  var isPartOfWords: Bool {
    switch properties.generalCategory {
    case .uppercaseLetter, .lowercaseLetter, .titlecaseLetter, .modifierLetter, .otherLetter: true
    case .nonspacingMark, .spacingMark, .decimalNumber: true
    default: false
    }
  }

  /// A digit, or a fraction such as ½.
  var isFigure: Bool {
    properties.generalCategory == .decimalNumber
      || value(of: tfx_UCHAR_DECOMPOSITION_TYPE) == tfx_U_DT_FRACTION
  }

  var isCurrencySign: Bool { properties.generalCategory == .currencySymbol }

  /// Such as €, % and °.
  var isUnitSign: Bool { isCurrencySign || lineBreakClass == tfx_U_LB_POSTFIX_NUMERIC }

  // MARK: Appearance

  /// A wide form, which only East Asian fonts have.
  var isFullWidth: Bool { value(of: tfx_UCHAR_EAST_ASIAN_WIDTH) == tfx_U_EA_FULLWIDTH }
  /// A character of Chinese or Japanese, or their punctuation. Korean has spaces.
  var isUnspacedEastAsian: Bool {
    let isWide = isFullWidth || value(of: tfx_UCHAR_EAST_ASIAN_WIDTH) == tfx_U_EA_WIDE
    return script.isKana || (isWide && script != .hangul && !isEmojiByDefault)
  }
  var isIgnorable: Bool { has(tfx_UCHAR_DEFAULT_IGNORABLE_CODE_POINT) }
  var isPictograph: Bool { has(tfx_UCHAR_EXTENDED_PICTOGRAPHIC) }
  var isEmojiByDefault: Bool { has(tfx_UCHAR_EMOJI_PRESENTATION) }

  // MARK: Line breaking (UAX 14)

  private var lineBreakClass: Int32 { value(of: tfx_UCHAR_LINE_BREAK) }

  /// Whether a line must end here, as at LF, CR or NEL.
  var isMandatoryBreak: Bool {
    switch lineBreakClass {
    case tfx_U_LB_MANDATORY_BREAK, tfx_U_LB_CARRIAGE_RETURN, tfx_U_LB_LINE_FEED, tfx_U_LB_NEXT_LINE:
      true
    default: false
    }
  }

  /// Holds its neighbours on one line, as the no-break spaces do.
  var isGlue: Bool { lineBreakClass == tfx_U_LB_GLUE }

  /// A hyphen or a slash: a line may end after it, though its word goes on.
  var linksWordParts: Bool {
    // The true hyphen and the soft one share their class with dashes and spaces.
    if self == .hyphen || value == CodeUnit.softHyphen { return true }
    return lineBreakClass == tfx_U_LB_HYPHEN || lineBreakClass == tfx_U_LB_BREAK_SYMBOLS
  }

  // MARK: Joining

  /// Stacks the next consonant under this syllable, as the Khmer coeng does.
  var isStacker: Bool {
    value(of: tfx_UCHAR_INDIC_SYLLABIC_CATEGORY) == tfx_U_INSC_INVISIBLE_STACKER
  }

  var isTransparentToJoining: Bool { joiningType == tfx_U_JT_TRANSPARENT }

  /// Whether this character and `next` are written in one stroke or hang from one line.
  func isJoined(to next: Unicode.Scalar) -> Bool {
    let script = next.script
    if script.hasHeadline {
      return next.properties.isAlphabetic && isUsed(in: script) && !isDigitOrStop
    }
    return joinsFollowing && next.joinsPreceding
  }

  private var joiningType: Int32 { value(of: tfx_UCHAR_JOINING_TYPE) }

  private var joinsFollowing: Bool {
    switch joiningType {
    case tfx_U_JT_DUAL_JOINING, tfx_U_JT_LEFT_JOINING, tfx_U_JT_JOIN_CAUSING: true
    default: false
    }
  }

  private var joinsPreceding: Bool {
    switch joiningType {
    case tfx_U_JT_DUAL_JOINING, tfx_U_JT_RIGHT_JOINING, tfx_U_JT_JOIN_CAUSING: true
    default: false
    }
  }

  private var isDigitOrStop: Bool {
    let category = properties.generalCategory
    return category == .decimalNumber || category == .otherPunctuation
  }
}
