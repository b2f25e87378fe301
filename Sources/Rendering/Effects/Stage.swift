import Motion
import Support

/// One animator at work on one layout: its units, and when each of them moves.
final class Stage: Sendable {
  /// Times that differ by rounding alone count as equal, so that what ends on a frame has ended there.
  private static let instant = 1e-9

  let schedule: ScheduledEffect
  let animator: Animator
  let table: UnitTable
  /// Tells the stages of one renderer apart.
  let number: Int
  /// In the preset's own seconds, which `schedule.length` stretches.
  let step: Double
  private let unitDuration: Double
  /// Whether the stage may move outside its own span of time.
  private let followsClock: Bool
  let naturalLength: Double
  /// Whether the animator sets more than `PropertyValues` holds.
  let needsExtras: Bool

  var kind: Effect.Kind { schedule.effect.kind }
  /// With no stagger to order, an order renumbers the units, which turns a wave round.
  var ordersByIndex: Bool { step == 0 && animator.order != .start }

  static func stages(
    of schedule: ScheduledEffect, in text: LookTable, seed: UInt64, firstNumber: Int = 0
  ) -> [Stage] {
    let effect = schedule.effect
    let tables = effect.animators.map {
      UnitTable(for: $0, in: text, styles: schedule.styles, seed: seed)
    }
    let ends = zip(effect.animators, tables).map { animator, table in
      let (step, duration) = pace(of: animator, in: effect, lastRank: table.lastRank)
      return animator.delay + step * table.lastRank + duration
    }
    return tables.indices.map {
      Stage(
        schedule, effect.animators[$0], tables[$0], number: firstNumber + $0,
        naturalLength: effect.kind == .loop ? effect.duration : ends.max() ?? 0)
    }
  }

  private init(
    _ schedule: ScheduledEffect, _ animator: Animator, _ table: UnitTable, number: Int,
    naturalLength: Double
  ) {
    (self.schedule, self.animator, self.table) = (schedule, animator, table)
    (self.number, self.naturalLength) = (number, naturalLength)
    (step, unitDuration) = Self.pace(of: animator, in: schedule.effect, lastRank: table.lastRank)
    needsExtras =
      animator.color != nil || animator.glowColor != nil || !animator.axes.isEmpty
      || animator.clipsToLine
    followsClock =
      schedule.effect.kind == .loop || !schedule.speech.isEmpty || schedule.effect.playsOnChange
      || animator.formulas.contains { $0.reads(.time) || $0.reads(.frame) }
  }

  /// The time from one unit to the next, and the time that each takes.
  private static func pace(of animator: Animator, in effect: Effect, lastRank: Double) -> (
    step: Double, duration: Double
  ) {
    var (step, spare) = (0.0, effect.duration - animator.delay)
    switch animator.stagger {
    case .each(let seconds): step = seconds
    // A single unit has none to wait for, and takes the whole time.
    case .total(let seconds):
      if lastRank > 0 { (step, spare) = (seconds / lastRank, spare - seconds) }
    }
    return (step, animator.duration ?? (effect.kind == .loop ? effect.duration : max(spare, 0)))
  }

  /// Whether the stage is sure to do the same at two times.
  func isAlike(at first: Double, and second: Double) -> Bool {
    guard isIdle(at: first) == isIdle(at: second), hasLeft(at: first) == hasLeft(at: second) else {
      return false
    }
    return isIdle(at: first)
      || (!followsClock && (kind == .static || elapsed(at: first) == elapsed(at: second)))
  }

  /// The effect's own time at `time`, from 0 to its natural length. It runs backwards in an exit.
  private func elapsed(at time: Double) -> Double {
    let passed = time - schedule.start
    var fraction =
      passed + Self.instant >= schedule.length
      ? 1 : passed <= Self.instant ? 0 : passed / schedule.length
    if schedule.isExit { fraction = 1 - fraction }
    // Units that take no time have no curve to replace, so the user's easing sets their pace.
    if unitDuration == 0, let easing = animator.forcedEasing {
      fraction = easing.value(at: fraction, window: schedule.length)
    }
    return fraction * naturalLength
  }

  /// An entrance that is over, or an exit that has not begun, has no part in the frame.
  func isIdle(at time: Double) -> Bool {
    guard kind == .entrance, !schedule.effect.playsOnChange else { return false }
    return schedule.isExit
      ? time <= schedule.start + Self.instant && !hasLeft(at: time)
      : time + Self.instant >= schedule.start + schedule.length
  }

  func hasLeft(at time: Double) -> Bool {
    schedule.isExit && time + Self.instant >= schedule.start + schedule.length
  }

  /// How far a unit has begun to enter, for a plate that spans many units and fades in with the first.
  func presence(of unit: UnitTable.Unit, at time: Double) -> Double {
    let start = unit.rank * step
    return smoothstep(
      (elapsed(at: time) - start) / max(min(0.3, naturalLength - start), Self.instant))
  }

  /// How far a word is through a change of state at `moment`. A short word has short changes.
  private func change(of word: ClosedRange<Double>, from moment: Double, at time: Double) -> Double
  {
    ((time + Self.instant - moment)
      / max(
        min(animator.duration ?? schedule.length, word.upperBound - word.lowerBound), Self.instant))
      .clamped(
        to: 0...1)
  }

  /// The number of the active word. A fraction lies on the way to it from the one before.
  func activeWord(at time: Double) -> Double {
    schedule.speech.dropFirst().reduce(0) {
      $0
        + (animator.forcedEasing ?? animator.easing).value(
          at: change(of: $1, from: $1.lowerBound, at: time), window: schedule.length)
    }
  }

  /// A unit's playhead and `phase`. `progress` replaces the clock for an effect that plays on change.
  func playhead(of unit: UnitTable.Unit, at time: Double, progress given: Double? = nil) -> (
    playhead: Playhead, phase: Double
  ) {
    let stretch =
      animator.forcedEasing != nil && naturalLength > 0 ? schedule.length / naturalLength : 1
    var playhead = Playhead(
      window: unitDuration * stretch, easing: animator.forcedEasing ?? animator.easing,
      isEasingForced: animator.forcedEasing != nil)
    if let word = schedule.speech.prefix(unit.word + 1).last {
      // A word is upcoming at 0, active at a half and spoken at 1.
      playhead.progress =
        (change(of: word, from: word.lowerBound, at: time)
          + change(of: word, from: word.upperBound, at: time)) / 2
      playhead.window = 2 * (animator.duration ?? schedule.length)
      return (
        playhead,
        ((time - word.lowerBound) / max(word.upperBound - word.lowerBound, Self.instant)).clamped(
          to: 0...1)
      )
    }
    var phase = 0.0
    switch kind {
    case .static: return (playhead, 0)
    case .loop:
      let cycles =
        (max(time - schedule.start, 0) - unit.rank * step) / schedule.length - animator.delay
        / naturalLength
        + Self.instant
      phase = max(cycles - cycles.rounded(.down) - Self.instant, 0)
      playhead.progress = min(phase * naturalLength / max(unitDuration, Self.instant), 1)
    case .entrance, .emphasis:
      let passed = elapsed(at: time)
      let own = passed - animator.delay - unit.rank * step
      phase = naturalLength > 0 ? passed / naturalLength : 1
      playhead.progress =
        given ?? (own + Self.instant >= unitDuration ? 1 : own <= 0 ? 0 : own / unitDuration)
    }
    if animator.autoreverses {
      playhead.isReturning = playhead.progress > 0.5
      playhead.progress = 1 - abs(2 * playhead.progress - 1)
      playhead.window /= 2
    } else if kind == .loop {
      phase = playhead.easing.value(at: phase, window: naturalLength * stretch)
    }
    return (playhead, phase)
  }
}
