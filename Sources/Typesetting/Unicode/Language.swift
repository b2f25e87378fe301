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
    var buffer = [CChar](repeating: 0, count: 256)
    let isTag =
      !tag.isEmpty && tfx_locale_for_tag(tag, Int32(clamping: tag.utf8.count), &buffer, 255)
    locale = String(
      decoding: buffer.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    guard isTag, tfx_is_known_language(locale) else {
      throw Problem(
        "\(text.quoted) is not a language tag",
        fix: "Use a BCP 47 tag, such as en, ja, pt-BR or zh-Hant.")
    }
  }

  /// The language, script and region.
  var subtags: [Substring] { locale.prefix { $0 != "@" }.split(separator: "_") }

  package var direction: Direction {
    subtags.contains { ["Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm", "Rohg"].contains($0) }
      ? .rtl : .ltr
  }
}
