import Authoring
import Support

/// What the commands that list presets share.
extension Invocation {
  /// The preset that the argument names, or else all of the kind.
  func presets(of kind: PresetLibrary.Kind, warnings: Warnings) throws -> [PresetLibrary.File] {
    let library = try PresetLibrary(kind)
    return try (argument.map { [$0] } ?? library.names).map {
      try library.file($0, warnings: warnings)
    }
  }

  /// Answers `--source`, if it is given.
  func printsSource(of files: [PresetLibrary.File]) throws -> Bool {
    guard try settings.isOn(.source) else { return false }
    guard argument != nil else {
      throw Problem(
        "this needs a name", fix: "Add one, such as \(files[0].name).", at: .named("--source"))
    }
    try Console.print(String(decoding: files[0].source.bytes, as: UTF8.self).trimmed)
    return true
  }
}

/// `text` as one word of a shell command.
func shellWord(_ text: String) -> String {
  text.allSatisfy { $0.isLetter || $0.isNumber || "=./-_".contains($0) }
    ? text : "'\(text.replacing("'", with: #"'\''"#))'"
}
