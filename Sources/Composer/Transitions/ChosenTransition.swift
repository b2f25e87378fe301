import Document
import Motion
import Raster

/// The transition by which a card comes in, before it has its frames.
struct ChosenTransition: Sendable {
  private let choice: TransitionChoice
  private let recipe: any TransitionRecipe
  let duration: Double
  /// Nil unless it is a morph.
  private(set) var partners: Partners?

  /// One for each card, and nil for a cut. The first card has nothing to come in over.
  static func all(
    of cards: [LayerLists<Arrangement>.CardList], context: ComposerContext
  ) throws -> [ChosenTransition?] {
    try cards.indices.map { index in
      guard let choice = cards[index].transition else { return nil }
      let recipe = try choice.name.use(context.resources.transition)
      let canvas = context.canvas.size ?? Defaults.canvas
      let transition = try recipe.transition(arguments: choice.arguments, canvas: canvas)
      guard index > 0 else { return nil }
      if let shader = transition.shader { context.resources.note(shader) }
      var chosen = ChosenTransition(choice: choice, recipe: recipe, duration: transition.duration)
      if transition.morph != nil {
        chosen.partners = Partners(
          from: cards[index - 1].layers, to: cards[index].layers, within: transition.duration)
      }
      return chosen
    }
  }

  func transition(on canvas: PixelRect) throws -> Transition {
    try recipe.transition(arguments: choice.arguments, canvas: canvas)
  }

  /// The first of a card's frames. The card's last always shows the card itself.
  func frames(in card: Range<Int>, context: ComposerContext) -> Range<Int> {
    let rate = context.format.rate
    let length = rate.time(ofFrame: card.count)
    if duration > length + 0.5 / rate.value {
      context.resources.findings.warn(
        "the transition of \(duration.text()) s is shortened to fit its card's \(length.text()) s",
        fix: #"Give the card a longer "duration", or the transition a shorter one."#,
        at: choice.arguments["duration"]?.place ?? choice.name.place)
    }
    let wanted = Fraction(approximating: min(duration, length)).roundedProduct(with: rate)
    return card.lowerBound..<card.lowerBound + min(wanted, card.count - 1)
  }
}

extension TimedLayer {
  /// The layer of a card that is not at rest before `time`.
  func resting(from time: Double) -> TimedLayer {
    var layer = self
    layer.rest = time.clamped(to: rest)...rest.upperBound
    layer.restTime = max(restTime, layer.rest.lowerBound)
    return layer
  }
}
