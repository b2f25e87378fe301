import Document
import Media
import Support

/// The values of placeholders: a row's cells, then `--set`, then a scene's `vars`.
package struct Variables: Sendable {
  /// By `DataTable.columnKey`. An empty cell gives way to any other value.
  private var cells: [String: Setting] = [:]
  /// Such as `row` and `size`. Each also has a name with @ before it, which nothing hides.
  package var builtIn: [String: String] = [:]
  var given: [String: Setting] = [:]
  var defaults: [String: Setting] = [:]

  package init() {}

  /// A row's cells. A path in a cell may also be relative to the table.
  package init(row index: Int, of table: DataTable) {
    for cell in table.cells(ofRow: index) {
      var value = Setting(cell.text, at: .named("column \(cell.column.quoted)"))
      value.folders = [".", table.name.folder].uniqued()
      value.isCell = true
      cells[DataTable.columnKey(cell.column)] = value
    }
    builtIn["row"] = "\(index + 1)"
  }

  var isEmpty: Bool { cells.isEmpty && builtIn.isEmpty && given.isEmpty && defaults.isEmpty }

  subscript(name: String) -> Setting? {
    if name.hasPrefix("@"), let value = builtIn[String(name.dropFirst())] {
      return Setting(value, at: nil)
    }
    let cell = cells.isEmpty ? nil : cells[DataTable.columnKey(name)]
    if let cell, !cell.text.allSatisfy(\.isWhitespace) { return cell }
    return given[name] ?? defaults[name] ?? cell ?? builtIn[name].map { Setting($0, at: nil) }
  }

  func problem(ofUnknown name: String) -> Problem {
    let known = ([cells, given, defaults].flatMap(\.keys) + builtIn.keys).uniqued().sorted()
    let advice =
      if cells.isEmpty {
        "Give it with --set \(name.printable)=VALUE"
      } else {
        "Use \(known.prefix(40).map(\.printable).listed(with: "or"))"
      }
    return .unknown("variable", name, among: known, otherwise: "\(advice), or write {{{{ for {{.")
  }

  /// The setting with its placeholders filled. Nil if all that is left is a default of "", which
  /// unsets an option.
  func fill(_ setting: Setting, usage: Usage, isOutput: Bool = false) throws -> Setting? {
    guard setting.text.mayHavePlaceholders else { return setting }
    let template = try Template(setting, variables: self, usage: usage)
    if isOutput {
      for cell in template.values where cell.isCell {
        try Self.check(cell, turning: setting.text, into: template.filled.text)
      }
    }
    let isOptional = template.names.allSatisfy { defaults[$0]?.text == "" }
    return template.filled.text.isEmpty && isOptional ? nil : template.filled
  }

  /// A cell may be part of an output's name. It may not add a folder, climb out of one, or turn a
  /// still into a sequence.
  private static func check(_ cell: Setting, turning template: String, into path: String) throws {
    guard !cell.text.trimmed.isEmpty else {
      throw Problem(
        "the cell is empty, and the output's name needs it",
        fix: "Fill it, or name outputs by {{row}}.", at: cell.place)
    }
    let breaksName = cell.text.unicodeScalars.contains {
      $0 == "/" || $0.properties.generalCategory == .control
    }
    guard !breaksName, dotFolders(in: path) == dotFolders(in: template),
      isPattern(path) == isPattern(template)
    else {
      throw Problem(
        "\(cell.text.quoted) cannot be part of an output's name",
        fix: "A cell may not add /, .., %d or a line break to a path.", at: cell.place)
    }
  }

  private static func dotFolders(in path: String) -> Int {
    let components = path.utf8.split(separator: UInt8(ascii: "/"))
    return components.count { component in component.allSatisfy { $0 == UInt8(ascii: ".") } }
  }

  private static func isPattern(_ path: String) -> Bool {
    path.fileName.contains("%") && (try? Output(path: path))?.isSequence == true
  }
}
