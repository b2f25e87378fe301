/// An effect with the text that it applies to and its place in the clip.
package struct ScheduledEffect: Sendable {
  package var effect: Effect
  /// The styles whose text it applies to. Nil for all.
  package var styles: Set<Int>?
  /// The entrance plays backwards, and takes the text away.
  package var isExit = false
  package var start = 0.0
  /// The whole length in seconds, or a loop's period.
  package var length = 1.0
  /// When each word is active, for an effect that follows speech. `length` is then that of a change of state.
  package var speech: [ClosedRange<Double>] = []

  package init(_ effect: Effect, styles: Set<Int>? = nil) {
    (self.effect, self.styles) = (effect, styles)
  }

  /// The length that the preset gives the effect on this text. A stagger makes it depend on the number of units.
  package func naturalLength(in text: LookTable) -> Double {
    effect.kind == .loop
      ? effect.duration : Stage.stages(of: self, in: text, seed: 0).first?.naturalLength ?? 0
  }

  /// Whether any animator has more than one unit to stagger.
  package func hasSeveralUnits(in text: LookTable) -> Bool {
    Stage.stages(of: self, in: text, seed: 0).contains { $0.table.units.count > 1 }
  }

  /// The time from the first unit's start to the last one's.
  package func spread(in text: LookTable) -> Double {
    Stage.stages(of: self, in: text, seed: 0).map {
      $0.animator.delay + $0.step * $0.table.lastRank
    }.max() ?? 0
  }
}
