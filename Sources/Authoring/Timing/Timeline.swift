import Effects
import Motion
import Support

/// How long a layer's effects would like to take and, once the layer has a length, when each of them plays.
struct Timeline: Sendable {
  struct Schedule {
    let effects: [ScheduledEffect]
    /// When the counter runs, if there is one.
    let count: ClosedRange<Double>?
    /// From when all has entered to the last moment before anything leaves.
    let rest: ClosedRange<Double>
    /// The moment that a still shows.
    let restTime: Double
  }

  private typealias Stretch = (delay: Double, length: Double)

  private let chosen: [ChosenEffect]
  private let measured: [ScheduledEffect]
  private let counting: Stretch?
  private let opening: [Stretch]
  private let loops: [Stretch]
  private let entrance: Double
  private let exit: Double

  /// `counting` is the counter's own delay and length.
  init(
    _ chosen: [ChosenEffect], counting: (delay: Double, length: Double)?,
    subject: any EffectSubject,
    warnings: Warnings
  ) throws {
    let measured = try chosen.map { try Self.measure($0, subject: subject) }
    let staggered = chosen.filter(\.keepsStagger)
    if let first = staggered.first,
      !staggered.contains(where: { $0.schedule.hasSeveralUnits(in: subject) })
    {
      warnings.add(
        "the stagger does nothing, since the effect moves the text as one",
        fix: "Add --by word or --by glyph.",
        at: first.place)
    }
    func lengths(_ kind: Effect.Kind, exits: Bool = false) -> [(delay: Double, length: Double)] {
      zip(chosen, measured).filter {
        $1.effect.kind == kind && $1.isExit == exits && !$1.effect.playsOnChange
      }.map {
        ($0.delay, $1.length)
      }
    }
    // An emphasis waits until the text is there.
    let entrance = lengths(.entrance).map(\.length).max() ?? 0
    opening =
      lengths(.entrance) + lengths(.emphasis).map { ($0.delay, entrance + $0.length) }
      + (counting.map { [$0] } ?? [])
    exit = lengths(.entrance, exits: true).map(\.length).max() ?? 0
    loops = lengths(.loop)
    (self.chosen, self.measured, self.counting, self.entrance) = (
      chosen, measured, counting, entrance
    )
  }

  var isStill: Bool { opening.isEmpty && loops.isEmpty && exit == 0 }
  var entered: Double { (opening.map { $0.delay + $0.length } + loops.map(\.delay)).max() ?? 0 }
  func naturalLength(rest: Double) -> Double {
    max(entered + rest + exit, loops.map(\.length).max() ?? 0)
  }

  /// `place` is where the length was given.
  func schedule(frameCount: Int, rate: Fraction, place: Place?, warnings: Warnings) throws
    -> Schedule
  {
    let (end, last) = (rate.time(ofFrame: frameCount), rate.time(ofFrame: frameCount - 1))
    if let late = (opening + loops).map(\.delay).max(), late > 0, late >= last {
      throw Problem(
        "the delay of \(late.text()) s leaves no time for the effect",
        fix: "Use a shorter --delay or a longer --duration.", at: place)
    }
    if exit > 0, frameCount == 1 {
      throw Problem(
        "with an exit, a clip of one frame is empty", fix: "Use a longer --duration.", at: place)
    }
    // Entrances and exits give up time in proportion, so that the text is at rest, or gone, by the last frame.
    let needs = (opening + [(0, 0)]).filter { $0.length + exit > 0 }
    let squeeze = min(needs.map { (last - $0.delay) / ($0.length + exit) }.min() ?? 1, 1)
    let isAsked = chosen.contains { $0.length != nil && $0.schedule.effect.kind != .loop }
    if isAsked, needs.contains(where: { $0.delay + $0.length + exit > end + 1e-9 }) {
      warnings.add(
        "the effects are shortened to fit the clip's \(end.text()) s",
        fix: "Use a longer --duration.",
        at: place)
    }
    let effects = zip(chosen, measured).map { choice, measured in
      var schedule = measured
      if schedule.effect.kind == .loop {
        // Under an entrance a loop runs from the start, since it is the entrance that waits.
        schedule.start = opening.isEmpty ? choice.delay : 0
        let span = end - schedule.start
        schedule.length = choice.length ?? span / max((span / schedule.length).rounded(), 1)
      } else if !schedule.effect.playsOnChange {
        schedule.length *= squeeze
        let wait = schedule.effect.kind == .emphasis ? entrance * squeeze : 0
        schedule.start = schedule.isExit ? last - schedule.length : choice.delay + wait
      }
      return schedule
    }
    let leaving = max(last - exit * squeeze, 0)
    return Schedule(
      effects: effects, count: counting.map { $0.delay...$0.delay + $0.length * squeeze },
      rest: min(opening.map { $0.delay + $0.length * squeeze }.max() ?? 0, leaving)...leaving,
      restTime: opening.isEmpty ? 0 : leaving)
  }

  /// The effect with the length that it would like.
  private static func measure(_ choice: ChosenEffect, subject: any EffectSubject) throws
    -> ScheduledEffect
  {
    var schedule = choice.schedule
    guard let length = choice.length, !schedule.effect.playsOnChange else {
      schedule.length =
        schedule.effect.playsOnChange
        ? schedule.effect.duration : schedule.naturalLength(in: subject)
      return schedule
    }
    schedule.length = length
    guard choice.keepsStagger, schedule.effect.kind != .loop else { return schedule }
    let spread = schedule.spread(in: subject)
    guard spread <= length else {
      throw Problem(
        "the stagger alone takes \(spread.text()) s, and the effect is to take \(length.text()) s",
        fix: "Use a smaller --stagger or a longer --effect-duration.", at: choice.place)
    }
    for index in schedule.effect.animators.indices
    where schedule.effect.animators[index].duration != 0 {
      schedule.effect.animators[index].duration = length - spread
    }
    return schedule
  }
}
