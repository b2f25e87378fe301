import Document
import Platform
import Support

/// Reads a scene's file, and the files that it extends.
struct SceneReader {
  /// A file that is being read.
  private struct OpenFile {
    /// The same for all paths that lead to it.
    let identity: String
    let name: String
  }

  /// The keys at the top that are no options.
  static let structureKeys = [
    "$schema", "version", "description", "extends", "vars", "samples", "styles", "layers", "cards",
  ]
  /// A style cannot say which layer it is, or what sort.
  static let styleOptions = LayerKeys.options.filter {
    ![.layer.id, .layer.style, .layer.image, .layer.shape].contains($0)
  }
  private static let mostLayers = 1000

  private let library: PresetLibrary
  private let checker: SceneChecker
  private let warnings: Warnings
  /// Outermost first.
  private var chain: [OpenFile] = []
  private var finished: [String: WrittenScene] = [:]

  static func read(
    _ file: PresetLibrary.File, presets: PresetStore, warnings: Warnings
  ) throws -> WrittenScene {
    var reader = try SceneReader(presets: presets, warnings: warnings)
    let scene = try reader.scene(in: file)
    try reader.checker.checkKeysApply(in: scene)
    return scene
  }

  private init(presets: PresetStore, warnings: Warnings) throws {
    library = try presets.library(of: .scenes)
    checker = SceneChecker(presets: presets, warnings: warnings)
    self.warnings = warnings
  }

  private mutating func scene(in file: PresetLibrary.File) throws -> WrittenScene {
    let identity = file.path.map(Files.resolved) ?? file.source.name
    if let known = finished[identity] { return known }
    try enter(OpenFile(identity: identity, name: file.source.name))
    defer { chain.removeLast() }

    let json = try JSON(parsing: file.source, as: "scene", version: SceneVersion.newest.rawValue)
    let version = SceneVersion(rawValue: json.formatVersion) ?? .newest
    let reader = SettingsReader(folder: file.path?.folder ?? ".", version: version, schema: "scene")
    let base = try base(of: json, reader: reader)
    let own = try Self.ownScene(json, reader: reader)
    let scene = own.extending(base)
    try Self.checkSize(of: scene, at: json.place)

    try checker.checkValues(in: own.allSettings)
    if chain.count == 1 { checker.warnOfMisspeltVariables(in: own, extending: base) }
    finished[identity] = scene
    return scene
  }

  private static func checkSize(of scene: WrittenScene, at place: Place?) throws {
    guard scene.allLayers.count + scene.cards.count > mostLayers else { return }
    let layers = scene.allLayers.count.counted("layer")
    guard !scene.cards.isEmpty else {
      throw Limits.exceeded("the scene has \(layers)", limit: mostLayers.grouped, at: place)
    }
    throw Limits.exceeded(
      "the scene has \(scene.cards.count.counted("card")) and \(layers)",
      limit: "\(mostLayers.grouped) cards and layers together", at: place)
  }

  private mutating func enter(_ file: OpenFile) throws {
    if let first = chain.firstIndex(where: { $0.identity == file.identity }) {
      let circle = (chain[first...] + [file]).map(\.name).joined(separator: " extends ")
      throw Problem(
        "the scenes extend one another in a circle: \(circle)", fix: #"Remove one "extends"."#)
    }
    try Limits.checkNesting(chain.count, of: #""extends""#)
    chain.append(file)
  }

  /// The scenes under `extends`, each built on the one before.
  private mutating func base(of json: JSON, reader: SettingsReader) throws -> WrittenScene {
    var base = WrittenScene()
    for name in try json["extends"].map(reader.list) ?? [] {
      let isPath = PresetLibrary.isPath(name.text)
      let nameOrPath = isPath ? reader.folder.appending(path: name.text) : name.text
      let next = try locating(at: name.place) {
        try scene(in: library.file(nameOrPath, warnings: warnings))
      }
      base = next.extending(base)
    }
    return base
  }

  private static func ownScene(_ json: JSON, reader: SettingsReader) throws -> WrittenScene {
    func layers(in holder: JSON) throws -> [WrittenScene.Layer] {
      try (holder["layers"]?.elements() ?? []).map { layer in
        let settings = try reader.settings(layer, options: LayerKeys.options)
        return WrittenScene.Layer(settings: settings, place: layer.place)
      }
    }
    func table<Value>(_ key: String, _ read: (JSON) throws -> Value) throws -> [String: Value] {
      var table: [String: Value] = [:]
      for member in try json[key]?.members() ?? [] { table[member.key] = try read(member.value) }
      return table
    }

    var scene = WrittenScene()
    scene.version = reader.version
    scene.clip = try reader.settings(json, options: ClipKeys.options, besides: structureKeys)
    scene.description = try json["description"]?.setting().text ?? ""
    scene.vars = try table("vars", reader.variable)
    scene.samples = try table("samples", reader.variable)
    scene.styles = try table("styles") { try reader.settings($0, options: styleOptions) }
    scene.layers = try layers(in: json)
    scene.cards = try (json["cards"]?.elements() ?? []).map { card in
      let settings = try reader.settings(card, options: Card.options, besides: ["layers"])
      return WrittenScene.Card(settings: settings, layers: try layers(in: card))
    }
    return scene
  }
}
