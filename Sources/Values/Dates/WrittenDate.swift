import Typesetting

/// A day and perhaps a time, as a calendar and a clock on the wall show them. It has no time zone.
package struct WrittenDate: Equatable, Sendable {
  /// From the start of 1970.
  package let milliseconds: Double
  package let hasTime: Bool

  /// Without a language, it is English.
  package func text(in style: DateStyle, language: Language?) -> String {
    let locale = language?.locale ?? "en"
    let formatter: DateFormatter =
      switch style {
      case .standard(let length): .shared(.standard(length), locale: locale)
      case .skeleton(let skeleton): .shared(.skeleton(skeleton), locale: locale)
      case .iso: .shared(.pattern("yyyy-MM-dd"), locale: "en")
      }
    return formatter.text(of: milliseconds)
  }

  /// All that it says, as ISO 8601 writes it.
  package var plainText: String {
    guard hasTime else { return text(in: .iso, language: nil) }
    let formatter = DateFormatter.shared(.pattern("yyyy-MM-dd'T'HH:mm:ss"), locale: "en")
    return formatter.text(of: milliseconds)
  }
}
