import Media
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
  var names: [String] {
    ([cells, given, defaults].flatMap(\.keys) + builtIn.keys).uniqued().sorted()
  }

  subscript(name: String) -> Setting? {
    if name.hasPrefix("@"), let value = builtIn[String(name.dropFirst())] {
      return Setting(value, at: nil)
    }
    let cell = cells.isEmpty ? nil : cells[Self.columnKey(name)]
    if let cell, !cell.text.allSatisfy(\.isWhitespace) { return cell }
    return given[name] ?? defaults[name] ?? cell ?? builtIn[name].map { Setting($0, at: nil) }
  }

  /// The setting with its placeholders filled. Nil if all that is left is a default of "", which unsets an option.
  func fill(_ setting: Setting, usage: Usage, isOutput: Bool = false) throws -> Setting? {
    guard setting.text.utf8.contains(UInt8(ascii: "{")) else { return setting }
    let template = try Template(setting, variables: self, usage: usage)
    var filled = template.setting
    filled.text = template.plainText
    if isOutput {
      try Self.check(cells: template.values.filter(\.isCell), filling: setting.text, to: filled)
    }
    return filled.text.isEmpty && template.names.allSatisfy { defaults[$0]?.text == "" }
      ? nil : filled
  }

  /// A cell may be part of a name. It may not add a folder, climb out of one, or turn a still into a sequence.
  private static func check(cells: [Setting], filling template: String, to path: Setting) throws {
    func climbs(_ text: String) -> Int {
      text.utf8.split(separator: UInt8(ascii: "/")).count {
        $0.allSatisfy { $0 == UInt8(ascii: ".") }
      }
    }
    func isPattern(_ text: String) -> Bool {
      text.fileName.contains("%") && (try? Output(path: text))?.isSequence == true
    }
    for cell in cells {
      guard !cell.text.trimmed.isEmpty else {
        throw Problem(
          "the cell is empty, and the output's name needs it",
          fix: "Fill it, or name outputs by {{row}}.",
          at: cell.place)
      }
      guard
        !cell.text.unicodeScalars.contains(where: {
          $0 == "/" || $0.properties.generalCategory == .control
        }),
        climbs(path.text) == climbs(template), isPattern(path.text) == isPattern(template)
      else {
        throw Problem(
          "\(cell.text.quoted) cannot be part of an output's name",
          fix: "A cell may not add /, .., %d or a line break to a path.", at: cell.place)
      }
    }
  }
}
