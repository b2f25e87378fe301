import Assets
import Document
import Platform
import Support
import Syntax
import Values

/// Reads presets once for the whole process, so that the rows of a batch share them. Its size is
/// bounded.
package final class PresetStore: PresetSource {
  /// A scene, with the warnings that every user of it is to get.
  private struct LoadedScene: Sendable {
    let scene: WrittenScene
    let findings: [Problem]
  }

  private let libraries = Memo<PresetKind, PresetLibrary>()
  private let scenes = Memo<String, LoadedScene>(capacity: 64)
  private let effects = Memo<String, Preset>(capacity: 256)
  private let captionStyles = Memo<String, CaptionStyle>(capacity: 64)
  private let safeAreas = Memo<String, SafeArea>(capacity: 64)
  private let transitions = Memo<String, TransitionPreset>(capacity: 64)
  private let shaders = Memo<String, ShaderPreset>(capacity: 64)
  private let channels = Memo<String, Channel>(capacity: 64)
  private let components = Memo<String, Component>(capacity: 256)
  private let brands = Memo<String, WrittenBrand>(capacity: 64)
  private let variableFiles = Memo<String, [String: RowValue]>(capacity: 64)

  /// That of every text file of the run. Nil for Unicode.
  let encoding: TextEncoding?
  /// Whether a scene with wrong values is still read, for a check.
  let defersWrongValues: Bool

  /// Those of `TEXTFX_PRESETS`.
  package let folders: [String]
  private let workingFolder: String

  package init(
    encoding: TextEncoding? = nil, defersWrongValues: Bool = false, workingFolder: String = "."
  ) {
    let listed = (Machine.variable("TEXTFX_PRESETS") ?? "").split(separator: ":")
    folders = listed.map { workingFolder.appending(path: String($0)) }
    self.workingFolder = workingFolder
    self.encoding = encoding
    self.defersWrongValues = defersWrongValues
  }

  package func library(of kind: PresetKind) throws -> PresetLibrary {
    try libraries.value(for: kind) {
      try PresetLibrary(kind, searchPath: folders.joined(separator: ":"), encoding: encoding)
    }
  }

  package func scene(_ nameOrPath: String, findings: Findings) throws -> WrittenScene {
    let loaded = try scenes.value(for: nameOrPath) {
      let own = Findings()
      let scene = try scene(in: file(nameOrPath, of: .scenes), findings: own)
      return LoadedScene(scene: scene, findings: own.all)
    }
    loaded.findings.forEach(findings.add)
    return loaded.scene
  }

  package func scene(in file: PresetLibrary.File, findings: Findings) throws -> WrittenScene {
    try SceneReader.read(file, presets: self, findings: findings)
  }

  func component(_ nameOrPath: String, read: (PresetLibrary.File) throws -> Component) throws
    -> Component
  {
    try components.value(for: nameOrPath) { try read(file(nameOrPath, of: .components)) }
  }

  package func component(in file: PresetLibrary.File) throws -> Component {
    try ComponentReader(presets: self).component(in: file)
  }

  func brand(at path: String) throws -> WrittenBrand {
    try brands.value(for: path) { try WrittenBrand(at: path, encoding: encoding) }
  }

  package func effect(_ name: PresetName) throws -> any EffectRecipe {
    try effects.value(for: name.text) { try Preset(file(name.text, of: .effects)) }
  }

  func captionStyle(named name: Setting?) throws -> CaptionStyle {
    try (name ?? Setting("plain")).use { name in
      try captionStyles.value(for: name) { try CaptionStyle(file(name, of: .captions)) }
    }
  }

  package func safeArea(_ name: PresetName) throws -> SafeArea {
    try safeAreas.value(for: name.text) { try SafeArea(file(name.text, of: .safeAreas)) }
  }

  package func transition(_ name: PresetName) throws -> any TransitionRecipe {
    try transitions.value(for: name.text) {
      try TransitionPreset(file(name.text, of: .transitions))
    }
  }

  package func shader(_ name: PresetName) throws -> any ShaderRecipe {
    try shaders.value(for: name.text) { try ShaderPreset(file(name.text, of: .shaders)) }
  }

  /// Nil for `none`.
  package func channel(_ name: Setting?) throws -> Channel? {
    guard let name, !PresetName(name.text).isNone else { return nil }
    return try name.use { name in
      try channels.value(for: name) { try Channel(file(name, of: .channels)) }
    }
  }

  /// A JSON file of one object, whose members are variables.
  func variableFile(_ path: String) throws -> [String: RowValue] {
    try variableFiles.value(for: path) {
      let name = TextFile.name(ofPath: path)
      let json = try JSON(
        parsing: TextFile.source(Files.read(path), name: name, encoding: encoding))
      guard case .object(let members) = json.value else {
        throw Problem(
          "the variables are not one object",
          fix: #"Write {"name": "Ada"}. For a clip of each row in a list, use batch."#,
          at: json.place)
      }
      // As in a table, a path is looked for in the working folder, and then beside the file.
      let source = ValueSource(.user, folders: [".", name.folder].uniqued())
      return members.reduce(into: [:]) {
        $0[$1.key] = RowValue($1.value, from: source, at: $1.value.place)
      }
    }
  }

  /// Throws unless the preset is there, and sound.
  func require(_ setting: Setting, for option: Option) throws {
    let name = PresetName(setting.text)
    guard !name.isNone else { return }
    try locating(at: setting.place) {
      switch option.presetKind {
      case .effects: _ = try effect(name)
      case .captions: _ = try captionStyle(named: setting)
      case .safeAreas: _ = try safeArea(name)
      case .channels: _ = try channel(setting)
      case .transitions: _ = try transition(name)
      case .shaders: _ = try shader(name)
      case .scenes, .components, nil: break
      }
    }
  }

  private func file(_ nameOrPath: String, of kind: PresetKind) throws -> PresetLibrary.File {
    let isPath = PresetLibrary.isPath(nameOrPath) && nameOrPath != "-"
    return try library(of: kind).file(
      isPath ? workingFolder.appending(path: nameOrPath) : nameOrPath)
  }
}

extension SafeArea {
  fileprivate init(_ file: PresetLibrary.File) throws {
    let json = try JSON(parsing: file.source, as: "safe area", version: 1)
    let fields = try json.fields([
      "version", "description", "top", "right", "bottom", "left", "mirrors",
    ])
    func margin(_ side: String) throws -> Dimension {
      try fields[side]?.setting().read(Grammar.length.withoutEms) ?? Dimension(0)
    }
    self.init(path: file.path, at: json.place)
    top = try margin("top")
    right = try margin("right")
    bottom = try margin("bottom")
    left = try margin("left")
    mirrors = try fields["mirrors"]?.setting().read(.toggle) ?? false
  }
}
