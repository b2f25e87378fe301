import Support

/// A scene as the user wrote it, each value with its origin. Flags alone are a scene of one layer.
package struct SceneDocument: Sendable {
  package struct Layer: Sendable {
    var settings = Settings()
    var place: Place?

    var id: String? { settings[.id]?.text }
    var isText: Bool { settings[.image] == nil && settings[.shape] == nil }
  }

  /// A stretch of the clip with layers of its own.
  struct Card: Sendable {
    var settings = Settings()
    var layers: [Layer] = []
  }

  package static let version = 1
  /// Every text layer has this style.
  static let defaultStyle = "default"

  package var description = ""
  /// All that belongs to no layer.
  package var clip = Settings()
  /// They last through all cards, and lie behind the cards' own layers.
  var layers: [Layer] = []
  var cards: [Card] = []
  var styles: [String: Settings] = [:]
  package var vars: [String: Setting] = [:]
  package var samples: [String: Setting] = [:]

  var allLayers: [Layer] { layers + cards.flatMap(\.layers) }

  /// The place in `allLayers` of the text that flags replace: the first that is not placed on another layer.
  var mainText: Int? {
    let texts = allLayers.enumerated().filter(\.element.isText)
    return
      (texts.first { text in Room.relations.allSatisfy { text.element.settings[$0] == nil } }
      ?? texts.first)?
      .offset
  }

  /// The names in the placeholders of all values.
  var placeholders: [String] {
    ([clip] + styles.values + cards.map(\.settings) + allLayers.map(\.settings)).flatMap(
      \.placeholders)
  }

  /// Changes each layer, which comes with its place in `allLayers`.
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

  /// This scene built on `base`. A layer with the id of one of the base's changes that one; others are added.
  func extending(_ base: SceneDocument) -> SceneDocument {
    var result = base
    var added = layers
    result.updateLayers { layer, _ in
      guard let index = added.firstIndex(where: { $0.id != nil && $0.id == layer.id }) else {
        return
      }
      layer.settings = layer.settings.overridden(by: added.remove(at: index).settings)
    }
    result.layers += added
    if !description.isEmpty { result.description = description }
    if !cards.isEmpty { result.cards = cards }
    result.clip = base.clip.overridden(by: clip)
    result.styles.merge(styles) { $0.overridden(by: $1) }
    result.vars.merge(vars) { _, own in own }
    result.samples = base.samples.filter { vars[$0.key] == nil }.merging(samples) { _, own in own }
    return result
  }

  /// The styles that `settings` name, one over the other.
  func style(namedIn settings: Settings) throws -> Settings {
    try settings.values(.style) { name in
      guard let style = styles[name] else {
        throw Problem.unknown(
          "style", name, among: styles.keys.sorted(),
          otherwise: #"Define it under "styles" in a scene."#)
      }
      return style
    }.reduce(Settings()) { $0.overridden(by: $1) }
  }
}
