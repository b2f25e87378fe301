import Assets
import Platform
import Support
import Syntax

/// Finds the component that a layer's `use` names, and reads its definition.
struct ComponentReader {
  private static let ownKeys = ["$schema", "version", "description", "vars"]

  let presets: PresetStore
  /// Those that the scene has defined so far. They hide presets of their names.
  var known: [String: Component] = [:]
  /// The files that are being read, outermost first.
  private var chain: [String] = []

  init(presets: PresetStore) { self.presets = presets }

  func component(named name: Setting, from folder: String) throws -> Component {
    if let own = known[name.text] { return own }
    return try name.use { text in
      guard !Phrase.mayBe(in: text) else {
        throw Problem(
          "a variable cannot choose the component", fix: #"Give each a layer with "when"."#)
      }
      if let meant = text.nearest(among: Array(known.keys)),
        try !presets.library(of: .components).names.contains(text), !PresetLibrary.isPath(text)
      {
        throw Problem("unknown component \(text.quoted)", fix: "Did you mean \(meant.quoted)?")
      }
      let nameOrPath = PresetLibrary.isPath(text) ? folder.appending(path: text) : text
      return try presets.component(nameOrPath, read: component(in:))
    }
  }

  func component(in file: PresetLibrary.File) throws -> Component {
    let identity = file.path.map(Files.resolved) ?? file.source.name
    guard !chain.contains(identity) else {
      throw Problem(
        "the component \(file.name.quoted) uses itself, through others or directly",
        fix: #"Remove one "use"."#)
    }
    guard chain.count < Component.mostDepth else { throw Component.problemOfDepth(at: nil) }
    var inner = ComponentReader(presets: presets)
    inner.chain = chain + [identity]
    let json = try JSON(
      parsing: file.source, as: "component", version: Component.version, holdsGroups: true)
    return try inner.component(json, named: file.name, in: file.path?.folder ?? ".")
  }

  func component(_ json: JSON, named name: String, in folder: String) throws -> Component {
    try json.requireVersion(Component.version)
    var reader = DeclarationReader(folder: folder, schema: "scene", presets: presets)
    let variables = try ComponentVariables(json["vars"], of: name, reader: reader)
    reader.owner = variables
    let body = json.changingMembers { Self.ownKeys.contains($0) ? nil : $1 }
    let layer = try ScenePartReader(reader: reader, components: self).layer(body, depth: 0)
    guard layer.hasContent || !layer.cases.isEmpty, layer.component == nil,
      !layer.keys.has(.layer.repeat)
    else {
      throw Problem(
        "a component is one layer, which neither repeats nor is another component",
        fix: #"Give it "text", "shape" or the like, or put its layers under "layers"."#,
        at: json.place)
    }
    let checker = SceneChecker(presets: presets, findings: Findings())
    try checker.checkValues(in: [layer].withAllCases.map(\.keys))
    try checker.checkKeysApply(to: [layer])
    return try Component(
      layer, variables: variables, description: try json["description"]?.setting().text ?? "")
  }
}
