import Document
import Raster
import Rendering

/// What is drawn of one card in a transition.
package struct CardFace: Sendable {
  let background: [any Node]
  let layers: [any Node]

  package init(background: [any Node] = [], layers: [any Node] = []) {
    self.background = background
    self.layers = layers
  }
}

/// Two cards while one gives way to the other. Each is moved, faded and cut as a whole.
package struct TransitionNode: Node {
  private let scheduled: ScheduledTransition
  private let old: CardFace
  private let new: CardFace

  package init(_ scheduled: ScheduledTransition, from old: CardFace, to new: CardFace) {
    self.scheduled = scheduled
    self.old = old
    self.new = new
  }

  private var transition: Transition { scheduled.transition }

  package func draw(in context: GraphicsContext) throws {
    guard let state = scheduled.state(in: context) else { return }
    let leaving = old.background + old.layers
    guard state.phase > 0 else { return try context.draw(stacked: leaving) }
    guard transition.morph == nil else {
      let arriving = new.background + new.layers
      return try context.drawCrossFade(
        by: state.progress, from: { try context.draw(stacked: leaving) },
        to: { try context.draw(stacked: arriving) })
    }

    let center = scheduled.canvas.rect.middle
    let edge = state.edge?.applying(context.transform)
    let first = state.placement(by: transition.old, about: center)
    let second = state.placement(by: transition.new, about: center)
    var parts = [
      part(
        of: old, at: first, edge: edge?.otherSide, shadedIn: state.shaderSetting(isLeaving: true),
        in: context),
      part(
        of: new, at: second, edge: edge, shadedIn: state.shaderSetting(isLeaving: false),
        in: context),
    ]
    if transition.stacking == .oldOnTop { parts.reverse() }
    try context.drawMixture(of: parts, adds: transition.stacking == .sum)
  }

  package func isAlike(at first: Moment, and second: Moment) -> Bool {
    scheduled.isIdle(at: first, and: second)
  }

  private func part(
    of face: CardFace, at exact: Placement, edge: SoftEdge?, shadedIn setting: ShaderSetting,
    in context: GraphicsContext
  ) -> Mixture.Part {
    var placement = exact
    if exact.transform.aroundOrigin == .identity {
      // A card that only slides stays sharp, and meets its neighbour without a seam.
      placement.transform.tx = (exact.transform.tx + 0.5).rounded(.down)
      placement.transform.ty = (exact.transform.ty + 0.5).rounded(.down)
    }
    func moved(_ context: GraphicsContext) -> GraphicsContext {
      var moved = context
      placement.apply(to: &moved)
      return moved
    }

    let canvas = scheduled.canvas.rect
    var share = Mixture.Share(opacity: placement.opacity)
    share.edge = edge
    if transition.movesBackgrounds {
      // What hangs over a card's side must not come into view with it.
      share.window = PixelRect(covering: moved(context).transform.bounds(of: canvas))
    }
    func draw(in context: GraphicsContext) throws {
      try (transition.movesBackgrounds ? moved(context) : context).draw(stacked: face.background)
      try moved(context).draw(stacked: face.layers)
    }
    return Mixture.Part(share) {
      guard let shader = transition.shader else { return try draw(in: context) }
      try context.draw(through: shader, over: canvas, in: setting, draw)
    }
  }
}
