import Document
import Effects
import Support
import Values

/// An effect that the user chose, with what they said of its timing. It is not yet scheduled.
package struct ChosenEffect: Sendable {
  package var schedule: ScheduledEffect
  /// The span that names it.
  let span: Int
  let delay: Double
  let length: Double?
  /// A stagger was given, so a new length must not stretch it.
  let keepsStagger: Bool
  let place: Place?
}

/// Loads the effects of a layer and its spans, and hands each its parameters.
struct EffectChooser {
  /// An effect while its arguments are collected.
  private struct Choice {
    let recipe: any EffectRecipe
    let span: Int
    let isExit: Bool
    let place: Place?
    var arguments: [String: Located<String>] = [:]

    var parameterNames: [String] { recipe.parameterNames + ["duration"] }
  }

  let spans: SpanTree
  let isCounting: Bool
  let context: ComposerContext

  func effects() throws -> [ChosenEffect] {
    var choices: [Choice] = []
    for span in spans.styledIndices {
      let own = spans.own(span)
      choices += try own.effect.compactMap { try choice(of: $0, span: span, isExit: false) }
      choices += try own.exit.compactMap { try choice(of: $0, span: span, isExit: true) }
    }
    let choicesOfSpan = Dictionary(grouping: choices.indices) { choices[$0].span }
    for span in spans.styledIndices {
      let parameters = spans.own(span).param
      guard !parameters.isEmpty else { continue }
      let reached = spans.family(of: span).flatMap { choicesOfSpan[$0] ?? [] }.sorted()
      for parameter in parameters { offer(parameter, to: &choices, at: reached) }
    }
    return try choices.map(chosenEffect)
  }

  private func choice(of name: Located<PresetName>, span: Int, isExit: Bool) throws -> Choice? {
    guard !name.value.isNone else { return nil }
    let recipe = try name.use(context.resources.effect)
    if isExit, recipe.kind != .entrance || recipe.needsCount {
      throw Problem(
        "\(recipe.name.quoted) cannot take the text away", fix: "Use an entrance, such as fade.",
        at: name.place)
    }
    if recipe.needsCount, !isCounting {
      throw Problem(
        "\(recipe.name.quoted) moves the digits of a counter",
        remedy: .addSetting("count", value: "FROM..TO"), at: name.place)
    }
    return Choice(recipe: recipe, span: span, isExit: isExit, place: name.place)
  }

  /// A parameter may be meant for a shader. A layer's may come from a flag or a style, and be meant
  /// for another layer.
  private func offer(
    _ parameter: Located<Assignment>, to choices: inout [Choice], at reached: [Int]
  ) {
    let usage = context.resources.usage
    let offer = ParameterOffer(parameter)
    do {
      for index in try locating(
        at: parameter.place, { try takers(of: offer, among: reached, in: choices) })
      {
        choices[index].arguments[offer.name] = offer.argument
      }
      usage.noteUse(of: offer.subject)
    } catch {
      usage.noteNoUse(of: offer.subject, Problem(error).asError)
    }
  }

  /// Those of the `positions` whose choices take the parameter. It throws if there is none.
  private func takers(of offer: ParameterOffer, among positions: [Int], in choices: [Choice]) throws
    -> [Int]
  {
    guard !positions.isEmpty else {
      let key = [offer.presetName, offer.name].compactMap(\.self).joined(separator: ".")
      throw Problem(
        "there is no effect to take \(key.quoted)", remedy: .addSetting("effect", value: "NAME"))
    }
    let reached = positions.filter { offer.reaches(choices[$0].recipe.name) }
    guard !reached.isEmpty else {
      let chosen = positions.map { choices[$0].recipe.name }.uniqued()
      throw Problem.unknown("chosen effect", offer.presetName ?? "", among: chosen)
    }
    let takers = reached.filter { choices[$0].parameterNames.contains(offer.name) }
    guard !takers.isEmpty else {
      let known = reached.flatMap { choices[$0].parameterNames }.uniqued()
      throw Problem.unknown("parameter", offer.name, among: known)
    }
    return takers
  }

  private func chosenEffect(_ choice: Choice) throws -> ChosenEffect {
    let style = spans.inherited(choice.span)
    var effect = try choice.recipe.effect(arguments: choice.arguments, canvas: context.canvas.size)
    for index in effect.animators.indices {
      for shader in effect.animators[index].shaders { context.resources.note(shader) }
      guard let paint = effect.animators[index].decoration?.paint, !paint.isFlat else { continue }
      let found = try ShaderChooser(context: context).found(paint, at: choice.place)
      effect.animators[index].decoration?.paint = found
    }
    var schedule = ScheduledEffect(
      effect.overridden(by: style), styles: spans.reach(of: choice.span))
    schedule.isExit = choice.isExit
    let length = try choice.recipe.length(arguments: choice.arguments)
    return ChosenEffect(
      schedule: schedule, span: choice.span, delay: style.delay?.value ?? 0,
      length: length ?? style.effectDuration?.value, keepsStagger: style.stagger != nil,
      place: choice.place)
  }
}

extension Effect {
  /// The effect with the easing, unit, order and stagger of a style in the place of its own.
  fileprivate func overridden(by style: Style) -> Effect {
    var effect = self
    for index in animators.indices {
      // On a counter the easing paces the count, and its digits keep their own curve.
      effect.animators[index].forcedEasing = playsOnChange ? nil : style.easing?.value
      if style.isOn(\.splitJoins) { effect.animators[index].splitsJoins = true }

      // Animators on other units than the first, such as a cursor's, keep theirs.
      guard animators[index].unit == animators[0].unit else { continue }
      if let unit = style.by { change(&effect.animators[index], toUnit: unit.value) }
      if let order = style.order { effect.animators[index].order = order.value }
      if let stagger = style.stagger { change(&effect.animators[index], toStagger: stagger.value) }
    }
    return effect
  }

  private func change(_ animator: inout Animator, toUnit unit: Animator.Unit) {
    // An entrance of the whole block has no stagger, and its smaller units would all come at once.
    if unit != animator.unit, kind == .entrance, case .each(0) = animator.stagger,
      animator.duration != 0
    {
      animator.duration = animator.duration ?? max(duration - animator.delay, 0)
      animator.stagger = .total(duration * 0.75)
    }
    animator.unit = unit
  }

  private func change(_ animator: inout Animator, toStagger seconds: Double) {
    // Each unit keeps the time that it had.
    if case .total(let total) = animator.stagger, kind != .loop {
      animator.duration = animator.duration ?? max(duration - total - animator.delay, 0)
    }
    animator.stagger = .each(seconds)
  }
}
