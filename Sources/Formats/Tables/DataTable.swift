import Platform
import Support
import Values

/// Rows of text under named columns. Cells stay as they were typed.
package struct DataTable: Sendable {
  /// One record of the file.
  package struct Row: Sendable {
    /// Where it starts in the file.
    package let line: Int
    /// There may be fewer than columns.
    package var cells: [String]
    /// What makes the row unusable.
    package var fault: Problem?
    /// The column of each cell, in a format whose rows name their own. Nil if they come in order.
    var positions: [Int]?
    /// The columns in which the file holds a number, and not the text of one.
    var storedNumbers: Set<Int> = []

    /// Empty if the row lacks the column.
    func text(inColumn position: Int) -> String {
      guard let positions else { return position < cells.count ? cells[position] : "" }
      return positions.firstIndex(of: position).map { cells[$0] } ?? ""
    }
  }

  /// A row's text under one column.
  package struct Cell: Sendable {
    package let column: String
    package let text: String
    /// The file holds a number, so the text is the same in any locale.
    let isStoredNumber: Bool
    /// The decimal mark that the column's cells agree on. It is looked for only when it is wanted.
    let columnMark: @Sendable () -> DecimalMark?

    var place: Place { .named("column \(column.quoted)") }
  }

  /// What a reader finds in a file.
  struct Contents {
    var nested = NestedCells()
    var columns: [String] = []
    var rows: [Row] = []
  }

  package let name: String
  package let columns: [String]
  package let rows: [Row]
  let nested: NestedCells
  /// The names that the template uses, by `columnKey`.
  let wantedKeys: Set<String>
  /// The position of each column that has a name, by `columnKey`.
  private let positions: [String: Int]
  private let decimalMarks = Memo<Int, DecimalMark?>()

  /// Reads a file, or standard input for `-`. An encoding or delimiter that is nil is detected.
  ///
  /// `wanted` are the names that the template uses. They help to find the header and the delimiter.
  package init(
    path: String, encoding: TextEncoding?, delimiter: UInt8?, wanted: [String], warnings: Warnings
  ) throws {
    name = TextFile.name(ofPath: path)
    wantedKeys = Set(wanted.map(Self.columnKey))

    let bytes = try Files.read(path)
    try Self.refuseWorkbook(bytes, name: name)
    let source = try TextFile.source(bytes, name: name, encoding: encoding, warnings: warnings)
    let contents =
      if Self.isJSON(source, fileExtension: path.fileExtension) {
        try JSONTable.read(source)
      } else {
        try DelimitedTable(source, wantedKeys: wantedKeys).read(delimiter: delimiter)
      }
    columns = contents.columns
    rows = contents.rows
    nested = contents.nested
    let named = zip(columns.map(Self.columnKey), columns.indices).filter { key, _ in !key.isEmpty }
    positions = Dictionary(named) { _, later in later }

    try refuseEmptyTable()
    try refuseAmbiguousColumns(among: wanted)
    warnOfNearMisses(to: wanted, warnings: warnings)
  }

  /// Nil if the table has no such column. The cell of a row that lacks it is empty.
  package func cell(ofRow index: Int, column name: String) -> Cell? {
    guard let position = positions[Self.columnKey(name)] else { return nil }
    return Cell(
      column: columns[position], text: rows[index].text(inColumn: position),
      isStoredNumber: rows[index].storedNumbers.contains(position),
      columnMark: { [rows, decimalMarks] in
        decimalMarks.value(for: position) {
          NumberReader.decimalMark(of: rows.lazy.map { $0.text(inColumn: position) })
        }
      })
  }

  /// The names that a message may offer. Every row may ask, so they are only the first.
  var someColumns: [String] { columns.prefix(200).filter { !$0.isEmpty } }

  /// What a column is known by. Headers match without regard to case or stray spaces.
  package static func columnKey(_ name: String) -> String {
    name.lowercased().split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }

  /// The delimiter that `text` is, or names.
  package static func delimiter(_ text: String) throws -> UInt8 {
    let named = ["tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|"]
    let bytes = Array((named[text.lowercased()] ?? text).utf8)
    guard bytes.count == 1, bytes[0] != .quote, bytes[0] != .lineFeed else {
      throw Problem("\(text.quoted) is not a delimiter", fix: "Give one character, or tab.")
    }
    return bytes[0]
  }

  private static func isJSON(_ source: SourceText, fileExtension: String) -> Bool {
    switch fileExtension {
    case "json", "json5", "jsonl", "ndjson": true
    case "csv": false
    default: ["[{", "[]", "{\""].contains(where: source.opens(with:))
    }
  }
}
