import Assets
import Platform
import Support
import Syntax

/// Reads a scene's file, and the files that it extends.
struct SceneReader {
  /// A file that is being read.
  private struct OpenFile {
    /// The same for all paths that lead to it.
    let identity: String
    let name: String
  }

  private let library: PresetLibrary
  private let checker: SceneChecker
  /// Outermost first.
  private var chain: [OpenFile] = []
  private var finished: [String: WrittenScene] = [:]

  static func read(
    _ file: PresetLibrary.File, presets: PresetStore, findings: Findings
  ) throws -> WrittenScene {
    var reader = try SceneReader(presets: presets, findings: findings)
    var scene = try reader.scene(in: file)
    try reader.checker.checkKeysApply(in: scene)
    scene.survey = SceneSurvey(scene)
    return scene
  }

  private init(presets: PresetStore, findings: Findings) throws {
    library = try presets.library(of: .scenes)
    checker = SceneChecker(presets: presets, findings: findings)

  }

  private mutating func scene(in file: PresetLibrary.File) throws -> WrittenScene {
    let identity = file.path.map(Files.resolved) ?? file.source.name
    if let known = finished[identity] { return known }
    try enter(OpenFile(identity: identity, name: file.source.name))
    defer { chain.removeLast() }

    let json = try JSON(
      parsing: file.source, as: "scene", version: WrittenScene.version,
      holdsGroups: true)
    let isOld = json.formatVersion == 1
    let reader = DeclarationReader(
      folder: file.path?.folder ?? ".", schema: "scene", presets: checker.presets, isLenient: isOld)
    let base = try base(of: json, reader: reader)
    var components = ComponentReader(presets: checker.presets)
    components.known = base.components
    var parts = ScenePartReader(reader: reader, components: components)
    let own = try parts.scene(isOld ? Version1.migrated(json) : json)
    let scene = own.extending(base)
    try Self.checkSize(of: scene, at: json.place)

    try checker.checkValues(in: own.allKeys)
    if chain.count == 1 {
      (base.names + own.names).warnOfNearMisses(among: own.vars, findings: checker.findings)
    }
    finished[identity] = scene
    return scene
  }

  private static func checkSize(of scene: WrittenScene, at place: Place?) throws {
    guard scene.allLayers.count + scene.cards.count > Limits.layers else { return }
    let layers = scene.allLayers.count.counted("layer")
    guard !scene.cards.isEmpty else {
      throw Limits.exceeded("the scene has \(layers)", limit: Limits.layers.grouped, at: place)
    }
    throw Limits.exceeded(
      "the scene has \(scene.cards.count.counted("card")) and \(layers)",
      limit: "\(Limits.layers.grouped) cards and layers together", at: place)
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
  private mutating func base(of json: JSON, reader: DeclarationReader) throws -> WrittenScene {
    var base = WrittenScene()
    for name in try json["extends"]?.oneOrMany.map({ try $0.setting() }) ?? [] {
      let isPath = PresetLibrary.isPath(name.text)
      let nameOrPath = isPath ? reader.folder.appending(path: name.text) : name.text
      let next = try locating(at: name.place) {
        try scene(in: library.file(nameOrPath))
      }
      base = next.extending(base)
    }
    return base
  }
}
