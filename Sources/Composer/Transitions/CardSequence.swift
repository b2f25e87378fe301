import Document
import Effects
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// Makes the top-level nodes of a clip whose cards have transitions.
struct CardSequence {
  let timed: TimedClip
  /// By the position of their card.
  let backdrops: [Int: GroupNode]
  let canvas: PixelRect
  let direction: Direction
  let context: ComposerContext

  private var rate: Fraction { context.format.rate }

  /// The scene's own layers stay where they are, between the cards' backgrounds and their layers.
  func nodes() throws -> [any Node] {
    let layers = Dictionary(grouping: timed.layers, by: \.card)
    let own = nodes(of: layers[nil] ?? [])
    var behind: [any Node] = []
    var inFront: [any Node] = []
    for (index, card) in timed.cards.enumerated() {
      let background = background(of: index)
      let shown = nodes(of: layers[index] ?? [])
      let settled = card.transitionFrames.upperBound
      behind += background.map { WithheldNode($0, until: settled) }
      inFront += shown.map { WithheldNode($0, until: settled) }
      guard let chosen = card.transition, !card.transitionFrames.isEmpty else { continue }

      let scheduled = ScheduledTransition(
        try chosen.transition(on: canvas), frames: card.transitionFrames, rate: rate,
        canvas: canvas, direction: direction)
      let last = moment(ofFrame: card.frames.lowerBound - 1)
      let oldLayers = layers[index - 1] ?? []
      let oldBackground = [FrozenNode(self.background(of: index - 1), at: last)]
      let oldShown = [FrozenNode(nodes(of: oldLayers), at: last)]
      if own.isEmpty, chosen.partners == nil {
        let old = CardFace(background: oldBackground, layers: oldShown)
        let new = CardFace(background: background, layers: shown)
        inFront.append(TransitionNode(scheduled, from: old, to: new))
        continue
      }

      behind.append(
        TransitionNode(
          scheduled, from: CardFace(background: oldBackground), to: CardFace(background: background)
        ))
      guard let partners = chosen.partners else {
        inFront.append(
          TransitionNode(scheduled, from: CardFace(layers: oldShown), to: CardFace(layers: shown)))
        continue
      }
      let arrivals = Dictionary(partners.successors.values.map { ($0, $0) }) { first, _ in first }
      let leaving = dissector(at: last, names: partners.successors, isFrozen: true)
      let arriving = dissector(at: moment(ofFrame: settled), names: arrivals, isFrozen: false)
      inFront.append(
        MorphNode(
          scheduled, old: oldShown, new: shown, oldPieces: try leaving.pieces(of: oldLayers),
          newPieces: try arriving.pieces(of: layers[index] ?? [])))
    }
    return behind + own + inFront
  }

  private func background(of card: Int) -> [any Node] { backdrops[card].map { [$0] } ?? [] }

  private func nodes(of layers: [TimedLayer]) -> [any Node] {
    layers.flatMap { $0.topLevelNodes(inClipOf: timed.frameCount, rate: rate) }
  }

  private func moment(ofFrame frame: Int) -> Moment {
    Moment(time: rate.time(ofFrame: frame), frame: frame)
  }

  private func dissector(at moment: Moment, names: [String: String], isFrozen: Bool) -> Dissector {
    Dissector(
      moment: moment, isFrozen: isFrozen, names: names, frameCount: timed.frameCount,
      context: context)
  }
}
