/// What decides how long a layer lasts, and so what must change if that is too short.
package enum LengthSetter: Hashable, Sendable {
  /// The clip's duration, whether it is given or not.
  case clip
  /// The video that the clip is drawn over.
  case video
  /// The duration that its card has.
  case card
  /// The `end` that it or its group has.
  case end

  /// What gives more time, to follow "Use". `duration` is how the clip's is spelt.
  package func moreTime(duration: String = "duration") -> String {
    switch self {
    case .clip: "a longer \(duration)"
    case .video: "a longer video"
    case .card: #"a longer "duration" for the card"#
    case .end: #"a later "end""#
    }
  }
}
