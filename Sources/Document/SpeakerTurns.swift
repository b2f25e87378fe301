/// What a text says while each voice of the captions is heard.
package struct SpeakerTurns: Sendable {
  /// A voice takes over.
  package struct Turn: Sendable {
    /// In seconds of the clip.
    package let start: Double
    /// Its position among the texts.
    package let text: Int

    package init(start: Double, text: Int) {
      self.start = start
      self.text = text
    }
  }

  package let texts: [RichText]
  private let turns: [Turn]

  /// There is at least one turn, and they are in order.
  package init(texts: [RichText], turns: [Turn]) {
    self.texts = texts
    self.turns = turns
  }

  /// The layer is measured for this one.
  package var longest: RichText { texts.max { $0.string.count < $1.string.count } ?? texts[0] }

  /// The first speaker is named from the start, and each until the next one speaks.
  package func text(at time: Double) -> Int {
    turns[max(turns.partitionPoint { $0.start > time + 1e-6 } - 1, 0)].text
  }
}
