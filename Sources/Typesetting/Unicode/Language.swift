internal import CICU
import Support

/// A language, from a BCP 47 tag.
package struct Language: Hashable, Sendable {
  package let tag: String
  /// ICU's name for it, with the likely script and region filled in, such as `zh_Hant_TW`.
  package let locale: String

  /// Also takes `pt_BR`, as spreadsheets and POSIX write it.
  package init(parsing text: String) throws {
    tag = text.trimmed.replacing("_", with: "-")
    guard let locale = Self.locale(for: tag), tfx_is_known_language(locale) else {
      throw Problem(
        "\(text.quoted) is not a language tag",
        fix: "Use a BCP 47 tag, such as en, ja, pt-BR or zh-Hant.")
    }
    self.locale = locale
  }

  /// By a tag, or by an English name such as "japanese".
  package static func named(_ text: String) -> Language? {
    let name = Array(text.trimmed.utf16.prefix(100))
    let code = name.count > 3 ? tfx_language_named(name, Int32(name.count)) : nil
    return try? Language(parsing: code.map { String(cString: $0) } ?? text)
  }

  private static func locale(for tag: String) -> String? {
    guard !tag.isEmpty else { return nil }
    let capacity = 255
    var buffer = [CChar](repeating: 0, count: capacity + 1)
    let tagLength = Int32(clamping: tag.utf8.count)
    guard tfx_locale_for_tag(tag, tagLength, &buffer, Int32(capacity)) else { return nil }
    return String(utf8: buffer.prefix { $0 != 0 })
  }

  /// The language, script and region.
  package var subtags: [Substring] {
    let withoutKeywords = locale.prefix { $0 != "@" }
    return withoutKeywords.split(separator: "_")
  }

  /// The direction of the language's script.
  package var direction: Direction { tfx_is_right_to_left(locale) ? .rtl : .ltr }
}
