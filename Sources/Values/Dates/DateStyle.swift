import Support

/// A way to show a date.
package enum DateStyle: Equatable, Sendable {
  /// The forms that every language has.
  package enum Length: String, CaseIterable, Sendable {
    case short, medium, long, full
  }

  case standard(Length)
  /// ICU's letters for the fields that are wanted, such as `MMMMd`.
  case skeleton(String)
  /// 2026-12-24, in any language.
  case iso

  /// `Y` and `D` are left out: they look like the year and the day, and are the year of the week
  /// and the day of the year.
  private static let dayFields = "GyQqMLwdEc"
  private static let timeFields = "abBhHkKjJms"
  private static let mostLetters = 30

  /// Empty text is `medium`.
  package init(parsing text: String) throws {
    let name = text.isEmpty ? Length.medium.rawValue : text.lowercased()
    if let length = Length(rawValue: name) {
      self = .standard(length)
    } else if name == "iso" {
      self = .iso
    } else {
      try Self.check(skeleton: text)
      self = .skeleton(text)
    }
  }

  package var showsTime: Bool {
    guard case .skeleton(let skeleton) = self else { return false }
    return skeleton.contains(where: Self.timeFields.contains)
  }

  private static func check(skeleton: String) throws {
    guard skeleton.utf8.count <= mostLetters else {
      throw Limits.exceeded("the date's format is too long", limit: "\(mostLetters) letters")
    }
    let fields = skeleton.chunked(by: ==).map { $0[0] }
    let areKnown = fields.allSatisfy { dayFields.contains($0) || timeFields.contains($0) }
    guard !areKnown || fields.uniqued() != fields else { return }
    throw Problem.unknown(
      "date format", skeleton, among: Length.names + ["iso"],
      otherwise: """
        Use short, medium, long, full, iso, or a skeleton such as yMMMd or EEEEjm: letters among \
        \(dayFields + timeFields), with nothing between them.
        """)
  }
}
