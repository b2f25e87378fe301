import Document
import Support

/// A scene as the user wrote it, each value with its origin. Flags alone are a scene of one layer.
package struct WrittenScene: Sendable {
  /// What is laid over the scene if `when` holds, as a scene that extends it would be.
  struct Case: Sendable {
    /// Nil if it always holds.
    let when: Setting?
    let scene: WrittenScene
  }

  /// Every text layer has this style.
  static let defaultStyle = "default"

  /// The newest among its file and those that it extends.
  var version = SceneVersion.one
  package var description = ""
  /// All that belongs to no layer.
  var clip = Settings()
  var layers: [WrittenLayer] = []
  var cards: [WrittenLayer] = []
  var cases: [Case] = []
  var styles: [String: Settings] = [:]
  package var vars: [String: Setting] = [:]
  package var samples: [String: Setting] = [:]
  /// Nil if it has no use for `RuleApplier`.
  var rules: SceneRules?
  /// Found once, when it has been read.
  var namedFiles: [NamedFile] = []

  /// Each group comes before its layers. Cases are not looked into.
  var allLayers: [WrittenLayer] { (layers + cards.flatMap { $0.children ?? [] }).flattened }

  /// Every layer, card and case of one, under any of the scene's cases.
  var everyEntry: [WrittenLayer] {
    (layers + cards).withAllCases + cases.flatMap(\.scene.everyEntry)
  }

  /// The settings of the clip and of every style, card, layer and case.
  var allSettings: [Settings] {
    let styles = styles.sorted { $0.key < $1.key }.map(\.value)
    let own = [clip] + styles + (cards + layers).withAllCases.map(\.settings)
    return own + cases.flatMap(\.allSettings)
  }

  /// The names in the placeholders and rules of all values.
  var placeholders: [String] { allSettings.flatMap(\.placeholders) }

  /// The index in `allLayers` of the text that flags replace: the first that is not placed on
  /// another layer.
  var mainText: Int? {
    let layers = allLayers
    let texts = layers.indices.filter { layers[$0].isText }
    let standing = texts.first { index in
      !Relation.spatial.contains { layers[index].settings.has($0.option) }
    }
    return standing ?? texts.first
  }

  /// This scene built on `base`. A layer with the id of one of the base's changes that one; others
  /// are added.
  func extending(_ base: WrittenScene) -> WrittenScene {
    var result = base
    result.version = max(version, base.version)
    if !description.isEmpty { result.description = description }
    result.clip = base.clip.overridden(by: clip)
    result.styles.merge(styles) { inherited, own in inherited.overridden(by: own) }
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

  /// Markdown's code spans need a style, whether or not a scene has one.
  private static func builtInStyle(_ name: Setting) -> Settings? {
    guard name.text == MarkdownText.codeStyle else { return nil }
    var style = Settings()
    style.add(Setting("monospace", at: name.place), for: .layer.font)
    return style
  }

  /// The styles that `settings` name, one over the other.
  func style(namedIn settings: Settings) throws -> Settings {
    var merged = Settings()
    for name in settings.all(.layer.style) {
      guard let style = styles[name.text] ?? Self.builtInStyle(name) else {
        throw Problem.unknown(
          "style", name.text, among: styles.keys.sorted(),
          otherwise: #"Define it under "styles" in a scene."#, at: name.place)
      }
      merged = merged.overridden(by: style)
    }
    return merged
  }
}

extension WrittenScene.Case {
  fileprivate var allSettings: [Settings] {
    var rule = Settings()
    rule.replace(.layer.when, with: when.map { [$0] } ?? [])
    return [rule] + scene.allSettings
  }
}
