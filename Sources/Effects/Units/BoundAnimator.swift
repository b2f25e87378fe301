import Document
import Support

/// One animator at work on one subject: its units, and when each of them moves.
final class BoundAnimator: Sendable {
  /// How the units follow one another, in the preset's own seconds, which the schedule stretches.
  struct Pace {
    /// From one unit to the next.
    let step: Double
    let unitDuration: Double
    /// When the last unit starts.
    let lastStart: Double

    fileprivate init(of animator: Animator, in effect: Effect, lastRank: Double) {
      var spare = effect.duration - animator.delay
      switch animator.stagger {
      case .each(let seconds):
        step = seconds
      case .total(let seconds) where lastRank > 0:
        step = seconds / lastRank
        spare -= seconds
      case .total:
        // A single unit has none to wait for, and takes the whole time.
        step = 0
      }
      unitDuration = animator.duration ?? (effect.kind == .loop ? effect.duration : max(spare, 0))
      lastStart = animator.delay + step * lastRank
    }
  }

  /// Times that differ by rounding alone count as equal, so that what ends on a frame has ended
  /// there.
  private static let instant = 1e-9
  /// The seconds in which a plate fades in with the first of its units.
  private static let plateFade = 0.3

  let schedule: ScheduledEffect
  let animator: Animator
  let table: UnitTable
  let pace: Pace
  /// The length of the whole effect, in the preset's own seconds.
  let naturalLength: Double
  /// Whether the animator sets more than `PropertyValues` holds.
  let needsExtras: Bool
  /// Whether the opacity that it sets is that of the subject and all its decorations together.
  let fadesWhole: Bool
  /// Whether it may move outside its own span of time.
  private let followsClock: Bool

  /// The animators of an effect, in their order.
  static func all(
    of schedule: ScheduledEffect, on subject: PieceTable, seed: UInt64
  ) -> [BoundAnimator] {
    let effect = schedule.effect
    let tables = effect.animators.map { animator in
      UnitTable(for: animator, in: subject, styles: schedule.styles, seed: seed)
    }
    let paces = zip(effect.animators, tables).map { animator, table in
      Pace(of: animator, in: effect, lastRank: table.lastRank)
    }
    let lastEnd = paces.map { $0.lastStart + $0.unitDuration }.max() ?? 0
    let length = effect.kind == .loop ? effect.duration : lastEnd
    return effect.animators.enumerated().map { index, animator in
      BoundAnimator(animator, of: schedule, table: tables[index], pace: paces[index], in: length)
    }
  }

  private init(
    _ animator: Animator, of schedule: ScheduledEffect, table: UnitTable, pace: Pace,
    in naturalLength: Double
  ) {
    self.schedule = schedule
    self.animator = animator
    self.table = table
    self.pace = pace
    self.naturalLength = naturalLength

    let effect = schedule.effect
    let setsColors = animator.color != nil || animator.glowColor != nil
    needsExtras = setsColors || !animator.axes.isEmpty || animator.clipsToLine
    // An animator does not fade its own decoration, nor the digits that it takes away.
    let sparesSomething = animator.decoration != nil || effect.playsOnChange
    fadesWhole = table.isOneWhole && animator.animates(.opacity) && !sparesSomething
    let readsClock =
      animator.formulas.contains { [.time, .frame, .level].contains(where: $0.reads) }
      || animator.shaders.contains { [.time, .frame, .level].contains(where: $0.reads) }
    followsClock =
      effect.kind == .loop || !schedule.speech.isEmpty || effect.playsOnChange || readsClock
  }

  var kind: Effect.Kind { schedule.effect.kind }
  var hasShaders: Bool { animator.shader != nil || animator.particles != nil }
  var playsOnChange: Bool { schedule.effect.playsOnChange }

  /// With no stagger to order, an order renumbers the units, which turns a wave round.
  var ordersByIndex: Bool { pace.step == 0 && animator.order != .start }

  /// Whether it draws the cursor of text that is being typed, which shows from the start. Any other
  /// cursor comes and goes with the text.
  var drawsTypingCursor: Bool { kind == .entrance && animator.decoration?.shape == .cursor }

  // MARK: The effect's time

  /// Whether the animator is sure to do the same at two times.
  func isAlike(at first: Double, and second: Double) -> Bool {
    guard isIdle(at: first) == isIdle(at: second), hasLeft(at: first) == hasLeft(at: second) else {
      return false
    }
    if isIdle(at: first) { return true }
    if followsClock { return false }
    return kind == .static || elapsed(at: first) == elapsed(at: second)
  }

  /// An entrance that is over, or an exit that has not begun, has no part in the frame.
  func isIdle(at time: Double) -> Bool {
    guard kind == .entrance, !playsOnChange else { return false }
    guard schedule.isExit else { return isOver(at: time) }
    return time <= schedule.start + Self.instant && !isOver(at: time)
  }

  func hasLeft(at time: Double) -> Bool { schedule.isExit && isOver(at: time) }

  private func isOver(at time: Double) -> Bool {
    time + Self.instant >= schedule.start + schedule.length
  }

  /// The effect's own time at `time`, from 0 to its natural length. It runs backwards in an exit.
  private func elapsed(at time: Double) -> Double {
    var fraction = Self.fraction(time - schedule.start, of: schedule.length, after: Self.instant)
    if schedule.isExit { fraction = 1 - fraction }
    // Units that take no time have no curve to replace, so the user's easing sets their pace.
    if pace.unitDuration == 0, let easing = animator.forcedEasing {
      fraction = easing.value(at: fraction, window: schedule.length)
    }
    return fraction * naturalLength
  }

  /// How much of `length` has passed, from 0 to 1. It is exactly 0 until `threshold` has.
  private static func fraction(
    _ passed: Double, of length: Double, after threshold: Double = 0
  ) -> Double {
    if passed + instant >= length { return 1 }
    return passed <= threshold ? 0 : passed / length
  }

  // MARK: A unit's time

  /// How far a unit has begun to enter, for a plate that spans many and fades in with the first.
  func presence(of unit: MovingUnit, at time: Double) -> Double {
    let start = unit.rank * pace.step
    let fade = max(min(Self.plateFade, naturalLength - start), Self.instant)
    return smoothstep((elapsed(at: time) - start) / fade)
  }

  /// `givenProgress` replaces the clock for an effect that plays on change.
  func playhead(of unit: MovingUnit, at time: Double, givenProgress: Double?) -> Playhead {
    let isForced = animator.forcedEasing != nil
    let timeScale = isForced && naturalLength > 0 ? schedule.length / naturalLength : 1
    var playhead = Playhead(
      window: pace.unitDuration * timeScale, easing: animator.effectiveEasing,
      isEasingForced: isForced)
    if let word = schedule.speech.prefix(unit.word + 1).last {
      follow(word, at: time, with: &playhead)
      return playhead
    }

    switch kind {
    case .static:
      return playhead
    case .loop:
      playhead.phase = loopPhase(of: unit, at: time)
      let passed = playhead.phase * naturalLength
      playhead.progress = min(passed / max(pace.unitDuration, Self.instant), 1)
    case .entrance, .emphasis:
      let passed = elapsed(at: time)
      let own = passed - animator.delay - unit.rank * pace.step
      playhead.phase = naturalLength > 0 ? passed / naturalLength : 1
      playhead.progress = givenProgress ?? Self.fraction(own, of: pace.unitDuration)
    }

    if animator.autoreverses {
      playhead.foldIntoThereAndBack()
    } else if kind == .loop {
      playhead.phase = playhead.easing.value(at: playhead.phase, window: naturalLength * timeScale)
    }
    return playhead
  }

  private func loopPhase(of unit: MovingUnit, at time: Double) -> Double {
    let passed = max(time - schedule.start, 0) - unit.rank * pace.step
    let cycles = passed / schedule.length - animator.delay / naturalLength + Self.instant
    return max(cycles - cycles.rounded(.down) - Self.instant, 0)
  }

  // MARK: Speech

  /// The number of the active word. A fraction lies on the way to it from the one before.
  func activeWord(at time: Double) -> Double {
    schedule.speech.dropFirst().reduce(0) { number, word in
      let progress = change(of: word, from: word.lowerBound, at: time)
      return number + animator.effectiveEasing.value(at: progress, window: schedule.length)
    }
  }

  /// A word is upcoming at a progress of 0, active at a half and spoken at 1.
  private func follow(_ word: ClosedRange<Double>, at time: Double, with playhead: inout Playhead) {
    let begun = change(of: word, from: word.lowerBound, at: time)
    let ended = change(of: word, from: word.upperBound, at: time)
    let length = max(word.upperBound - word.lowerBound, Self.instant)
    playhead.progress = (begun + ended) / 2
    playhead.window = 2 * changeDuration
    playhead.phase = ((time - word.lowerBound) / length).clamped(to: 0...1)
  }

  /// How far a word is through the change of state that begins at `start`. A short word has short
  /// changes.
  private func change(of word: ClosedRange<Double>, from start: Double, at time: Double) -> Double {
    let length = max(min(changeDuration, word.upperBound - word.lowerBound), Self.instant)
    return ((time + Self.instant - start) / length).clamped(to: 0...1)
  }

  private var changeDuration: Double { animator.duration ?? schedule.length }
}
