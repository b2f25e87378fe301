import Support

/// The values of placeholders: a row's cells, then `--set`, then a scene's `vars`.
package struct Variables: Sendable {
  /// By `columnKey`. An empty cell gives way to any other value.
  package var cells: [String: Setting] = [:]
  /// Such as `row` and `size`. Each also has a name with @ before it, which nothing hides.
  package var builtIn: [String: String] = [:]
  var given: [String: Setting] = [:]
  var defaults: [String: Setting] = [:]

  package init() {}

  /// Headers match without regard to case or stray spaces.
  package static func columnKey(_ name: String) -> String {
    name.lowercased().split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }

  var isEmpty: Bool { cells.isEmpty && builtIn.isEmpty && given.isEmpty && defaults.isEmpty }
  var names: [String] { ([cells, given, defaults].flatMap(\.keys) + builtIn.keys).uniqued().sorted() }

  subscript(name: String) -> Setting? {
    if name.hasPrefix("@"), let value = builtIn[String(name.dropFirst())] { return Setting(value, at: nil) }
    let cell = cells.isEmpty ? nil : cells[Self.columnKey(name)]
    if let cell, !cell.text.allSatisfy(\.isWhitespace) { return cell }
    return given[name] ?? defaults[name] ?? cell ?? builtIn[name].map { Setting($0, at: nil) }
  }

  /// The setting with its placeholders filled. Nil if all that is left is a default of "", which unsets an option.
  func fill(_ setting: Setting, usage: Usage) throws -> Setting? {
    guard setting.text.utf8.contains(UInt8(ascii: "{")) else { return setting }
    let template = try Template(setting, variables: self, usage: usage)
    var filled = template.setting
    filled.text = template.plainText
    return filled.text.isEmpty && template.names.allSatisfy { defaults[$0]?.text == "" } ? nil : filled
  }
}
