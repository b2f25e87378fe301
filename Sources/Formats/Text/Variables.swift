import Document
import Media
import Support
import Typesetting

/// The values of placeholders: a row's cells, then `--set`, then a scene's `vars`.
package struct Variables: Sendable {
  /// A row of a table.
  private struct Row {
    let table: DataTable
    let index: Int
    /// Those of the cells that were asked for, through any copy of the variables.
    let faults = Warnings()
  }

  /// A cell is looked at only when it is used. An empty one gives way to any other value.
  private var row: Row?
  /// The column that feeds a variable of another name.
  private var columns: [String: String] = [:]
  /// Such as `row` and `size`. Each also has a name with @ before it, which nothing hides.
  package var builtIn: [String: String] = [:]
  var given: [String: Setting] = [:]
  var defaults: [String: Setting] = [:]
  /// How a workbook's numbers and dates are shown.
  var numberLocale: Language?

  package init() {}

  /// A row's cells. A path in a cell may also be relative to the table.
  package init(row index: Int, of table: DataTable) {
    row = Row(table: table, index: index)
    builtIn["row"] = "\(index + 1)"
  }

  var isEmpty: Bool { row == nil && builtIn.isEmpty && given.isEmpty && defaults.isEmpty }

  /// Feeds a variable from a column.
  mutating func map(_ name: String, to column: String) throws {
    guard let row else {
      throw Problem("there is no table to take a column from", fix: "Use batch, or --set.")
    }
    guard cell(inColumn: column) != nil else {
      let known = row.table.someColumns
      throw Problem.unknown(
        "column", column, among: known, otherwise: "Use \(Self.listing(known)).")
    }
    columns[name] = column
  }

  /// Runs `body`, and throws if it used a cell that cannot be shown. That comes before whatever
  /// else went wrong for lack of the cell's text.
  package func refusingFaultyCells<Value>(_ body: () throws -> Value) throws -> Value {
    let result = Result(catching: body)
    if let fault = row?.faults.all.first { throw fault }
    return try result.get()
  }

  /// Nil if there is no such column.
  func cell(inColumn column: String) -> Setting? {
    guard let row, let cell = row.table.cell(ofRow: row.index, column: column, locale: numberLocale)
    else { return nil }
    if let fault = cell.fault { row.faults.add(fault) }
    var value = Setting(cell.text, at: cell.place)
    value.folders = [".", row.table.name.folder].uniqued()
    value.cell = cell
    return value
  }

  subscript(name: String) -> Setting? {
    if name.hasPrefix("@"), let value = builtIn[String(name.dropFirst())] {
      return Setting(value, at: nil)
    }
    let cell = cell(inColumn: columns[name] ?? name)
    if let cell, !cell.text.allSatisfy(\.isWhitespace) { return cell }
    return given[name] ?? defaults[name] ?? cell ?? builtIn[name].map { Setting($0, at: nil) }
  }

  func problem(ofUnknown name: String) -> Problem {
    let headers = row?.table.someColumns.map(DataTable.columnKey) ?? []
    let others = [given, defaults].flatMap(\.keys) + builtIn.keys
    let known = (headers + columns.keys + others).uniqued().sorted()
    let advice =
      row == nil ? "Give it with --set \(name.printable)=VALUE" : "Use \(Self.listing(known))"
    return .unknown("variable", name, among: known, otherwise: "\(advice), or write {{{{ for {{.")
  }

  private static func listing(_ names: [String]) -> String {
    names.prefix(40).map(\.printable).listed(with: "or")
  }

  /// The setting with its placeholders filled. Nil if all that is left is a default of "", which
  /// unsets an option. `spelling` gives the text that stands for a value.
  func fill(
    _ setting: Setting, usage: Usage, isOutput: Bool = false,
    spelling: (Setting) throws -> String = { $0.text }
  ) throws -> Setting? {
    guard setting.text.mayHavePlaceholders else { return setting }
    let template = try Template(setting, variables: self, usage: usage, spelling: spelling)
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
    if let hidden = cell.text.unicodeScalars.first(where: disguisesName) {
      throw Problem(
        "the invisible U+\(hidden.value.padded(to: 4, radix: 16)) cannot be part of an output's name",
        fix: "Remove it from the cell, or name outputs by {{row}}.", at: cell.place)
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

  /// Whether the character reorders a name in a listing, or breaks its line.
  private static func disguisesName(_ scalar: Unicode.Scalar) -> Bool {
    let category = scalar.properties.generalCategory
    return scalar.properties.isBidiControl || category == .lineSeparator
      || category == .paragraphSeparator
  }

  private static func dotFolders(in path: String) -> Int {
    let components = path.utf8.split(separator: UInt8(ascii: "/"))
    return components.count { component in component.allSatisfy { $0 == UInt8(ascii: ".") } }
  }

  private static func isPattern(_ path: String) -> Bool {
    path.fileName.contains("%") && (try? Output(path: path))?.isSequence == true
  }
}
