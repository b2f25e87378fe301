import Document
import Support
import Syntax
import Values

/// Reads what one scene file says itself: its keys, layers, groups, cards and cases.
struct ScenePartReader {
  /// The keys of a scene, and of a case of one, that are no options.
  private static let partKeys = ["vars", "styles", "layers", "cards"]
  private static let fileKeys = [
    "$schema", "version", "description", "extends", "samples", "cases", "components",
    "default-brand",
  ]
  /// A style cannot say which layer it is, what sort, or whether it is there.
  static let styleOptions = LayerKeys.options.filter {
    ![.layer.id, .layer.style, .layer.when, .layer.repeat].contains($0)
      && $0.madeKind == nil && $0 != .layer.captions
  }
  static let cardOptions = Card.options + [.card.transition, .layer.when, .layer.repeat]
  /// Cases go by the size, so they cannot set it.
  static let clipOptionsOfCase = ClipKeys.options.filter { ![.clip.size, .clip.over].contains($0) }

  let reader: DeclarationReader
  var components: ComponentReader

  mutating func scene(_ json: JSON) throws -> WrittenScene {
    // Each may use those before it.
    for member in try json["components"]?.members() ?? [] {
      components.known[member.key] = try components.component(
        member.value, named: member.key, in: reader.folder)
    }
    var scene = try part(json, besides: Self.fileKeys)
    scene.components = components.known
    scene.defaultBrand =
      try json["default-brand"].map { try WrittenBrand($0, in: reader.folder) } ?? WrittenBrand()
    scene.description = try json["description"]?.setting().text ?? ""
    scene.samples = try variables(json["samples"])
    scene.cases = try cases(in: json).map { one in
      let part = try part(one, besides: ["when"])
      if let setting = part.clip.term(.clip.size) ?? part.clip.term(.clip.over) {
        throw Problem(
          "a case cannot change the size, since cases go by it",
          fix: "Put this at the top of the scene, with a variable.", at: setting.place)
      }
      return WrittenScene.Case(
        when: try one["when"].map { try reader.term($0, of: .layer.when) }, scene: part)
    }
    return scene
  }

  private func part(_ json: JSON, besides otherKeys: [String]) throws -> WrittenScene {
    var scene = WrittenScene()

    scene.clip = try reader.declarations(
      json, options: ClipKeys.options, besides: Self.partKeys + otherKeys)
    scene.vars = try variables(json["vars"])
    scene.styles = try table(json["styles"]) {
      try reader.declarations($0, options: Self.styleOptions)
    }
    scene.layers = try layers(in: json, depth: 0) ?? []
    scene.cards = try (json["cards"]?.elements() ?? []).mapGatheringErrors { card in
      var card = try entry(card, options: Self.cardOptions, depth: 0)
      card.children = card.children ?? []
      return card
    }
    return scene
  }

  /// `depth` is the number of groups round them.
  private func layers(in holder: JSON, depth: Int) throws -> [WrittenLayer]? {
    guard let list = holder["layers"] else { return nil }
    try Limits.checkNesting(depth, of: "this group", at: holder.place)
    return try list.elements().mapGatheringErrors { try layer($0, depth: depth + 1) }
  }

  func layer(_ json: JSON, depth: Int) throws -> WrittenLayer {
    var layer = try entry(json, options: LayerKeys.options, besides: ["use", "vars"], depth: depth)
    try readComponent(in: json, into: &layer)
    for (index, one) in try cases(in: json).enumerated() {
      try readComponent(in: one, into: &layer.cases[index])
    }
    return layer
  }

  private func readComponent(in json: JSON, into layer: inout WrittenLayer) throws {
    layer.arguments = try table(json["vars"], reader.argument)
    guard let name = try json["use"]?.setting() else { return }
    layer.component = try components.component(named: name, from: reader.folder)
    try layer.component?.variables.checkNames(of: layer.arguments)
  }

  private func entry(_ json: JSON, options: [Option], besides ownKeys: [String] = [], depth: Int)
    throws -> WrittenLayer
  {
    func read(_ json: JSON, besides otherKeys: [String]) throws -> WrittenLayer {
      WrittenLayer(
        keys: try reader.declarations(json, options: options, besides: ownKeys + otherKeys),
        children: try layers(in: json, depth: depth), place: json.place)
    }
    var layer = try read(json, besides: ["layers", "cases"])
    layer.cases = try cases(in: json).map { try read($0, besides: ["layers"]) }
    if let repeated = layer.cases.lazy.compactMap({ $0.keys.term(.layer.repeat) }).first {
      throw Problem(
        "a case cannot repeat", fix: #"Put "repeat" beside "cases"."#, at: repeated.place)
    }
    return layer
  }

  private func cases(in holder: JSON) throws -> [JSON] {
    let cases = try holder["cases"]?.elements() ?? []
    guard cases.count <= Limits.layers else {
      throw Limits.exceeded(
        "there are \(cases.count.grouped) cases", limit: Limits.layers.grouped, at: holder.place)
    }
    for one in cases where try !one.members().contains(where: { $0.key == "when" }) {
      throw Problem(#"the case has no "when""#, fix: "Say when it holds.", at: one.place)
    }
    return cases
  }

  private func variables(_ json: JSON?) throws -> [String: RowValue] {
    let source = ValueSource(.scene, folders: [reader.folder])
    return try table(json) { RowValue($0, from: source, at: $0.place) }
  }

  private func table<Value>(_ json: JSON?, _ read: (JSON) throws -> Value) throws -> [String: Value]
  {
    var table: [String: Value] = [:]
    for member in try json?.members() ?? [] { table[member.key] = try read(member.value) }
    return table
  }
}
