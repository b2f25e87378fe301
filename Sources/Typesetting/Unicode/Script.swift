internal import CICU

/// A writing system, by ICU's number for it.
package struct Script: Hashable, Sendable {
  let code: Int32

  init(_ code: Int32) { self.code = code }

  static let common = Script(tfx_USCRIPT_COMMON)
  static let latin = Script(tfx_USCRIPT_LATIN)
  static let arabic = Script(tfx_USCRIPT_ARABIC)
  static let han = Script(tfx_USCRIPT_HAN)
  static let hangul = Script(tfx_USCRIPT_HANGUL)

  /// The script that most letters of a text have. Those of East Asia count as one.
  package static func prevailing(in text: [UInt16]) -> Script? {
    let scripts = text.scalars(in: text.indices).map(\.script).filter(\.isSpecific)
    let counts = Dictionary(scripts.map { ($0.isEastAsian ? .han : $0, 1) }, uniquingKeysWith: +)
    return counts.max { ($0.value, $0.key.code) < ($1.value, $1.key.code) }?.key
  }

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
    case tfx_USCRIPT_COMMON, tfx_USCRIPT_INHERITED, tfx_USCRIPT_UNKNOWN: false
    default: true
    }
  }

  // Unicode has no property for any of the groups below.

  /// The letters of a word hang from one line.
  var hasHeadline: Bool {
    switch code {
    case tfx_USCRIPT_DEVANAGARI, tfx_USCRIPT_BENGALI, tfx_USCRIPT_GURMUKHI: true
    case tfx_USCRIPT_SYLOTI_NAGRI, tfx_USCRIPT_TIRHUTA, tfx_USCRIPT_MODI: true
    default: false
    }
  }

  /// Ligatures are ornament here. Elsewhere, fonts put forms that the spelling needs under the
  /// same features.
  var hasOptionalLigatures: Bool {
    switch code {
    case tfx_USCRIPT_COMMON, tfx_USCRIPT_LATIN, tfx_USCRIPT_GREEK, tfx_USCRIPT_CYRILLIC: true
    case tfx_USCRIPT_ARMENIAN, tfx_USCRIPT_GEORGIAN: true
    default: false
    }
  }

  var isKana: Bool { code == tfx_USCRIPT_HIRAGANA || code == tfx_USCRIPT_KATAKANA }

  /// One of the scripts that a Chinese, Japanese or Korean font is made for.
  var isEastAsian: Bool {
    self == .han || self == .hangul || isKana || code == tfx_USCRIPT_BOPOMOFO
  }
}
