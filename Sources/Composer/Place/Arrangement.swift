import Document
import Raster
import Support

/// The layers of one list, each at its size and position.
struct Arrangement {
  let graph: LayerGraph
  /// Nil for a layer that is left out.
  private(set) var layers: [MeasuredLayer?]
  private var anchors: [PlacementAnchor?]
  /// For each layer, the one at the start of its chain of relations.
  private var roots: [Int]

  init(_ styled: StyledLayers, context: ComposerContext) throws {
    graph = styled.graph
    layers = graph.layers.map { _ in nil }
    anchors = graph.layers.map { _ in nil }
    roots = Array(graph.layers.indices)
    for index in graph.inSpace.order {
      try locating(at: graph.layers[index].place) {
        try arrange(index, styled: styled.layers[index], context: context)
      }
    }
    for index in graph.layers.indices where roots[index] == index && isStack(index) {
      alignStack(index, within: context.canvas.safe)
    }
  }

  func moved(dx: Double, dy: Double) -> Arrangement {
    var moved = self
    moved.layers = layers.map { $0?.moved(dx: dx, dy: dy) }
    return moved
  }

  private mutating func arrange(_ index: Int, styled: StyledLayer?, context: ComposerContext) throws
  {
    let layer = graph.layers[index]
    let link = graph.inSpace.links[index]
    if let link { roots[index] = roots[link.targets[0]] }
    let attachment = link.flatMap {
      self.attachment(by: $0, root: roots[index], canvas: context.canvas)
    }
    let room = try RoomFinder(layer: layer, context: context).room(attached: attachment)

    guard let styled else {
      // What is placed on a missing layer moves up into its place.
      let point = room.rect.placing(width: 0, height: 0, at: room.alignment)
      let own = PlacementAnchor(bounds: point, room: room, across: room.alignment.x)
      anchors[index] = attachment?.anchor ?? own
      return
    }

    var measured = try styled.measured(in: room, context: context)
    for warning in measured.warnings { context.resources.warnings.add(warning) }
    if attachment != nil { measured = Self.aligningPlate(of: measured) }
    layers[index] = measured

    var anchor = PlacementAnchor(bounds: measured.bounds, room: room, across: measured.alignment.x)
    // A small picture in a column does not narrow the column for what follows.
    if let attachment, [.below, .above].contains(attachment.link.relation), layer.style.box.isEmpty
    {
      anchor.room = attachment.anchor.room
    }
    anchors[index] = anchor
  }

  /// Nil if there is nothing to attach to, since a panel goes only round what is there.
  private func attachment(
    by link: LayerGraph.Link, root: Int, canvas: Canvas
  ) -> RoomFinder.Attachment? {
    let present = link.targets.filter { link.relation != .around || graph.isShown[$0] }
    let targets = present.compactMap { anchors[$0] }
    guard var anchor = targets.first else { return nil }
    anchor.bounds = targets.reduce(.null) { $0.union($1.bounds) }

    var spareHeight: Double?
    if isStack(root), let inner = canvas.inner {
      let stack = bounds(ofStack: root)
      spareHeight = inner.height - (stack.isNull ? 0 : stack.height)
    }
    return RoomFinder.Attachment(link: link, anchor: anchor, spareHeight: spareHeight)
  }

  /// The gap to another layer is measured from the plate, so that takes the letters' position.
  private static func aligningPlate(of layer: MeasuredLayer) -> MeasuredLayer {
    func shift(alignment: Double, atStart: Double, atEnd: Double) -> Double {
      switch alignment {
      case 0: atStart
      case 1: atEnd
      default: 0
      }
    }
    let block = layer.block
    let bounds = layer.bounds
    let dx = shift(
      alignment: layer.alignment.x, atStart: block.minX - bounds.minX,
      atEnd: block.maxX - bounds.maxX)
    let dy = shift(
      alignment: layer.alignment.y, atStart: block.minY - bounds.minY,
      atEnd: block.maxY - bounds.maxY)
    return layer.moved(dx: dx, dy: dy)
  }

  // MARK: Stacks

  private func isStack(_ root: Int) -> Bool { graph.layers[root].style.isOn(\.stack) }

  private func members(ofStack root: Int) -> [Int] { roots.indices.filter { roots[$0] == root } }

  private func bounds(ofStack root: Int) -> Rect {
    members(ofStack: root).compactMap { layers[$0] }.reduce(.null) { $0.union($1.bounds) }
  }

  private mutating func alignStack(_ root: Int, within limit: Rect?) {
    let stack = bounds(ofStack: root)
    guard let room = anchors[root]?.room, !stack.isNull else { return }
    var top = room.rect.minY + (room.rect.height - stack.height) * room.down.fraction
    if let limit { top = max(min(top, limit.maxY - stack.height), limit.minY) }
    let distance = (top - stack.minY).rounded()
    for index in members(ofStack: root) {
      layers[index] = layers[index]?.moved(dx: 0, dy: distance)
    }
  }
}
