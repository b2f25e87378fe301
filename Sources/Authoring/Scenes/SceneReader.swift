import Platform
import Support

/// Reads a scene's file, and the files that it extends.
package struct SceneReader {
  static let structureKeys = [
    "$schema", "version", "description", "extends", "vars", "samples", "styles", "layers", "cards",
  ]
  static let clipOptions = Option.all.filter { $0.traits.contains(.clip) }
  static let cardOptions: [Option] = [.duration, .background]
  static let layerOptions = Option.all.filter(\.isForLayer) + Option.layerKeys
  static let styleOptions = layerOptions.filter { ![.id, .style, .image, .shape].contains($0) }
  private static let mostLayers = 1000

  private let library: PresetLibrary
  private let warnings: Warnings
  /// The files that are being read, outermost first.
  private var chain: [(identity: String, name: String)] = []
  private var finished: [String: SceneDocument] = [:]

  package init(library: PresetLibrary, warnings: Warnings) {
    (self.library, self.warnings) = (library, warnings)
  }

  package mutating func scene(in file: PresetLibrary.File) throws -> SceneDocument {
    let identity = file.path.map(Files.resolved) ?? file.source.name
    if let known = finished[identity] { return known }
    if let first = chain.firstIndex(where: { $0.identity == identity }) {
      let circle = (chain[first...].map(\.name) + [file.source.name]).joined(separator: " extends ")
      throw Problem(
        "the scenes extend one another in a circle: \(circle)", fix: #"Remove one "extends"."#)
    }
    try Limits.checkNesting(chain.count, of: #""extends""#)
    chain.append((identity, file.source.name))
    defer { chain.removeLast() }

    let json = try JSON(parsing: file.source, as: "scene", version: SceneDocument.version)
    let values = SettingsReader(folder: file.path?.folder ?? ".")
    var base = SceneDocument()
    for name in try json["extends"].map(values.list) ?? [] {
      let path =
        PresetLibrary.isPath(name.text) ? values.folder.appending(path: name.text) : name.text
      base = try locating(at: name.place) {
        try self.scene(in: library.file(path, warnings: warnings))
      }.extending(base)
    }
    let own = try Self.ownScene(json, values: values)
    let scene = own.extending(base)
    if chain.count == 1 { warnOfMisspeltVariables(in: own, extending: base) }
    guard scene.allLayers.count + scene.cards.count <= Self.mostLayers else {
      throw Limits.exceeded(
        "the scene has \(scene.allLayers.count.grouped) layers",
        limit: "\(Self.mostLayers.grouped), cards included",
        at: json.place)
    }
    finished[identity] = scene
    return scene
  }

  /// A brand file may hold variables that a scene has no use for, so only a near miss is reported.
  private func warnOfMisspeltVariables(in own: SceneDocument, extending base: SceneDocument) {
    let used = base.placeholders + own.placeholders
    for (name, value) in own.vars.sorted(by: { $0.key < $1.key }) where !used.contains(name) {
      guard let meant = name.nearest(among: used.filter { own.vars[$0] == nil }) else { continue }
      warnings.add(
        "nothing has a {{\(name.printable)}}", fix: "Did you mean \(meant.quoted)?", at: value.place
      )
    }
  }

  private static func ownScene(_ json: JSON, values: SettingsReader) throws -> SceneDocument {
    func layers(_ list: JSON?) throws -> [SceneDocument.Layer] {
      try list?.elements().map {
        .init(settings: try values.settings($0, options: layerOptions), place: $0.place)
      }
        ?? []
    }
    func table<Value>(_ key: String, _ read: (JSON) throws -> Value) throws -> [String: Value] {
      Dictionary(
        uniqueKeysWithValues: try json[key]?.members().map { ($0.key, try read($0.value)) } ?? [])
    }
    var scene = SceneDocument()
    scene.clip = try values.settings(json, options: clipOptions, besides: structureKeys)
    scene.description = try json["description"]?.setting().text ?? ""
    scene.vars = try table("vars", values.variable)
    scene.samples = try table("samples", values.variable)
    scene.styles = try table("styles") { try values.settings($0, options: styleOptions) }
    scene.layers = try layers(json["layers"])
    scene.cards =
      try json["cards"]?.elements().map {
        .init(
          settings: try values.settings($0, options: cardOptions, besides: ["layers"]),
          layers: try layers($0["layers"])
        )
      } ?? []
    return scene
  }
}
