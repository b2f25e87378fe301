import Raster
import Support

/// The layers of a scene or a card, each at its size and place.
struct Arrangement {
  let graph: LayerGraph
  /// Nil for a layer that is left out, since its text or picture is empty.
  private(set) var layers: [PlacedLayer?]
  private var anchors: [Room.Anchor?]
  /// For each layer, the one at the start of its chain of relations.
  private var roots: [Int]

  init(_ documents: [SceneDocument.Layer], context: LayerContext) throws {
    graph = try LayerGraph(documents)
    (layers, anchors, roots) = (
      documents.map { _ in nil }, documents.map { _ in nil }, Array(documents.indices)
    )
    for index in try graph.order(by: Room.relations) {
      try locating(at: documents[index].place) { try place(index, context: context) }
    }
    for root in documents.indices
    where try roots[root] == root && documents[root].settings.isOn(.stack) {
      alignStack(root, within: context.canvas.safe)
    }
  }

  private func bounds(ofStack root: Int) -> Rect {
    layers.indices.filter { roots[$0] == root }.reduce(.null) {
      $0.union(layers[$1]?.bounds ?? .null)
    }
  }

  private mutating func place(_ index: Int, context: LayerContext) throws {
    let (document, relation) = (
      graph.layers[index], try graph.relation(of: index, among: Room.relations)
    )
    // A panel goes only round what is there.
    let targets =
      relation?.targets.filter { relation?.kind != .around || layers[$0] != nil }.compactMap {
        anchors[$0]
      } ?? []
    var anchor = targets.first
    anchor?.bounds = targets.reduce(.null) { $0.union($1.bounds) }
    roots[index] = relation.map { roots[$0.targets[0]] } ?? index
    let stack = bounds(ofStack: roots[index])
    let isStacked = try graph.layers[roots[index]].settings.isOn(.stack)
    let room = try Room(
      document.settings, on: context.canvas,
      relation: relation.flatMap { relation in anchor.map { (relation.kind, $0) } },
      spare: isStacked
        ? context.canvas.inner.map { $0.height - (stack.isNull ? 0 : stack.height) } : nil,
      bleeds: document.settings[.shape] != nil || document.settings[.fit]?.text.folded == "cover")
    if relation?.kind != .around || !targets.isEmpty {
      layers[index] = try PlacedLayer(document, in: room, context: context)
    }
    guard let layer = layers[index] else {
      // What is placed on a missing layer moves up into its place.
      let point = Point(
        x: room.alignment.across.fraction(in: .ltr), y: room.alignment.down.fraction)
      return anchors[index] =
        anchor
        ?? Room.Anchor(
          bounds: room.rect.placing(width: 0, height: 0, at: point), room: room, across: point.x)
    }
    // A small picture in a column does not narrow the column for what follows.
    let isInColumn =
      (relation?.kind == .below || relation?.kind == .above) && document.settings[.box] == nil
    anchors[index] = Room.Anchor(
      bounds: layer.bounds, room: isInColumn ? anchor?.room ?? room : room,
      across: layer.alignment.x)
  }

  private mutating func alignStack(_ root: Int, within limit: Rect?) {
    let stack = bounds(ofStack: root)
    guard let room = anchors[root]?.room, !stack.isNull else { return }
    var top = room.rect.minY + (room.rect.height - stack.height) * room.alignment.down.fraction
    if let limit { top = max(min(top, limit.maxY - stack.height), limit.minY) }
    for index in layers.indices where roots[index] == root {
      layers[index]?.move(down: (top - stack.minY).rounded())
    }
  }
}
