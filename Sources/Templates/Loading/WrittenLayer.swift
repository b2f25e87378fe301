import Document
import Support

/// One entry of `layers` or of `cards`, as the user wrote it. A card is a group with a clip's keys.
struct WrittenLayer: Sendable {
  /// The keys of which a layer needs one, unless it is a group.
  private static let contentOptions: [Option] =
    [.layer.text, .layer.textFile, .layer.count, .layer.captions] + Option.figureMakers

  var keys = Declarations()
  /// Nil unless it is a group or a card.
  var children: [WrittenLayer]?
  /// Each is laid over the layer if its `when` holds.
  var cases: [WrittenLayer] = []
  /// What its `use` names, until the rules have put that in its place.
  var component: Component?
  /// Its `vars`, for the component.
  var arguments: [String: Argument] = [:]
  var place: Place?
  /// The variables that it sees, if they are not the scene's: those of a copy, or of a group in
  /// another direction.
  var scope: Scope?

  var id: String? { keys.term(.layer.id)?.text }
  var isGroup: Bool { children != nil }
  var isText: Bool {
    !isGroup && component == nil && !isCaptions && !Option.figureMakers.contains(where: keys.has)
  }
  var hasContent: Bool {
    isGroup || isCaptions || component != nil || Self.contentOptions.contains(where: keys.mentions)
  }

  /// A layer with nothing but a caption style waits for the file that a flag brings.
  var isCaptions: Bool {
    if keys.has(.layer.captions) { return true }
    return keys.has(.layer.captionStyle) && !isGroup
      && !Self.contentOptions.contains(where: keys.has)
  }

  /// More than one if a variable chooses the shape.
  var possibleKinds: [LayerKind] {
    if let own = component?.layer {
      return ([own] + own.cases.map(own.applying)).flatMap(\.possibleKinds).uniqued()
    }
    if isGroup { return [.group] }
    guard !isCaptions, let maker = Option.figureMakers.first(where: keys.has) else {
      return [.text]
    }
    guard maker == .layer.shape else { return maker.madeKind.map { [$0] } ?? [] }
    let shape = try? keys.value(of: Option.layer.shape)
    return shape.map { [$0.kind] } ?? Shape.allCases.map(\.kind)
  }

  func takes(_ option: Option) -> Bool {
    possibleKinds.contains(where: option.layerKinds.contains)
  }

  /// The layer with one of its cases, whose `layers` take the place of its own.
  func applying(_ chosen: WrittenLayer) -> WrittenLayer {
    var layer = self
    layer.keys = keys.overridden(by: chosen.keys.without(.layer.when))
    layer.children = chosen.children ?? children
    layer.takeComponent(of: chosen)
    return layer
  }

  /// The layer as a scene that extends its own changes it. That scene also wins over the cases.
  func changed(by change: WrittenLayer) -> WrittenLayer {
    var layer = self
    layer.keys = keys.overridden(by: change.keys)
    layer.takeComponent(of: change)
    for index in layer.cases.indices {
      layer.cases[index].arguments = cases[index].arguments.filter {
        change.arguments[$0.key] == nil
      }
      layer.cases[index].keys = cases[index].keys.filter {
        $0 == .layer.when || !change.keys.mentions($0)
      }
    }
    layer.cases += change.cases
    if let changes = change.children {
      var children = children ?? []
      var patch = LayerPatch(changes)
      patch.apply(to: &children, areNested: true)
      layer.children = children + patch.unused
    }
    return layer
  }

  /// Arguments add up, unless the component is replaced.
  private mutating func takeComponent(of other: WrittenLayer) {
    if let replacement = other.component, replacement !== component {
      component = replacement
      arguments = [:]
    }
    arguments.merge(other.arguments) { _, new in new }
  }

  /// With other ids for all that it holds, and for what their relations name.
  func renamingLayers(by rename: (String) -> String) -> WrittenLayer {
    var layer = self
    layer.children = children?.map {
      $0.renaming([.layer.id] + Option.relations, by: rename).renamingLayers(by: rename)
    }
    return layer
  }

  func renaming(_ options: [Option], by rename: (String) -> String) -> WrittenLayer {
    var layer = self
    for option in options where keys.has(option) {
      let terms = keys.terms(option).map { old in
        var term = Term(rename(old.text), at: old.place).compiled(for: option)
        term.owner = old.owner
        return term
      }
      layer.keys.set(Declaration(option, terms))
    }
    return layer
  }
}

extension [WrittenLayer] {
  /// These layers and all that they hold, each group before its own.
  var flattened: [WrittenLayer] {
    var all: [WrittenLayer] = []
    func add(_ layers: [WrittenLayer]) {
      for index in layers.indices {
        all.append(layers[index])
        if let children = layers[index].children { add(children) }
      }
    }
    add(self)
    return all
  }

  /// The index of the text that flags replace: the first that is not placed on another layer.
  var mainText: Int? {
    let standing = firstIndex { layer in
      layer.isText && !Relation.spatial.contains { layer.keys.has($0.option) }
    }
    return standing ?? firstIndex(where: \.isText)
  }

  /// The same, with every case and what that holds.
  var withAllCases: [WrittenLayer] {
    flatMap { [$0] + (($0.children ?? []) + $0.cases).withAllCases }
  }
}

/// The layers of a scene that extends another. Those with the id of one of the base's change it.
struct LayerPatch {
  /// Those that have changed nothing so far.
  private(set) var unused: [WrittenLayer]
  private var used: [String: WrittenLayer] = [:]

  init(_ layers: [WrittenLayer]) { unused = layers }

  mutating func apply(to layers: inout [WrittenLayer], areNested: Bool = false) {
    for index in layers.indices {
      apply(inside: &layers[index])
      guard let change = change(for: layers[index], isNested: areNested) else { continue }
      layers[index] = layers[index].changed(by: change)
    }
  }

  /// Changes what a group or a card holds, in any of its cases.
  mutating func apply(inside holder: inout WrittenLayer, areNested: Bool = true) {
    if var children = holder.children {
      apply(to: &children, areNested: areNested)
      holder.children = children
    }
    for index in holder.cases.indices { apply(inside: &holder.cases[index]) }
  }

  /// A change serves one plain layer, so that two cards can be changed apart. It serves all of
  /// those that may be alternatives to each other.
  private mutating func change(for layer: WrittenLayer, isNested: Bool) -> WrittenLayer? {
    guard let id = layer.id else { return nil }
    if let index = unused.firstIndex(where: { $0.id == id }) {
      used[id] = unused.remove(at: index)
      return used[id]
    }
    return isNested || layer.keys.has(.layer.when) ? used[id] : nil
  }
}
