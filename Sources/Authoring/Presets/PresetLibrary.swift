internal import CPresets
import Support

/// Finds effects: by path, in the folders of `TEXTFX_PRESETS`, or among those built into the binary.
package struct PresetLibrary: Sendable {
  private static let fileLimit = 1_000_000

  /// The files of `presets/effects`, by name.
  package static let builtIn: [String: String] = Dictionary(
    uniqueKeysWithValues: (0..<tfx_preset_count()).map { index in
      let preset = tfx_preset(index)
      return (String(cString: preset.name), String(cString: preset.text))
    })

  /// The user's files by name. They hide built-in effects of the same name.
  private var paths: [String: String] = [:]
  private let warnings: Warnings

  /// `searchPath` lists folders as `PATH` does. Each holds presets, directly or under `effects/`.
  package init(searchPath: String?, warnings: Warnings) throws {
    self.warnings = warnings
    for folder in (searchPath ?? "").split(separator: ":").map(String.init).reversed() {
      guard Files.kind(of: folder) == .folder else {
        throw Problem(
          "\(folder.quoted) is not a folder", fix: "List folders of presets, with : between them.",
          at: .named("TEXTFX_PRESETS"))
      }
      for place in [folder, folder.appending(path: "effects")] {
        for file in Files.names(in: place) where Self.isPresetFile(file) && !file.hasPrefix(".") {
          paths[Self.name(ofFile: file)] = place.appending(path: file)
        }
      }
    }
  }

  private static func isPresetFile(_ path: String) -> Bool { ["json", "json5"].contains(path.fileExtension) }

  private static func name(ofFile path: String) -> String {
    path.fileName.dropLast(isPresetFile(path) ? path.fileExtension.count + 1 : 0).lowercased()
  }

  package var names: [String] { Set(paths.keys).union(Self.builtIn.keys).sorted() }

  package func preset(_ nameOrPath: String) throws -> Preset {
    if nameOrPath.contains("/") || Self.isPresetFile(nameOrPath) { return try preset(atPath: nameOrPath) }
    let name = (paths.keys.sorted() + Self.builtIn.keys).first { $0.folded == nameOrPath.folded } ?? ""
    if let path = paths[name] { return try preset(atPath: path) }
    guard let text = Self.builtIn[name] else {
      throw Problem.unknown("effect", nameOrPath, among: names, otherwise: "'textfx effects' lists them.")
    }
    return try Preset(name: name, source: SourceText(name: "\(name).json (built in)", text: text))
  }

  private func preset(atPath path: String) throws -> Preset {
    let text = try TextFile.read(path, limit: Self.fileLimit, warnings: warnings)
    return try Preset(name: Self.name(ofFile: path), source: SourceText(name: path, text: text))
  }
}
