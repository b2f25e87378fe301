/// The sorts of thing that a check finds. Scripts go by these names, so they never change.
package enum FindingCode: String, CaseIterable, Sendable {
  case contrast
  case safeArea = "safe-area"
  case smallText = "small-text"
  case collision
  case readingTime = "reading-time"
  case flash
  case overflow
  case missingGlyph = "missing-glyph"
  case channel
  case syntax
  case invalid
  case advice

  /// Those of a clip that renders without fault and may still fail its readers.
  package static let waivable: [FindingCode] = [
    .contrast, .safeArea, .smallText, .collision, .readingTime, .flash,
  ]

  /// For the reference.
  package var meaning: String {
    switch self {
    case .contrast:
      """
      A fifth of a text's ink has a WCAG ratio under 3:1 with what is really behind it: \
      background, video, other layers, its own plate, stroke and shadow. It is measured at the \
      text's last moment of rest. The fix names the nearest lighter or darker colour that passes.
      """
    case .safeArea:
      """
      Letters at rest lie outside the safe area or the canvas, a picture or shape lies wholly \
      outside the canvas, or a group's clip leaves nothing of a text.
      """
    case .smallText: "Text is smaller than 8 px."
    case .collision:
      "Text at rest overlaps other text, is covered by a later layer, or lies partly on a picture."
    case .readingTime:
      """
      Text shows for less than 0.2 s plus a second for each 20 characters. Text that stays all \
      through a looping GIF is exempt.
      """
    case .flash: "The clip flashes more than three times in a second, by WCAG 2.3.1."
    case .overflow: "A layer does not fit in its room, or a text's ink leaves the canvas."
    case .missingGlyph: "No font has a character."
    case .channel: "The output would break a rule of its channel."
    case .syntax: "A JSON file cannot be parsed."
    case .invalid: "Any other error, such as a wrong value, an unknown key or a damaged file."
    case .advice: "Any other warning, such as a setting that does nothing."
    }
  }
}
