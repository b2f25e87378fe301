internal import CPresets
import Document
import Platform
import Support
import Syntax

/// Finds presets of one kind: by path, in the folders of `TEXTFX_PRESETS`, or among those built
/// into the binary.
package struct PresetLibrary: Sendable {
  /// A preset's text, and where it was found.
  package struct File: Sendable {
    package let name: String
    /// Nil if it is built in.
    package let path: String?
    package let source: SourceText

    package init(name: String, path: String? = nil, source: SourceText) {
      self.name = name
      self.path = path
      self.source = source
    }
  }

  /// What other tools call our effects and transitions, by the folded spelling.
  private static let foreignNames: [String: String] = [
    "fadeup": "rise", "fadeinup": "rise", "slideup": "rise", "scalein": "pop", "zoomin": "pop",
    "slide": "push", "slideleft": "push", "slideright": "push", "crossfade": "fade",
  ]
  private static let mostFileBytes = 4_000_000
  /// A message lists up to this many names.
  private static let mostListedNames = 12

  fileprivate static let builtIn: [PresetKind: [String: String]] = {
    var texts: [PresetKind: [String: String]] = [:]
    for index in 0..<tfx_preset_count() {
      let preset = tfx_preset(index)
      let path = String(cString: preset.name)
      guard let kind = PresetKind(rawValue: path.folder) else { continue }
      texts[kind, default: [:]][path.fileName] = String(cString: preset.text)
    }
    return texts
  }()

  /// The page for coding agents, which is embedded as the presets are.
  package static var guide: String { String(cString: tfx_guide()) }

  private let kind: PresetKind
  private let encoding: TextEncoding?
  /// The user's files by name. They hide built-in presets of the same name.
  private var paths: [String: String] = [:]

  /// `searchPath` lists folders as `PATH` does. Each holds a folder for each kind; effects may also
  /// lie in it directly.
  package init(
    _ kind: PresetKind, searchPath: String? = Machine.variable("TEXTFX_PRESETS"),
    encoding: TextEncoding? = nil
  ) throws {
    self.encoding = encoding
    self.kind = kind
    let folders = (searchPath ?? "").split(separator: ":").map(String.init)
    // What is added last wins.
    for folder in folders.reversed() {
      guard Files.kind(of: folder) == .folder else {
        throw Problem(
          "\(folder.quoted) is not a folder",
          fix: "List folders of presets, with : between them.", at: .named("TEXTFX_PRESETS"))
      }
      if kind == .effects { addFiles(in: folder) }
      addFiles(in: folder.appending(path: kind.rawValue))
    }
  }

  private mutating func addFiles(in folder: String) {
    for file in Files.names(in: folder) where Self.isPresetFile(file) && !file.hasPrefix(".") {
      paths[Self.name(ofFile: file)] = folder.appending(path: file)
    }
  }

  package var names: [String] { Set(paths.keys).union(kind.builtIn.keys).sorted() }

  /// Names match without regard to case, hyphens and the like.
  package func file(_ nameOrPath: String) throws -> File {
    if Self.isPath(nameOrPath) { return try read(nameOrPath) }

    let wanted = nameOrPath.folded
    let own = paths.sorted { $0.key < $1.key }.first { $0.key.folded == wanted }
    if let own { return try read(own.value) }

    if let (name, text) = kind.builtIn.first(where: { $0.key.folded == wanted }) {
      return File(name: name, source: SourceText(name: "\(name).json (built in)", text: text))
    }
    if let meant = Self.foreignNames[wanted], names.contains(meant) {
      let fix = "Did you mean \(meant.quoted)?"
      throw Problem("unknown \(kind.noun) \(nameOrPath.quoted)", fix: fix)
    }
    let advice = names.count > Self.mostListedNames ? "'textfx \(kind.rawValue)' lists them." : nil
    throw Problem.unknown(kind.noun, nameOrPath, among: names, otherwise: advice)
  }

  /// Whether `text` points at a file, and is not a preset's name.
  package static func isPath(_ text: String) -> Bool {
    text.contains("/") || text == "-" || isPresetFile(text)
  }

  private func read(_ path: String) throws -> File {
    let bytes = try Files.read(path, limit: Self.mostFileBytes)
    let source = try TextFile.source(bytes, name: path, encoding: encoding)
    return File(name: Self.name(ofFile: path), path: path, source: source)
  }

  private static func isPresetFile(_ path: String) -> Bool {
    ["json", "json5"].contains(path.fileExtension)
  }

  private static func name(ofFile path: String) -> String {
    (isPresetFile(path) ? path.fileStem : path.fileName).lowercased()
  }
}

extension PresetKind {
  /// The files of `presets/KIND`, by name.
  package var builtIn: [String: String] { PresetLibrary.builtIn[self] ?? [:] }
}
