import Document
import Motion
import Raster
import Rendering
import Support

/// All layers and cards of a clip, each in its frames.
package struct TimedClip: Sendable {
  /// A card in its frames.
  struct TimedCard {
    let clip: ClipOptions
    let frames: Range<Int>
    /// Nil for a cut.
    let transition: ChosenTransition?
    /// The first of its frames, in which it comes in.
    let transitionFrames: Range<Int>
  }

  /// How good a moment is for a still. Earlier wins a tie.
  private struct Stillness: Comparable {
    let time: Double
    /// A countdown is at rest only as it goes.
    let isFleeting: Bool
    let restingPieces: Int

    static func < (worse: Stillness, better: Stillness) -> Bool {
      if worse.isFleeting != better.isFleeting { return worse.isFleeting }
      if worse.restingPieces != better.restingPieces {
        return worse.restingPieces < better.restingPieces
      }
      return worse.time > better.time
    }
  }

  let frameCount: Int
  private var hasMovingShader = false
  /// From the back to the front.
  private(set) var layers: [TimedLayer]
  /// The same with all that groups hold, each layer by itself.
  package private(set) var allLayers: [TimedLayer] = []
  /// The layers as reports and checks see them: captions are stood for by some of their pages.
  package private(set) var inspectedLayers: [TimedLayer] = []
  private(set) var cards: [TimedCard] = []

  init(_ arrangements: LayerLists<Arrangement>, context: ComposerContext) throws {
    let format = context.format
    let transitions = try ChosenTransition.all(of: arrangements.cards, context: context)
    let times = LayerLists(
      own: try LayerTimes(arrangements.own, context: context),
      cards: try arrangements.cards.enumerated().map { index, card in
        var context = context
        context.travellers = Travellers(ofCard: index, among: transitions)
        return card.holding(try LayerTimes(card.layers, context: context))
      })
    let cardTimes = CardTimes(times.cards, transitions: transitions)
    var natural = cardTimes.naturalLength ?? times.own.length(withSoundOf: format.audioLength)
    if times.cards.isEmpty, times.own.isElastic, format.audioLength == nil {
      natural = max(natural, context.resources.shaderFacts.longestLoop)
    }
    if let most = context.resources.environment.mostDuration, natural > most, times.cards.isEmpty,
      format.audioLength == nil, times.own.isElastic
    {
      natural = format.rate.time(ofFrame: max(Int(most * format.rate.value + 1e-6), 1))
    }
    let leastFrames = (context.resources.environment.leastDuration * format.rate.value - 1e-6)
    let least = format.rate.time(ofFrame: max(Int(leastFrames.rounded(.up)), 1))
    let duration = Fraction(approximating: max(natural, least))
    frameCount = try format.frameCount ?? Limits.frameCount(duration: duration, rate: format.rate)

    layers = try times.own.timed(in: 0..<frameCount, setBy: format.lengthSetter, context: context)
    for (card, frames) in zip(times.cards, try cardTimes.frames(in: frameCount, rate: format.rate))
    {
      let setter = card.clip.duration.map { Located(.card, at: $0.place) } ?? format.lengthSetter
      let transition = transitions[cards.count]
      let opening = transition?.frames(in: frames, context: context) ?? frames.prefix(0)
      var context = context
      context.cardArrival = format.rate.time(ofFrame: opening.upperBound)
      for var layer in try card.layers.timed(in: frames, setBy: setter, context: context) {
        layer.card = cards.count
        layers.append(layer.resting(from: context.cardArrival))
      }
      cards.append(
        TimedCard(
          clip: card.clip, frames: frames, transition: transition, transitionFrames: opening))
    }
    for layer in layers { layer.addFamily(to: &allLayers) }
    hasMovingShader = context.resources.shaderFacts.move
    let hasPages = allLayers.contains { $0.samplePages != nil }
    inspectedLayers = hasPages ? allLayers.flatMap { $0.samplePages ?? [$0] } : allLayers
  }

  package var isStill: Bool {
    !hasMovingShader && layers.allSatisfy { $0.isStill && $0.frames.count == frameCount }
  }

  /// The layers on a clear canvas.
  func tree(canvas: PixelRect, context: ComposerContext) -> NodeTree {
    let rate = context.format.rate
    let nodes = layers.flatMap { $0.topLevelNodes(inClipOf: frameCount, rate: rate) }
    var tree = NodeTree(canvas: canvas, background: .color(.clear), nodes: nodes)
    tree.frameRate = rate
    tree.frameCount = frameCount
    tree.restTime = restTime
    tree.clock.seed = context.seed
    tree.clock.rate = rate
    tree.clock.level = { try context.soundLevels(for: "the variable level")[$0].level }
    tree.clock.length = rate.time(ofFrame: frameCount)
    tree.hasBlends = allLayers.contains {
      $0.masking.blend != .normal || $0.measured.style.backdropBlur != nil
        || $0.measured.styled.layer.richText?.drawing != nil
    }
    tree.motionBlurSamples = context.motionBlurSamples
    return tree
  }

  /// The first moment at which the most text is at rest, with as much else as can be.
  private var restTime: Double {
    let times = Set(allLayers.map(\.restTime)).sorted()
    // How the counts change from each of the times to the next.
    var pieceSteps = [Int](repeating: 0, count: times.count + 1)
    var fleetingSteps = pieceSteps
    for layer in allLayers {
      let first = times.partitionPoint { $0 + 1e-9 >= layer.rest.lowerBound }
      let end = times.partitionPoint { $0 - 1e-9 > layer.rest.upperBound }
      pieceSteps[first] += layer.pieceCount
      pieceSteps[end] -= layer.pieceCount
      guard layer.layout != nil, layer.rest.upperBound - layer.rest.lowerBound < 1e-6 else {
        continue
      }
      fleetingSteps[first] += 1
      fleetingSteps[end] -= 1
    }
    var pieces = 0
    var fleeting = 0
    let moments = times.indices.map { index in
      pieces += pieceSteps[index]
      fleeting += fleetingSteps[index]
      return Stillness(time: times[index], isFleeting: fleeting > 0, restingPieces: pieces)
    }
    return moments.max()?.time ?? 0
  }

}

/// How cards share a clip.
private struct CardTimes {
  /// The seconds that a card would like.
  private struct Wish {
    let length: Double
    /// Nil if the length follows from the card's layers.
    let given: Located<Fraction>?
  }

  private let wishes: [Wish]

  init(_ cards: [LayerLists<LayerTimes>.CardList], transitions: [ChosenTransition?]) {
    wishes = zip(cards, transitions).map { card, transition in
      if let given = card.clip.duration { return Wish(length: given.value.value, given: given) }
      let own = card.layers.naturalLength(forReading: true) ?? Defaults.stillDuration
      guard let transition else { return Wish(length: own, given: nil) }
      // A morph may have taken all of the card's entrances, which leaves it still.
      let readable = max(own, card.layers.length(forReading: true))
      return Wish(length: transition.duration + readable, given: nil)
    }
  }

  /// Nil if there are no cards.
  var naturalLength: Double? { wishes.isEmpty ? nil : wishes.reduce(0) { $0 + $1.length } }

  func frames(in frameCount: Int, rate: Fraction) throws -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var passed = 0.0
    for (wish, length) in zip(wishes, lengths(within: rate.time(ofFrame: frameCount))) {
      passed += length
      let start = ranges.last?.upperBound ?? 0
      let end = min(Fraction(approximating: passed).roundedProduct(with: rate), frameCount)
      guard end > start else {
        throw Problem(
          "card \(ranges.count + 1) is shorter than one frame", fix: "Use a longer duration.",
          at: wish.given?.place)
      }
      ranges.append(start..<end)
    }
    return ranges
  }

  /// Cards without a duration of their own take up the difference. If they cannot, all change in
  /// proportion.
  private func lengths(within total: Double) -> [Double] {
    let natural = naturalLength ?? 0
    let fixed = wishes.filter { $0.given != nil }.reduce(0) { $0 + $1.length }
    guard fixed < total, fixed < natural else {
      return wishes.map { $0.length * (total / max(natural, 1e-9)) }
    }
    let stretch = (total - fixed) / (natural - fixed)
    return wishes.map { $0.given == nil ? $0.length * stretch : $0.length }
  }
}
