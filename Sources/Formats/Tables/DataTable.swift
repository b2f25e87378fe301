import Platform
import Support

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
  }

  /// A row's text under one column.
  package struct Cell: Equatable, Sendable {
    package let column: String
    package let text: String
  }

  /// What a reader finds in a file.
  struct Contents {
    var columns: [String] = []
    var rows: [Row] = []
  }

  package let name: String
  package let columns: [String]
  package let rows: [Row]
  /// The names that the template uses, by `columnKey`.
  let wantedKeys: Set<String>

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

    try refuseEmptyTable()
    try refuseAmbiguousColumns(among: wanted)
    warnOfNearMisses(to: wanted, warnings: warnings)
  }

  /// A row's cell for each column that has a name. Those that the row lacks are empty.
  package func cells(ofRow index: Int) -> [Cell] {
    let texts = rows[index].cells
    return columns.indices.filter { !columns[$0].isEmpty }.map { position in
      Cell(column: columns[position], text: position < texts.count ? texts[position] : "")
    }
  }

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
