import Document
import Motion
import Platform
import Support

extension FilledScene {
  /// A scene file that renders the same frames from any folder. `rate` is the clip's, if it is not
  /// the one that the scene would give by itself.
  package func portableJSON(rate: Fraction?) throws -> JSON {
    var writer = SceneWriter(filled: self, isPortable: true)
    return try writer.json(rate: rate)
  }

  /// All that the scene says, with its paths as they were given.
  package func json(rate: Fraction?) throws -> JSON {
    var writer = SceneWriter(filled: self, isPortable: false)
    return try writer.json(rate: rate)
  }
}

/// Writes a filled scene as one file, in the newest version among its sources.
private struct SceneWriter {
  private typealias Members = [(String, JSON)]

  private static let usedByGroups: [Option] = [
    .layer.lang, .layer.direction, .layer.align, .layer.valign,
  ]

  private let filled: FilledScene
  /// Whether the file is for reading again, from any folder.
  private let isPortable: Bool
  /// What relative paths are joined to.
  private let folder: String
  /// The variables that the texts still use.
  private var variables = PortableVariables()

  private var scene: WrittenScene { filled.scene }

  init(filled: FilledScene, isPortable: Bool) {
    self.filled = filled
    self.isPortable = isPortable
    folder = isPortable ? Files.resolved(".") : "."
  }

  mutating func json(rate: Fraction?) throws -> JSON {
    var clip = scene.clip
    if let rate, !clip.has(.clip.over) {
      clip.replace(.clip.fps, with: [Setting("\(rate)", at: nil)])
    }
    let layers = try list(scene.layers)
    let cards = try scene.cards.map { card in
      var own = try members(card.settings, Card.options)
      for (key, name) in try members(card.settings, [.card.transition]) {
        own.append((key, try WrittenTransition.json(name: name, in: card.settings)))
      }
      return JSON.object(try own + list(card.children ?? []))
    }

    var top: Members = [("version", .number(scene.version.rawValue))]
    top += try members(clip, ClipKeys.options)
    if !variables.members.isEmpty { top.append(("vars", .object(variables.members))) }
    let styles = try spanStyles()
    if !styles.isEmpty { top.append(("styles", .object(styles))) }
    top += layers
    if !cards.isEmpty { top.append(("cards", .array(cards))) }
    return .object(top)
  }

  /// Layers already have their styles; spans still need theirs.
  private mutating func spanStyles() throws -> Members {
    let names = scene.styles.keys.filter { $0 != WrittenScene.defaultStyle }.sorted()
    return try names.map { name in
      let settings = try filled.fill(scene.styles[name]?.filter(\.isSpanAttribute) ?? Settings())
      return (name, .object(try members(settings, ScenePartReader.styleOptions)))
    }
  }

  private mutating func list(_ layers: [WrittenLayer]) throws -> Members {
    layers.isEmpty ? [] : [("layers", .array(try layers.map { try json(of: $0) }))]
  }

  private mutating func json(of layer: WrittenLayer) throws -> JSON {
    // A style may have brought keys that are for other sorts of layer.
    let options = LayerKeys.options.filter { layer.settings.has($0) && layer.takes($0) }
    guard let children = layer.children else {
      return .object(try members(layer.settings, options, of: layer))
    }
    // Its texts have what it hands down, unless they have unset it.
    let own = options.filter { !$0.isInherited || Self.usedByGroups.contains($0) }
    let held = JSON.array(try children.map { try json(of: $0) })
    return .object(try members(layer.settings, own) + [("layers", held)])
  }

  /// A wrong value that has come this far is never read, so a portable file leaves it out.
  private mutating func members(
    _ settings: Settings, _ options: [Option], of layer: WrittenLayer = WrittenLayer()
  ) throws -> Members {
    var members: Members = []
    for option in options where settings.has(option) {
      let counted = option.repeats ? settings.all(option) : settings.all(option).suffix(1)
      if isPortable, (try? option.check(settings: counted)) == nil { continue }
      let values = try counted.map { try json(of: $0, for: option, in: layer) }
      members.append((option.name, values.count == 1 ? values[0] : .array(values)))
    }
    return members
  }

  private mutating func json(
    of setting: Setting, for option: Option, in layer: WrittenLayer
  ) throws -> JSON {
    if let object = setting.structure { return object.escapingPlaceholders }
    if option.isSwitch, isPortable { return .boolean(try setting.read(.toggle)) }
    if option.holdsText,
      let template = try filled.seen(from: layer).template(of: setting, in: layer.settings)
    {
      return .string(variables.text(of: template))
    }
    var written = scene.version == .one ? setting : setting.migrated(as: option)
    written.folders = [folder]
    return .string(Template.escaping(written.findingFile(for: option).text))
  }
}
