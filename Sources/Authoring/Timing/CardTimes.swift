import Motion
import Support

/// How cards share a clip.
struct CardTimes {
  private let cards: [(length: Double, isGiven: Bool, place: Place?)]

  init(_ cards: [(settings: Settings, times: LayerTimes)]) throws {
    self.cards = try cards.map { settings, times in
      let given = try settings.value(.duration, Parse.time)?.value
      return (
        try given ?? times.naturalLength(forReading: true) ?? Defaults.stillDuration, given != nil,
        settings[.duration]?.place
      )
    }
  }

  var naturalLength: Double? { cards.isEmpty ? nil : cards.reduce(0) { $0 + $1.length } }

  /// Cards without a duration of their own take up the difference. If they cannot, all change in proportion.
  func frames(in frameCount: Int, rate: Fraction) throws -> [Range<Int>] {
    let (length, natural) = (rate.time(ofFrame: frameCount), naturalLength ?? 0)
    let fixed = cards.filter(\.isGiven).reduce(0) { $0 + $1.length }
    let keepsGiven = fixed < length && fixed < natural
    var (passed, start) = (0.0, 0)
    return try cards.enumerated().map { index, card in
      passed +=
        card.length
        * (keepsGiven
          ? (card.isGiven ? 1 : (length - fixed) / (natural - fixed)) : length / max(natural, 1e-9))
      let end = min(Fraction(approximating: passed).roundedProduct(with: rate), frameCount)
      guard end > start else {
        throw Problem(
          "card \(index + 1) is shorter than one frame", fix: "Use a longer duration.",
          at: card.place)
      }
      defer { start = end }
      return start..<end
    }
  }
}
