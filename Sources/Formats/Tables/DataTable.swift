import Document
import Platform
import Support
import Typesetting
import Values

/// Rows of text under named columns. Cells stay as they were typed, or as a workbook shows them.
package struct DataTable: Sendable {
  /// One record of the file.
  package struct Row: Sendable {
    /// Where it starts in the file, or its number on a worksheet.
    package let line: Int
    /// There may be fewer than columns. A worksheet keeps its cells itself.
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

  /// What a workbook holds behind the text that it shows for a number.
  struct Stored: Sendable {
    var number: String?
    var percentage: String?
    var date: String?
  }

  /// A row's text under one column.
  package struct Cell: Sendable {
    package let column: String
    package let text: String
    /// The file holds a number, so the text is the same in any locale.
    let isStoredNumber: Bool
    /// The decimal mark that the column's cells agree on. It is looked for only when it is wanted.
    let columnMark: @Sendable () -> DecimalMark?

    /// Semicolons part the cells, as they do where the comma is the decimal mark.
    var isAmongSemicolons = false
    var stored = Stored()
    /// Why a workbook's cell cannot be shown. Its text is then empty.
    package internal(set) var fault: Problem?

    /// A workbook's number as a plain decimal: `0.15` for `15%`. Nil for a date or a time.
    package var storedNumber: String? { stored.number }
    /// A hundred times `storedNumber`, if the cell is shown as a percentage.
    package var storedPercentage: String? { stored.percentage }
    /// A workbook's date, as `2024-03-05` or `2024-03-05T14:30:00`, or its time, as `14:30:00`.
    package var storedDate: String? { stored.date }

    var place: Place { .named("column \(column.quoted)") }
  }

  /// What a reader finds in a file.
  struct Contents {
    var nested = NestedCells()
    var columns: [String] = []
    var rows: [Row] = []
    var worksheet: WorksheetTable?
    var hasSemicolons = false
  }

  package let name: String
  package let columns: [String]
  package let rows: [Row]
  let nested: NestedCells
  /// The names that the template uses, by `columnKey`.
  let wantedKeys: Set<String>
  /// The position of each column that has a name, by `columnKey`.
  private let positions: [String: Int]
  let worksheet: WorksheetTable?
  let fence: CellFence
  private let hasSemicolons: Bool
  private let decimalMarks = Memo<Int, DecimalMark?>()

  /// Reads a file, or standard input for `-`.
  ///
  /// `wanted` are the names that the template uses. They help to find the header and the delimiter.
  package init(
    path: String, options: TableOptions = TableOptions(), wanted: [String], findings: Findings
  ) throws {
    let sheetName = options.worksheet
    let name = TextFile.name(ofPath: path)
    let wantedKeys = Set(wanted.map(Self.columnKey))
    self.name = name
    self.wantedKeys = wantedKeys
    fence = try CellFence(table: path, assetFolders: options.assetFolders)

    let bytes = try Files.read(path)
    let contents: Contents
    if Workbook.isContainer(bytes) {
      let sheet = try locating(at: .named(name)) {
        try Workbook.worksheet(named: sheetName, in: bytes)
      }
      contents =
        WorksheetTable(
          sheet, wantedKeys: wantedKeys, showsHiddenRows: options.hiddenRows == .include
        ).contents
    } else {
      if let sheetName { throw Self.lackOfWorksheets(in: name, at: sheetName.place) }
      let source = try TextFile.source(bytes, name: name, encoding: options.encoding)
      contents =
        if Self.isJSON(source, fileExtension: path.fileExtension) {
          try JSONTable.read(source)
        } else {
          try DelimitedTable(source, wantedKeys: wantedKeys).read(delimiter: options.delimiter)
        }
    }
    worksheet = contents.worksheet
    columns = contents.columns
    rows = contents.rows
    nested = contents.nested
    hasSemicolons = contents.hasSemicolons
    let named = zip(columns.map(Self.columnKey), columns.indices).filter { key, _ in !key.isEmpty }
    positions = Dictionary(named) { _, later in later }

    try refuseEmptyTable()
    try refuseAmbiguousColumns(among: wanted)
    try checkWorksheet(with: options, findings: findings)
  }

  /// What messages about rows call the table.
  package var placeName: String {
    worksheet.map { "\(name), sheet \($0.sheet.name.quoted)" } ?? name
  }

  /// The number by which messages call a row: its own on a worksheet, and else its count from 1.
  package func numberInMessages(ofRow index: Int) -> Int {
    isWorksheet ? rows[index].line : index + 1
  }

  package var isWorksheet: Bool { worksheet != nil }

  /// Nil if the table has no such column. The cell of a row that lacks it is empty.
  ///
  /// A workbook shows its numbers and dates as `locale` does, or else as the United States do.
  package func cell(ofRow index: Int, column name: String, locale: Language? = nil) -> Cell? {
    guard let position = positions[Self.columnKey(name)] else { return nil }
    if let worksheet { return cell(of: worksheet, row: index, position: position, locale: locale) }
    return Cell(
      column: columns[position], text: rows[index].text(inColumn: position),
      isStoredNumber: rows[index].storedNumbers.contains(position),
      columnMark: { [rows, decimalMarks] in
        decimalMarks.value(for: position) {
          let typed = rows.lazy.filter { !$0.storedNumbers.contains(position) }
          return NumberReader.decimalMark(of: typed.map { $0.text(inColumn: position) })
        }
      }, isAmongSemicolons: hasSemicolons)
  }

  private func cell(of sheet: WorksheetTable, row: Int, position: Int, locale: Language?) -> Cell {
    let shown = Result { try sheet.show(row: row, position: position, locale: locale) }
    var cell = Cell(
      column: columns[position], text: (try? shown.get().text.withoutFormulaGuard) ?? "",
      isStoredNumber: false,
      columnMark: { [decimalMarks] in
        decimalMarks.value(for: position) {
          NumberReader.decimalMark(of: sheet.typedTexts(position: position))
        }
      })
    switch shown {
    case .success(let shown): cell.stored = shown.stored
    case .failure(let error):
      var fault = Problem(error)
      fault.place = cell.place
      cell.fault = fault
    }
    return cell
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
