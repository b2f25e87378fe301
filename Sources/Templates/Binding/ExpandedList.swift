import Document

/// A list of layers after its rules, in which every relation still finds what it names.
struct ExpandedList {
  /// A layer that is there, or the stand-in for one that is not.
  private struct Entry {
    let layer: WrittenLayer
    let isStandIn: Bool
  }

  private var entries: [Entry] = []
  /// For each repeated layer, the ids of its copies.
  private var copyIDs: [String: [String]] = [:]

  /// `layer` is what `written` has become, or nil if it is left out.
  mutating func add(_ layer: WrittenLayer?, for written: WrittenLayer, scope: Scope?) {
    let kept = layer ?? Self.standIn(for: written, scope: scope)
    entries.append(Entry(layer: kept, isStandIn: layer == nil))
  }

  mutating func add(copies: [WrittenLayer?], of written: WrittenLayer, scope: Scope?) {
    let numbered = copies.enumerated().compactMap { index, copy in
      copy.map { Self.numbering($0, with: index + 1) }
    }
    guard !numbered.isEmpty else { return add(nil, for: written, scope: scope) }
    entries += numbered.map { Entry(layer: $0, isStandIn: false) }
    if let id = written.id { copyIDs[id] = numbered.compactMap(\.id) }
  }

  var layers: [WrittenLayer] {
    let needed = neededStandIns
    let kept = entries.indices.filter { !entries[$0].isStandIn || needed.contains($0) }
    return kept.map { namingCopies(in: entries[$0].layer) } + maskKeepers
  }

  /// For each layer that is left out, an empty picture with those of its masks that are there, so
  /// that they are not drawn in its absence.
  private var maskKeepers: [WrittenLayer] {
    let absent = entries.filter { $0.isStandIn && $0.layer.keys.has(.layer.mask) }
    guard !absent.isEmpty else { return [] }
    let present = Set(entries.filter { !$0.isStandIn }.compactMap(\.layer.id))
    return absent.compactMap { entry in
      var keeper = namingCopies(in: entry.layer)
      let masks = keeper.keys.terms(.layer.mask).filter { present.contains($0.text) }
      keeper.keys = keeper.keys.filter { $0 == .layer.image }
      keeper.keys.set(Declaration(.layer.mask, masks))
      return masks.isEmpty ? nil : keeper
    }
  }

  /// The positions of the stand-ins that others are placed or timed by. Layers that stand in for
  /// each other may share an id.
  private var neededStandIns: Set<Int> {
    var standIns: [String: Int] = [:]
    for (index, entry) in entries.enumerated().reversed() where entry.isStandIn {
      if let id = entry.layer.id { standIns[id] = index }
    }
    guard !standIns.isEmpty else { return [] }
    let hasRelations = entries.contains {
      !$0.isStandIn && Option.relations.contains(where: $0.layer.keys.has)
    }
    guard hasRelations else { return [] }
    var waiting = entries.filter { !$0.isStandIn }.map(\.layer)
    for id in waiting.compactMap(\.id) + copyIDs.keys { standIns[id] = nil }

    var needed: Set<Int> = []
    while let layer = waiting.popLast() {
      for target in Option.relations.flatMap(layer.keys.terms) {
        guard let index = standIns.removeValue(forKey: target.text) else { continue }
        needed.insert(index)
        waiting.append(entries[index].layer)
      }
    }
    return needed
  }

  /// A relation to a repeated layer is one to all of its copies, or in time to the last.
  private func namingCopies(in layer: WrittenLayer) -> WrittenLayer {
    guard !copyIDs.isEmpty else { return layer }
    var renamed = layer
    for option in Option.relations where layer.keys.has(option) {
      let targets = layer.keys.terms(option).flatMap { target in
        copyIDs[target.text]?.map { Term($0, at: target.place).compiled(for: option) } ?? [target]
      }
      renamed.keys.set(Declaration(option, targets))
    }
    return renamed
  }

  /// An empty picture in the layer's place, so that what is placed on it closes up.
  private static func standIn(for layer: WrittenLayer, scope: Scope?) -> WrittenLayer {
    var keys = layer.keys.filter {
      $0 == .layer.id || Option.relations.contains($0) || Option.placingAndTiming.contains($0)
    }
    if layer.keys.has(.layer.repeat) {
      // There is no item to fill these with.
      keys = keys.changed { Declaration($0.option, $0.terms.filter(\.isConstant)) }
    }
    keys.set(.layer.image, to: "", at: layer.place)
    return WrittenLayer(keys: keys, place: layer.place, scope: scope)
  }

  /// A copy with its number after every id inside it.
  private static func numbering(_ layer: WrittenLayer, with number: Int) -> WrittenLayer {
    func numbered(_ id: String) -> String { "\(id).\(number)" }
    return layer.renaming([.layer.id], by: numbered).renamingLayers(by: numbered)
  }
}
