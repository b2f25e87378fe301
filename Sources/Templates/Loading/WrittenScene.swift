import Support
import Synchronization
import Values

/// A scene as the user wrote it, with its values compiled. Flags alone are a scene of one layer.
package struct WrittenScene: Sendable {
  /// What is laid over the scene if `when` holds, as a scene that extends it would be.
  struct Case: Sendable {
    /// Nil if it always holds.
    let when: Term?
    let scene: WrittenScene
  }

  static let version = 2
  /// Every text layer has this style.
  static let defaultStyle = "default"
  /// That of Markdown's code spans, whether or not a scene has it.
  static let codeStyle = "code"

  package var description = ""
  /// All that belongs to no layer.
  var clip = Declarations()
  var layers: [WrittenLayer] = []
  var cards: [WrittenLayer] = []
  var cases: [Case] = []
  var styles: [String: Declarations] = [:]
  var components: [String: Component] = [:]
  /// What holds where no brand's file says otherwise.
  var defaultBrand = WrittenBrand()
  package var vars: [String: RowValue] = [:]
  package var samples: [String: RowValue] = [:]
  /// Nil until it has been read whole.
  var survey: SceneSurvey?

  /// Each group comes before its layers. Cases are not looked into.
  var allLayers: [WrittenLayer] { (layers + cards.flatMap { $0.children ?? [] }).flattened }

  /// Every layer, card and case of one, under any of the scene's cases.
  var everyEntry: [WrittenLayer] {
    (layers + cards).withAllCases + cases.flatMap(\.scene.everyEntry)
  }

  /// The keys of the clip and of every style, card, layer and case.
  var allKeys: [Declarations] {
    let styles = styles.sorted { $0.key < $1.key }.map(\.value)
    let own =
      [clip] + styles + (cards + layers).withAllCases.flatMap { [$0.keys] + $0.keysOfComponent }
    return own
      + cases.flatMap { one in
        var rule = Declarations()
        rule.set(Declaration(.layer.when, one.when.map { [$0] } ?? []))
        return [rule] + one.scene.allKeys
      }
  }

  /// The variables that any of its values and rules may read.
  var names: [Name] { allKeys.flatMap(\.names) }

  /// This scene built on `base`. A layer with the id of one of the base's changes that one; others
  /// are added.
  func extending(_ base: WrittenScene) -> WrittenScene {
    var result = base

    if !description.isEmpty { result.description = description }
    result.clip = base.clip.overridden(by: clip)
    result.styles.merge(styles) { inherited, own in inherited.overridden(by: own) }
    result.components.merge(components) { _, own in own }
    result.defaultBrand = defaultBrand.completed(by: base.defaultBrand)
    result.vars.merge(vars) { _, own in own }
    result.samples = base.samples.filter { vars[$0.key] == nil }
    result.samples.merge(samples) { _, own in own }

    if base.cases.isEmpty {
      result.addLayers(of: self)
    } else {
      // The base's cases may bring the layers that this scene changes, and must not win over it.
      var last = self
      last.cases = []
      result.cases.append(Case(when: nil, scene: last))
    }
    result.cases += cases
    return result
  }

  private mutating func addLayers(of other: WrittenScene) {
    var patch = LayerPatch(other.layers)
    patch.apply(to: &layers)
    for index in cards.indices { patch.apply(inside: &cards[index], areNested: false) }
    layers += patch.unused
    if !other.cards.isEmpty { cards = other.cards }
  }

  /// The styles that `names` name, one over the other.
  func style(named names: [Term]) throws -> Declarations {
    try names.reduce(Declarations()) { merged, name in
      if let style = styles[name.text] { return merged.overridden(by: style) }
      guard name.text == Self.codeStyle else {
        throw Problem.unknown(
          "style", name.text, among: styles.keys.sorted(),
          otherwise: #"Define it under "styles" in a scene."#, at: name.place)
      }
      var monospaced = merged
      monospaced.set(.layer.font, to: "monospace", at: name.place)
      return monospaced
    }
  }

  /// What every text layer has.
  var standard: Declarations { styles[Self.defaultStyle] ?? Declarations() }
}

/// What every row needs to know of a scene, and so is found once.
final class SceneSurvey: Sendable {
  private static let count = Atomic(0)
  let names: [Name]
  let builtIns: Set<Name.BuiltIn>
  /// Of all layers that it may have.
  let ids: Set<String>
  let hasRules: Bool
  let namedFiles: [NamedFile]
  let steering: Steering
  /// Tells it from every other survey of the process.
  let number = count.add(1, ordering: .relaxed).newValue
  /// The scene under some of its cases, by their positions.
  let variants = Memo<[Int], WrittenScene>(capacity: 64)
  /// The scene's brand under each brand's file, and under none.
  let brands = Memo<String?, Brand>(capacity: 64)

  init(_ scene: WrittenScene) {
    let entries = scene.everyEntry
    names = scene.names.uniqued()
    builtIns = Set(names.compactMap(\.builtIn))
    ids = Set(entries.filter(\.hasContent).compactMap(\.id))
    namedFiles = scene.namedFiles
    steering = Steering(scene.allKeys)
    hasRules =
      !scene.cases.isEmpty
      || entries.contains { entry in
        let usesComponent = entry.component != nil || !entry.arguments.isEmpty
        return usesComponent || !entry.cases.isEmpty
          || [.layer.when, .layer.repeat].contains(where: entry.keys.has)
      }
  }
}
