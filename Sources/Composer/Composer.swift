import Document
import Raster
import Support

/// Makes the node tree of a composition, in five stages: style, measure, place, time and check.
///
/// Each stage has a folder. Measuring is a pure question, "how large in this room?", which placing
/// asks for each layer once it knows the room.
package struct Composer {
  private let composition: Composition
  private let context: ComposerContext

  package static func compose(
    _ composition: Composition, in environment: Environment
  ) throws -> ComposedClip {
    environment.findings.waive(composition.clip.allow.map(\.value))
    let context = try ComposerContext(for: composition, in: environment)
    var found = composition
    let shaders = ShaderChooser(context: context)
    if let backdrop = found.clip.background { found.clip.background = try shaders.found(backdrop) }
    for index in found.cards.indices {
      found.cards[index].clip.background = try found.cards[index].clip.background.map(shaders.found)
    }
    return try Composer(composition: found, context: context).compose()
  }

  private func compose() throws -> ComposedClip {
    try VideoLayer.checkCount(in: composition)
    let styled = try LayerLists(composition).map { try StyledLayers($0, context: context) }
    var placed = try paginated(styled).map { try Arrangement($0, context: context) }
    for warning in placed.all.flatMap(\.findings) { context.resources.findings.add(warning) }
    var timed = try TimedClip(placed, context: context)

    let canvas: PixelRect
    if let fixed = context.canvas.size {
      canvas = fixed
    } else {
      let area = try locating(at: composition.clip.size?.place) { try automaticCanvas(for: timed) }
      canvas = PixelRect(maxX: area.width, maxY: area.height)
      placed = placed.map { $0.moved(dx: -Double(area.minX), dy: -Double(area.minY)) }
      timed = try TimedClip(placed, context: context)
    }

    check(timed)
    return try ComposedClip(
      timed, canvas: canvas, clip: composition.clip, concessions: placed.all.flatMap(\.concessions),
      direction: composition.direction, context: context)
  }

  private func paginated(_ lists: LayerLists<StyledLayers>) throws -> LayerLists<StyledLayers> {
    try CardPaginator.refuseOutsideCard(in: lists.own)
    let cards = try lists.cards.flatMap { card in
      try CardPaginator.pages(of: card.layers, context: context).map(card.holding)
    }
    return LayerLists(own: lists.own, cards: cards)
  }

  /// The area that holds the ink of every frame, with the padding round it.
  private func automaticCanvas(for timed: TimedClip) throws -> PixelRect {
    let tree = timed.tree(canvas: .empty, context: context)
    let moving = try tree.inkBounds(inFrames: 0..<(timed.isStill ? 1 : tree.frameCount))
    let ink = moving.union(try tree.still(at: nil).inkBounds(inFrames: [0]))
    let padding = Int(context.canvas.padding.rounded(.up))
    var area = (ink.isEmpty ? PixelRect(maxX: 1, maxY: 1) : ink).expanded(by: padding)
    // Video needs even sides.
    area.maxX += area.width % 2
    area.maxY += area.height % 2
    try Limits.check(canvas: area)
    return area
  }

  /// What is wrong whatever the outputs are. The rest is checked once those are known.
  private func check(_ timed: TimedClip) {
    let resources = context.resources
    for layer in timed.inspectedLayers {
      FontCheck.warnOfUnmetWishes(of: layer.measured, findings: resources.findings)
      IdleKeyCheck.note(keysOf: layer.measured.styled, in: resources.usage)
    }
    for parameter in context.shaderParameters {
      let problem = Problem(
        "there is no shader to take \(parameter.value.name.quoted)", fix: "Remove it.",
        at: parameter.place)
      resources.usage.noteNoUse(of: ParameterOffer(parameter).subject, problem.asError)
    }
    resources.usage.report(to: resources.findings)
  }
}

/// A clip's own layers and those of each card, in whatever form a stage has given them.
struct LayerLists<List> {
  /// A card with its layers.
  struct CardList {
    let clip: ClipOptions
    let transition: TransitionChoice?
    let layers: List

    func holding<Next>(_ layers: Next) -> LayerLists<Next>.CardList {
      .init(clip: clip, transition: transition, layers: layers)
    }
  }

  let own: List
  let cards: [CardList]

  var all: [List] { [own] + cards.map(\.layers) }

  func map<Next>(_ transform: (List) throws -> Next) rethrows -> LayerLists<Next> {
    LayerLists<Next>(
      own: try transform(own),
      cards: try cards.map { $0.holding(try transform($0.layers)) })
  }
}

extension LayerLists<LayerGraph> {
  /// A card whose layers are all left out goes with them.
  init(_ composition: Composition) throws {
    let cards = try composition.cards.map {
      CardList(clip: $0.clip, transition: $0.transition, layers: try LayerGraph($0.layers))
    }
    self.init(own: try LayerGraph(composition.layers), cards: cards.filter { !$0.layers.isEmptied })
  }
}
