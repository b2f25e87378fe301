internal import CICU

/// A writing system, by ICU's number for it.
package struct Script: Hashable, Sendable {
  private let number: UScriptCode.RawValue

  init(_ code: UScriptCode) {
    number = code.rawValue
  }

  static let common = Script(USCRIPT_COMMON)
  static let latin = Script(USCRIPT_LATIN)
  static let arabic = Script(USCRIPT_ARABIC)
  static let han = Script(USCRIPT_HAN)
  static let hangul = Script(USCRIPT_HANGUL)

  /// The script that most letters of a text have. Those of East Asia count as one.
  package static func prevailing(in text: [UInt16]) -> Script? {
    let scripts = text.scalars(in: text.indices).map(\.script).filter(\.isSpecific)
    let counts = Dictionary(scripts.map { ($0.isEastAsian ? .han : $0, 1) }, uniquingKeysWith: +)
    return counts.max { ($0.value, $0.key.number) < ($1.value, $1.key.number) }?.key
  }

  var code: UScriptCode { UScriptCode(rawValue: number) }

  /// Such as "Old Italic".
  package var name: String {
    guard let name = tfx_script_name(code) else { return "" }
    return String(cString: name).replacing("_", with: " ")
  }

  /// The ISO 15924 code, such as "Arab".
  var tag: String {
    guard let tag = tfx_script_tag(code) else { return "Zyyy" }
    return String(cString: tag)
  }

  /// False for punctuation, digits and marks, which take the script of their neighbours.
  var isSpecific: Bool {
    switch code {
    case USCRIPT_COMMON, USCRIPT_INHERITED, USCRIPT_UNKNOWN: false
    default: true
    }
  }

  // Unicode has no property for any of the groups below.

  /// The letters of a word hang from one line.
  var hasHeadline: Bool {
    switch code {
    case USCRIPT_DEVANAGARI, USCRIPT_BENGALI, USCRIPT_GURMUKHI: true
    case USCRIPT_SYLOTI_NAGRI, USCRIPT_TIRHUTA, USCRIPT_MODI: true
    default: false
    }
  }

  /// Ligatures are ornament here. Elsewhere, fonts put forms that the spelling needs under the
  /// same features.
  var hasOptionalLigatures: Bool {
    switch code {
    case USCRIPT_COMMON, USCRIPT_LATIN, USCRIPT_GREEK, USCRIPT_CYRILLIC: true
    case USCRIPT_ARMENIAN, USCRIPT_GEORGIAN: true
    default: false
    }
  }

  var isKana: Bool { code == USCRIPT_HIRAGANA || code == USCRIPT_KATAKANA }

  /// One of the scripts that a Chinese, Japanese or Korean font is made for.
  var isEastAsian: Bool { self == .han || self == .hangul || isKana || code == USCRIPT_BOPOMOFO }
}
