import Platform
import Support

/// Rows of text under named columns. Cells stay as they were typed.
package struct DataTable: Sendable {
  package struct Row: Sendable {
    /// Where it starts in the file.
    package let line: Int
    /// There may be fewer than columns.
    package let cells: [String]
    /// What makes the row unusable.
    package var fault: Problem?
  }

  package let name: String
  package var columns: [String] = []
  package var rows: [Row] = []
  let wantedKeys: Set<String>

  /// `wanted` are the names that the template uses. They help to find the header and the delimiter.
  package init(path: String, settings: Settings, wanted: [String], warnings: Warnings) throws {
    name = path == "-" ? "standard input" : path
    wantedKeys = Set(wanted.map(Variables.columnKey))
    let bytes = try Files.read(path)
    if bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
      throw Problem(
        "\(name.quoted) is a workbook, which textfx does not read",
        fix:
          "Export it as CSV: in Excel, File > Save As > CSV UTF-8; in Numbers, File > Export To > CSV; in Google Sheets, File > Download."
      )
    }
    let text = try TextFile.decode(
      bytes, name: name, encoding: settings[.encoding], warnings: warnings)
    let source = SourceText(name: name, text: Self.unfenced(text))
    let opening = source.bytes.lazy.filter { $0 > 32 }.prefix(2)
    let looksLikeJSON = ["[{", "[]", "{\""].contains { opening.elementsEqual($0.utf8) }
    if ["json", "json5", "jsonl", "ndjson"].contains(path.fileExtension)
      || (looksLikeJSON && path.fileExtension != "csv")
    {
      try readJSON(source)
    } else {
      try readDelimited(
        source, delimiter: settings.value(.delimiter, Self.delimiter))
    }
    guard !rows.isEmpty else {
      throw Problem(
        "\(name.quoted) has no rows", fix: "It needs a header, and a row under it for each clip.")
    }
    let keys = columns.map(Variables.columnKey)
    if let twice = wanted.first(where: { name in keys.count { $0 == Variables.columnKey(name) } > 1
      })
    {
      throw Problem("two columns are called \(twice.quoted)", fix: "Rename one.", at: .named(name))
    }
    warnOfNearMisses(to: wanted, warnings: warnings)
  }

  /// A table that was copied from a chat may stand in a Markdown code block. Its lines keep their numbers.
  private static func unfenced(_ text: String) -> String {
    guard text.hasPrefix("```"), case let inside = text.trimmedAtEnd, inside.hasSuffix("\n```")
    else { return text }
    return String(inside.drop { $0 != "\n" }.dropLast(3))
  }

  private static func delimiter(_ text: String) throws -> UInt8 {
    let named =
      ["tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|"][text.lowercased()]
      ?? text
    guard named.utf8.count == 1, let byte = named.utf8.first, !"\"\n".utf8.contains(byte) else {
      throw Parse.wrong(text, is: "a delimiter", "Give one character, or tab.")
    }
    return byte
  }

  /// A row's cells as the values of placeholders. A path in a cell may also be relative to the table.
  package func variables(ofRow index: Int) -> Variables {
    var variables = Variables()
    for (number, column) in columns.enumerated() where !column.isEmpty {
      var cell = Setting(
        number < rows[index].cells.count ? rows[index].cells[number] : "",
        at: .named("column \(column.quoted)"))
      (cell.folders, cell.isCell) = ([".", name.folder].uniqued(), true)
      variables.cells[Variables.columnKey(column)] = cell
    }
    variables.builtIn["row"] = "\(index + 1)"
    return variables
  }
}
