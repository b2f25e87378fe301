internal import CICU
import Support
import Synchronization

/// ICU's formatter for one form of date in one locale. It is slow to open, so each is kept.
final class DateFormatter: @unchecked Sendable {
  /// How a date is laid out.
  enum Form: Hashable {
    case standard(DateStyle.Length, time: DateStyle.Length? = nil)
    /// The fields that are wanted, which the locale puts in order.
    case skeleton(String)
    case pattern(String)
  }

  /// What tells formatters apart.
  private struct Key: Hashable {
    let form: Form
    let locale: String
  }

  private static let capacity = 512
  private static let opened = Memo<Key, DateFormatter>(capacity: 1024)

  /// Nil if ICU has refused the form.
  private let format: UnsafeMutableRawPointer?
  /// Only one thread may use the format at a time.
  private let lock = Mutex(())

  static func shared(_ form: Form, locale: String) -> DateFormatter {
    opened.value(for: Key(form: form, locale: locale)) { DateFormatter(form, locale: locale) }
  }

  static func pattern(ofSkeleton skeleton: String, locale: String) -> String {
    let units = Array(skeleton.utf16)
    return String(capacity: capacity) {
      tfx_pattern_of_skeleton(units, Int32(units.count), localeWithData(locale), $0, $1)
    }
  }

  private init(_ form: Form, locale: String) {
    let usable = localeWithData(locale)
    func open(_ pattern: String) -> UnsafeMutableRawPointer? {
      let units = Array(pattern.utf16)
      return tfx_date_format_open(
        tfx_UDAT_PATTERN, tfx_UDAT_PATTERN, units, Int32(units.count), usable)
    }
    switch form {
    case .standard(let date, let time):
      format = tfx_date_format_open(date.style, time?.style ?? tfx_UDAT_NONE, nil, 0, usable)
    case .skeleton(let skeleton):
      format = open(Self.pattern(ofSkeleton: skeleton, locale: locale))
    case .pattern(let pattern):
      format = open(pattern)
    }
  }

  deinit {
    if let format { tfx_date_format_close(format) }
  }

  /// Such as `dd.MM.yy`.
  var pattern: String {
    guard let format else { return "" }
    return lock.withLock { _ in
      String(capacity: Self.capacity) { tfx_date_pattern(format, $0, $1) }
    }
  }

  func text(of milliseconds: Double) -> String {
    guard let format else { return "" }
    return lock.withLock { _ in
      String(capacity: Self.capacity) { tfx_format_date(format, milliseconds, $0, $1) }
    }
  }

  /// Nil unless all of the text is a date of this form.
  func milliseconds(in text: String) -> Double? {
    guard let format else { return nil }
    let units = Array(text.utf16)
    return lock.withLock { _ in
      var milliseconds = 0.0
      return tfx_parse_date(format, units, Int32(units.count), &milliseconds) ? milliseconds : nil
    }
  }
}

extension DateStyle.Length {
  fileprivate var style: Int32 {
    switch self {
    case .short: tfx_UDAT_SHORT
    case .medium: tfx_UDAT_MEDIUM
    case .long: tfx_UDAT_LONG
    case .full: tfx_UDAT_FULL
    }
  }
}
