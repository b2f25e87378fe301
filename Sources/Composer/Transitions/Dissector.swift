import Effects
import Motion
import Raster
import Rendering

/// Makes the pieces of a card for a morph: it opens the groups that hold something that travels,
/// names the layers, and asks their nodes for their parts.
struct Dissector {
  /// What the groups round a layer do to it.
  private struct Surroundings {
    var opacity = 1.0
    var clip: RoundedBox?
    var carrier: Int?
    var carrierName: String?
  }

  let view: MorphView
  /// For each id that travels, the name that it shares with its partner.
  let names: [String: String]
  let frameCount: Int
  let rate: Fraction

  /// From the back to the front.
  func pieces(of layers: [TimedLayer]) throws -> [MorphPiece] {
    var pieces: [MorphPiece] = []
    let ids = Set(names.keys)
    for layer in layers { try add(layer, amid: Surroundings(), travelling: ids, to: &pieces) }
    return pieces
  }

  private func add(
    _ layer: TimedLayer, amid outer: Surroundings, travelling ids: Set<String>,
    to pieces: inout [MorphPiece]
  ) throws {
    if view.isFrozen, !layer.frames.contains(view.moment.frame) { return }
    let name = layer.measured.styled.layer.id.flatMap { names[$0] }
    guard let group = layer.measured.group, layer.measured.holds(anyOf: ids), layer.onlyPlaces
    else {
      var whole = piece(of: layer, in: try seenFrame(of: layer), amid: outer)
      let words = layer.measured.family.compactMap(\.styled.description)
      whole.name = name ?? likeness(of: layer, saying: words, amid: outer)
      if name != nil { whole.parts = try node(of: layer).parts(in: view) }
      pieces.append(whole)
      return
    }

    var bare = layer
    bare.node = BoxNode(
      at: layer.origin, panel: group.panel.isEmpty ? [group.outline] : group.panel)
    var panel = piece(of: bare, in: layer.measured.bounds, amid: outer)
    panel.name = name ?? likeness(of: layer, saying: [], amid: outer)
    panel.parts = try node(of: bare).parts(in: view)
    var inner = outer
    inner.opacity *= layer.opacity
    if layer.measured.style.isOn(\.clip) {
      inner.clip = RoundedBox(layer.measured.box, radius: group.radius)
    }
    if name != nil {
      inner.carrier = pieces.count
      inner.carrierName = name
    }
    pieces.append(panel)
    for child in layer.children { try add(child, amid: inner, travelling: ids, to: &pieces) }
  }

  /// Where `animate` has left a layer, or the part of it that its masks show.
  private func seenFrame(of layer: TimedLayer) throws -> Rect {
    let frame = layer.measured.bounds
    guard layer.mover != nil || !layer.masking.masks.isEmpty else { return frame }
    let seen = try view.survey(of: node(of: layer)).bounds
    guard seen.width > 0 else { return frame }
    guard layer.masking.masks.isEmpty else { return seen }
    var unmoved = layer
    unmoved.motion = nil
    let rest = try view.survey(of: node(of: unmoved)).bounds
    return frame.offsetBy(dx: seen.midX - rest.midX, dy: seen.midY - rest.midY)
  }

  private func piece(of layer: TimedLayer, in frame: Rect, amid outer: Surroundings) -> MorphPiece {
    var piece = MorphPiece(node(of: layer), frame: frame, in: view)
    piece.carrier = outer.carrier
    piece.clip = outer.clip
    piece.groupOpacity = outer.opacity
    return piece
  }

  /// A name for a layer that has no partner by its id. If the other card has the same thing in the
  /// same place, or in the same group, it stays and does not blink.
  private func likeness(
    of layer: TimedLayer, saying words: [String], amid outer: Surroundings
  ) -> String {
    let kind = layer.measured.styled.layer.kind
    let place = outer.carrierName ?? "\(layer.measured.bounds)"
    return (["", kind.rawValue, place] + words).joined(separator: "\n")
  }

  private func node(of layer: TimedLayer) -> GroupNode {
    layer.group(inClipOf: frameCount, rate: rate)
  }
}

extension TimedLayer {
  /// Whether a group's layers look the same without it, but for its opacity and its clip.
  fileprivate var onlyPlaces: Bool {
    masking.isPlain && motion == nil && filters == nil && (node as? MovingBoxNode)?.reshapes != true
  }
}
