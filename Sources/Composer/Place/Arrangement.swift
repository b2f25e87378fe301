import Document
import Raster
import Support

/// The layers of one list, each at its size and position.
struct Arrangement: Sendable {
  let graph: LayerGraph
  /// Nil for a layer that is left out.
  private(set) var layers: [MeasuredLayer?]
  private var anchors: [PlacementAnchor?]
  /// For each layer, the one at the start of its chain of relations.
  private var roots: [Int]
  /// What has come up in these layers and in those that they hold.
  private(set) var findings: [Problem] = []
  private(set) var concessions: [Concession] = []

  /// `lined` are the layers to which a row or column has given their places, by their positions.
  init(_ styled: StyledLayers, lined: [Int: MeasuredLayer] = [:], context: ComposerContext) throws {
    graph = styled.graph
    layers = graph.layers.map { _ in nil }
    anchors = graph.layers.map { _ in nil }
    roots = Array(graph.layers.indices)
    for index in graph.inSpace.order {
      if let layer = lined[index] {
        keep(layer, at: index, in: Room(rect: layer.bounds))
        continue
      }
      let layer = graph.layers[index]
      try layer.blaming {
        try locating(at: layer.place) {
          try arrange(index, styled: styled.layers[index], context: context)
        }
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
    let finder = RoomFinder(layer: layer, context: context)

    // A panel goes only round what is there.
    if let styled, link == nil || attachment != nil {
      do {
        let room = try finder.room(attached: attachment)
        return try place(styled, at: index, in: room, attachment: attachment, context: context)
      } catch let problem as Problem where problem.isMisfit && layer.style.isOn(\.optional) {
        concessions.append(.dropped(layer))
      }
    }
    // What is placed on a missing layer moves up into its place.
    anchors[index] = try attachment?.anchor ?? PlacementAnchor(pointIn: finder.room(attached: nil))
  }

  private mutating func place(
    _ styled: StyledLayer, at index: Int, in room: Room, attachment: RoomFinder.Attachment?,
    context: ComposerContext
  ) throws {
    let measured = try styled.layer.blaming(room: room.rect) {
      try styled.measured(in: room, context: context)
    }
    // The gap to another layer is measured from the plate.
    let isAligned = attachment == nil || (room.holdsPlates && styled.hasPlate)
    keep(isAligned ? measured : measured.aligningPlate, at: index, in: room)
    findings += IdleKeyCheck.problems(outsideFlow: styled.layer)

    // A small picture in a column does not narrow the column for what follows.
    guard let attachment, styled.layer.style.box.isEmpty else { return }
    if [.below, .above].contains(attachment.link.relation) {
      anchors[index]?.room = attachment.anchor.room
    }
  }

  private mutating func keep(_ layer: MeasuredLayer, at index: Int, in room: Room) {
    layers[index] = layer
    anchors[index] = PlacementAnchor(bounds: layer.bounds, room: room, across: layer.alignment.x)
    findings += layer.findings.map { layer.styled.layer.blamed(for: $0, in: layer.bounds) }
    concessions += layer.concessions
  }

  /// Nil if there is nothing to attach to.
  private func attachment(
    by link: LayerGraph.Link, root: Int, canvas: Canvas
  ) -> RoomFinder.Attachment? {
    let present = link.targets.filter { link.relation != .around || layers[$0] != nil }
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
