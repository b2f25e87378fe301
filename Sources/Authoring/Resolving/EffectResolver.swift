import Effects
import Motion
import Raster
import Rendering
import Support

/// An effect that the user chose, with what they said of its timing. It is not yet placed in the clip.
struct ChosenEffect: Sendable {
  var schedule: ScheduledEffect
  /// The style that names it.
  let root: Int
  let delay: Double
  let length: Double?
  /// `--stagger` was given, so a new length must not stretch it.
  let keepsStagger: Bool
  let place: Place?
}

/// Loads the effects of the text and its spans, and applies `--param` and the other overrides.
struct EffectResolver {
  private struct Choice {
    let preset: Preset
    let style: Int
    let isExit: Bool
    let place: Place?
    var arguments: [String: Setting] = [:]
  }

  let canvas: PixelRect?
  let resources: Resources

  func effects(of text: MarkedText) throws -> [ChosenEffect] {

    var choices: [Choice] = []
    for (style, marked) in text.styles.enumerated() {
      for option in [Option.effect, .exit] {
        for setting in marked.settings.all(option) where setting.text.folded != "none" {
          let preset = try setting.read(resources.effect)
          choices.append(
            Choice(preset: preset, style: style, isExit: option == .exit, place: setting.place))
          try check(choices[choices.count - 1], isCounting: text.styles[0].settings[.count] != nil)
        }
      }
    }
    for (style, marked) in text.styles.enumerated() {
      for setting in marked.settings.all(.param) {
        do {
          try pass(setting, to: &choices, within: text.family(of: style))
          resources.usage.noteUse(of: "param \(setting.text)")
        } catch let problem as Problem where style == 0 {
          resources.usage.noteNoUse(of: "param \(setting.text)", problem, isError: true)
        }
      }
    }
    return try choices.map { try resolve($0, in: text) }
  }

  private func check(_ choice: Choice, isCounting: Bool) throws {
    let preset = choice.preset
    if choice.isExit, preset.kind != .entrance || preset.needsCount {
      throw Problem(
        "\(preset.name.quoted) cannot take the text away", fix: "Use an entrance, such as fade.",
        at: choice.place)
    }
    if preset.needsCount, !isCounting {
      throw Problem(
        "\(preset.name.quoted) moves the digits of a counter", fix: "Add --count FROM..TO.",
        at: choice.place)
    }
  }

  /// Gives `NAME=VALUE` or `effect.NAME=VALUE` to the effects in `styles` that take it.
  private func pass(_ setting: Setting, to choices: inout [Choice], within styles: Set<Int>) throws
  {
    let (key, value) = try setting.read { try Parse.assignment($0, like: "amplitude=0.2em") }
    let dot = key.lastIndex(of: ".")
    let name = dot.map { String(key[$0...].dropFirst()) } ?? key
    var reached = choices.indices.filter { styles.contains(choices[$0].style) }
    guard !reached.isEmpty else {
      throw Problem(
        "there is no effect to take \(key.quoted)", fix: "Add --effect NAME.", at: setting.place)
    }
    if let effect = dot.map({ String(key[..<$0]) }) {
      let chosen = reached.map { choices[$0].preset.name }.uniqued()
      reached = reached.filter { choices[$0].preset.name.folded == effect.folded }
      guard !reached.isEmpty else {
        throw Problem.unknown("chosen effect", effect, among: chosen, at: setting.place)
      }
    }
    func names(_ index: Int) -> [String] {
      choices[index].preset.parameters.map(\.name) + ["duration"]
    }
    let takers = reached.filter { names($0).contains(name) }
    guard !takers.isEmpty else {
      throw Problem.unknown(
        "parameter", name, among: reached.flatMap(names).uniqued(), at: setting.place)
    }
    for index in takers {
      choices[index].arguments[name] = Setting(
        value,
        at: setting.place.map {
          if case .named(let flag) = $0 { .named("\(flag) \(key.printable)") } else { $0 }
        })
    }
  }

  private func resolve(_ choice: Choice, in text: MarkedText) throws -> ChosenEffect {
    let settings = text.inheritedSettings(of: choice.style)
    let overrides = try MotionOverrides(settings)
    var effect = try choice.preset.effect(arguments: choice.arguments, canvas: canvas)
    // Animators on other units than the first, such as a cursor's, keep theirs.
    let leadingUnit = effect.animators[0].unit
    for index in effect.animators.indices {
      overrides.apply(
        to: &effect.animators[index], in: effect,
        isLeading: effect.animators[index].unit == leadingUnit)
    }
    var schedule = ScheduledEffect(
      effect, styles: choice.style == 0 ? nil : text.family(of: choice.style))
    schedule.isExit = choice.isExit
    let hasOwnDuration = choice.preset.parameters.contains { $0.name == "duration" }
    let length =
      try (hasOwnDuration ? nil : choice.arguments["duration"])?.read(MotionOverrides.positiveTime)
      ?? overrides.length
    return ChosenEffect(
      schedule: schedule, root: choice.style, delay: overrides.delay, length: length,
      keepsStagger: overrides.stagger != nil, place: choice.place)
  }
}

/// The options that replace what a preset says.
struct MotionOverrides {
  static let options: [Option] = [
    .effectDuration, .delay, .easing, .by, .stagger, .order, .splitJoins,
  ]

  let length: Double?
  let delay: Double
  let easing: Easing?
  let stagger: Double?
  private let unit: Animator.Unit?
  private let order: Animator.Order?
  private let splitsJoins: Bool

  init(_ settings: Settings) throws {
    length = try settings.value(.effectDuration, Self.positiveTime)
    delay = try settings.value(.delay, Parse.time)?.value ?? 0
    easing = try settings.value(.easing, Easing.init(parsing:))
    stagger = try settings.value(.stagger, Parse.time)?.value
    unit = try settings.choice(.by)
    order = try settings.choice(.order)
    splitsJoins = try settings.isOn(.splitJoins)
  }

  static func positiveTime(_ text: String) throws -> Double {
    let seconds = try Parse.time(text).value
    guard seconds > 0 else {
      throw Problem("an effect cannot take no time", fix: "Use more than 0 s.")
    }
    return seconds
  }

  func apply(to animator: inout Animator, in effect: Effect, isLeading: Bool) {
    // On a counter the easing paces the count, and its digits keep their own curve.
    animator.forcedEasing = effect.playsOnChange ? nil : easing
    animator.splitsJoins = animator.splitsJoins || splitsJoins
    guard isLeading else { return }
    // An entrance of the whole block has no stagger, and its smaller units would all come at once.
    if let unit, unit != animator.unit, effect.kind == .entrance, case .each(0) = animator.stagger,
      animator.duration != 0
    {
      animator.duration = animator.duration ?? max(effect.duration - animator.delay, 0)
      animator.stagger = .total(effect.duration * 0.75)
    }
    animator.unit = unit ?? animator.unit
    animator.order = order ?? animator.order
    guard let stagger else { return }
    // Each unit keeps the time that it had.
    if case .total(let total) = animator.stagger, effect.kind != .loop {
      animator.duration = animator.duration ?? max(effect.duration - total - animator.delay, 0)
    }
    animator.stagger = .each(stagger)
  }
}
