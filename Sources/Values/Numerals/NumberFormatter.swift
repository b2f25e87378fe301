internal import CICU
import Support

/// CLDR's classes of numbers. A language has a form of a noun for each of those that it uses.
package enum PluralCategory: String, CaseIterable, Sendable {
  case zero, one, two, few, many, other
}

/// ICU's formatter for a skeleton and a locale. It is slow to open, and threads may share it.
final class NumberFormatter: @unchecked Sendable {
  /// What tells formatters apart.
  private struct Key: Hashable {
    let skeleton: String
    let locale: String
    let knowsPlurals: Bool
  }

  /// Room for the largest `Double`, grouped, in digits that take two units each.
  private static let capacity = 1024
  private static let opened = Memo<Key, NumberFormatter>(capacity: 1024)

  private let format: tfx_number_format

  static func shared(_ skeleton: String, locale: String, knowsPlurals: Bool = false)
    -> NumberFormatter
  {
    let key = Key(skeleton: skeleton, locale: locale, knowsPlurals: knowsPlurals)
    return opened.value(for: key) { NumberFormatter(key) }
  }

  private init(_ key: Key) {
    let skeleton = Array(key.skeleton.utf16)
    format = key.locale.withCString { locale in
      tfx_number_format_open(
        skeleton, Int32(skeleton.count), localeWithData(key.locale), key.knowsPlurals ? locale : nil
      )
    }
  }

  deinit { tfx_number_format_close(format) }

  func text(of number: Double) -> String {
    String(capacity: Self.capacity) { tfx_format_number(format, nil, number, $0, $1) }
  }

  func text(of number: WrittenNumber) -> String {
    String(capacity: Self.capacity) { tfx_format_number(format, number.plainText, 0, $0, $1) }
  }

  func pluralCategory(of number: WrittenNumber) -> PluralCategory {
    let keyword = String(capacity: 16) { tfx_plural_category(format, number.plainText, $0, $1) }
    return PluralCategory(rawValue: keyword) ?? .other
  }
}
