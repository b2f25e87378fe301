import Document
import Support

/// A scene as the user wrote it, each value with its origin. Flags alone are a scene of one layer.
package struct WrittenScene: Sendable {
  /// One entry of `layers`.
  struct Layer: Sendable {
    var settings = Settings()
    var place: Place?

    var id: String? { settings[.layer.id]?.text }
    var isText: Bool { !settings.has(.layer.image) && !settings.has(.layer.shape) }

    /// More than one if a variable chooses the shape.
    var possibleKinds: [LayerKind] {
      if isText { return [.text] }
      if settings.has(.layer.image) { return [.picture] }
      switch try? settings.value(of: Option.layer.shape) {
      case .rectangle: return [.rectangle]
      case .ellipse: return [.ellipse]
      case nil: return [.rectangle, .ellipse]
      }
    }

    func takes(_ option: Option) -> Bool {
      possibleKinds.contains(where: option.layerKinds.contains)
    }
  }

  /// One entry of `cards`.
  struct Card: Sendable {
    var settings = Settings()
    var layers: [Layer] = []
  }

  /// Every text layer has this style.
  static let defaultStyle = "default"

  /// The newest among its file and those that it extends.
  var version = SceneVersion.one
  package var description = ""
  /// All that belongs to no layer.
  var clip = Settings()
  var layers: [Layer] = []
  var cards: [Card] = []
  var styles: [String: Settings] = [:]
  package var vars: [String: Setting] = [:]
  package var samples: [String: Setting] = [:]

  var allLayers: [Layer] { layers + cards.flatMap(\.layers) }

  /// The settings of the clip and of every style, card and layer.
  var allSettings: [Settings] {
    let styles = styles.sorted { $0.key < $1.key }.map(\.value)
    return [clip] + styles + cards.map(\.settings) + allLayers.map(\.settings)
  }

  /// The names in the placeholders of all values.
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

  /// Changes each layer, which comes with its index in `allLayers`.
  mutating func updateLayers(_ update: (inout Layer, Int) throws -> Void) rethrows {
    for index in layers.indices { try update(&layers[index], index) }
    var passed = layers.count
    for card in cards.indices {
      for index in cards[card].layers.indices {
        try update(&cards[card].layers[index], passed + index)
      }
      passed += cards[card].layers.count
    }
  }

  /// This scene built on `base`. A layer with the id of one of the base's changes that one; others
  /// are added.
  func extending(_ base: WrittenScene) -> WrittenScene {
    var result = base
    var added = layers
    result.updateLayers { layer, _ in
      guard let id = layer.id, let index = added.firstIndex(where: { $0.id == id }) else { return }
      layer.settings = layer.settings.overridden(by: added.remove(at: index).settings)
    }
    result.layers += added

    result.version = max(version, base.version)
    if !description.isEmpty { result.description = description }
    if !cards.isEmpty { result.cards = cards }
    result.clip = base.clip.overridden(by: clip)
    result.styles.merge(styles) { inherited, own in inherited.overridden(by: own) }
    result.vars.merge(vars) { _, own in own }
    result.samples = base.samples.filter { vars[$0.key] == nil }
    result.samples.merge(samples) { _, own in own }
    return result
  }

  /// The styles that `settings` name, one over the other.
  func style(namedIn settings: Settings) throws -> Settings {
    var merged = Settings()
    for name in settings.all(.layer.style) {
      guard let style = styles[name.text] else {
        throw Problem.unknown(
          "style", name.text, among: styles.keys.sorted(),
          otherwise: #"Define it under "styles" in a scene."#, at: name.place)
      }
      merged = merged.overridden(by: style)
    }
    return merged
  }
}
