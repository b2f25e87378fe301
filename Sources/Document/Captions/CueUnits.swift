internal import CICU

/// What a unit of a cue's UTF-16 text is.
extension UInt16 {
  package static var lineFeed: UInt16 { 0x0A }
  package static var space: UInt16 { 0x20 }

  /// The first halves of planes 2 and 3, which hold nothing but ideographs.
  private static let ideographicLeadSurrogates: ClosedRange<UInt16> = 0xD840...0xD8BF
  /// The forms from here on are Korean, which has spaces, or signs of currency.
  private static let firstHalfwidthHangul: UInt16 = 0xFFA0

  /// A space or a control character.
  package var isBlank: Bool { self <= .space }

  package var isHiragana: Bool { block == UBLOCK_HIRAGANA }

  /// Chinese and Japanese have no spaces at all. In Thai and its neighbours a space parts phrases.
  package var isIdeographic: Bool { self >= 0x3000 && isUnspaced }

  package var isDigit: Bool { (0x30...0x39).contains(self) }

  /// Whether it belongs to writing without spaces between words: Thai, Lao, Myanmar, Khmer, kana,
  /// ideographs and their punctuation.
  ///
  /// Blocks tell this better than scripts do, as they take in the punctuation and the length mark.
  package var isUnspaced: Bool {
    switch block {
    case UBLOCK_THAI, UBLOCK_LAO, UBLOCK_MYANMAR, UBLOCK_KHMER,
      UBLOCK_HIRAGANA, UBLOCK_KATAKANA, UBLOCK_CJK_SYMBOLS_AND_PUNCTUATION,
      UBLOCK_CJK_UNIFIED_IDEOGRAPHS, UBLOCK_CJK_UNIFIED_IDEOGRAPHS_EXTENSION_A,
      UBLOCK_CJK_COMPATIBILITY_IDEOGRAPHS:
      true
    case UBLOCK_HALFWIDTH_AND_FULLWIDTH_FORMS:
      self < Self.firstHalfwidthHangul
    default:
      Self.ideographicLeadSurrogates.contains(self)
    }
  }

  private var block: UBlockCode {
    UBlockCode(rawValue: tfx_char_property(UChar32(self), UCHAR_BLOCK))
  }
}
