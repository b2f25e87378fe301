import Support

/// What variables say of the clip: `width`, `height`, `aspect` and `rtl`.
struct ClipVariables: Sendable {
  static let names = ["width", "height", "aspect", "rtl"]

  /// Nil if the side depends on the content.
  let width: Int?
  let height: Int?
  let isRightToLeft: Bool

  subscript(name: String) -> String? {
    switch name {
    case "width": width?.description
    case "height": height?.description
    case "aspect": aspect
    case "rtl": isRightToLeft.description
    default: nil
    }
  }

  /// With all its digits, so that it equals `16 / 9`.
  private var aspect: String? {
    guard let width, let height, height > 0 else { return nil }
    return width.isMultiple(of: height) ? "\(width / height)" : "\(Double(width) / Double(height))"
  }
}
