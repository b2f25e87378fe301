import Support
import Syntax

/// All that a row's frames and their encoding depend on, in parts that can tell what has changed.
struct Fingerprint: Sendable {
  /// More would not fit a record.
  private static let mostFilesNamed = 100

  let whole: Digest
  let product: Digest
  /// All but the texts.
  let look: Digest
  let scene: Digest
  /// The bytes of each, by its name.
  let files: [String: Digest]

  var parts: JSON {
    let named = files.sorted { $0.key < $1.key }.prefix(Self.mostFilesNamed)
    return [
      "product": .string(product.hexadecimal), "look": .string(look.hexadecimal),
      "scene": .string(scene.hexadecimal),
      "files": .object(named.map { ($0.key, .string($0.value.hexadecimal)) }),
    ]
  }

  /// Why an output whose record has these parts is out of date.
  func difference(from recorded: JSON?) -> String {
    guard recorded?["product"]?.text == product.hexadecimal else {
      return "textfx has another version"
    }
    let changed = files.keys.sorted().filter { name in
      recorded?["files"]?[name].map { $0.text != files[name]?.hexadecimal } ?? false
    }
    if let name = changed.first { return "\(name.quoted) has changed" }
    if recorded?["look"]?.text != look.hexadecimal { return "a key of its scene has changed" }
    if recorded?["scene"]?.text != scene.hexadecimal { return "its text has changed" }
    return "an option or a file has changed"
  }
}
