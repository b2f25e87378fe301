internal import CPresets
import Platform
import Support

/// Finds presets of one kind: by path, in the folders of `TEXTFX_PRESETS`, or among those built into the binary.
package struct PresetLibrary: Sendable {
  /// The raw value is the folder's name.
  package enum Kind: String, CaseIterable, Sendable {
    case effects, scenes, captions
    case safeAreas = "safe-areas"

    package var noun: String {
      switch self {
      case .effects: "effect"
      case .scenes: "scene"
      case .captions: "caption style"
      case .safeAreas: "safe area"
      }
    }

    /// The files of `presets/KIND`, by name.
    package var builtIn: [String: String] { PresetLibrary.builtIn[self] ?? [:] }
  }

  package struct File: Sendable {
    package let name: String
    /// Nil if it is built in.
    let path: String?
    package let source: SourceText

    package init(name: String, path: String? = nil, source: SourceText) {
      (self.name, self.path, self.source) = (name, path, source)
    }
  }

  private static let fileLimit = 4_000_000
  private static let builtIn: [Kind: [String: String]] = (0..<tfx_preset_count()).map(tfx_preset)
    .reduce(into: [:]) {
      all, preset in
      let path = String(cString: preset.name)
      if let kind = Kind(rawValue: path.folder) {
        all[kind, default: [:]][path.fileName] = String(cString: preset.text)
      }
    }

  private let kind: Kind
  /// The user's files by name. They hide built-in presets of the same name.
  private var paths: [String: String] = [:]

  /// `searchPath` lists folders as `PATH` does. Each holds a folder for each kind; effects may also lie in it directly.
  package init(_ kind: Kind, searchPath: String? = Machine.variable("TEXTFX_PRESETS")) throws {
    self.kind = kind
    for folder in (searchPath ?? "").split(separator: ":").map(String.init).reversed() {
      guard Files.kind(of: folder) == .folder else {
        throw Problem(
          "\(folder.quoted) is not a folder", fix: "List folders of presets, with : between them.",
          at: .named("TEXTFX_PRESETS"))
      }
      for place in (kind == .effects ? [folder] : []) + [folder.appending(path: kind.rawValue)] {
        for file in Files.names(in: place) where Self.isPresetFile(file) && !file.hasPrefix(".") {
          paths[Self.name(ofFile: file)] = place.appending(path: file)
        }
      }
    }
  }

  private static func isPresetFile(_ path: String) -> Bool {
    ["json", "json5"].contains(path.fileExtension)
  }
  static func isPath(_ text: String) -> Bool {
    text.contains("/") || text == "-" || isPresetFile(text)
  }

  private static func name(ofFile path: String) -> String {
    path.fileName.dropLast(isPresetFile(path) ? path.fileExtension.count + 1 : 0).lowercased()
  }

  package var names: [String] { Set(paths.keys).union(kind.builtIn.keys).sorted() }

  package func file(_ nameOrPath: String, warnings: Warnings) throws -> File {
    let name =
      Self.isPath(nameOrPath)
      ? nil
      : (paths.keys.sorted() + kind.builtIn.keys).first { $0.folded == nameOrPath.folded } ?? ""
    if let path = name == nil ? nameOrPath : name.flatMap({ paths[$0] }) {
      let text = try TextFile.read(path, limit: Self.fileLimit, warnings: warnings)
      return File(
        name: Self.name(ofFile: path), path: path, source: SourceText(name: path, text: text))
    }
    guard let name, let text = kind.builtIn[name] else {
      throw Problem.unknown(
        kind.noun, nameOrPath, among: names,
        otherwise: names.count > 12 ? "'textfx \(kind.rawValue)' lists them." : nil
      )
    }
    return File(
      name: name, path: nil, source: SourceText(name: "\(name).json (built in)", text: text))
  }
}
