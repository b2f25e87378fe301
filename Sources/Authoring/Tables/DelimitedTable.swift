import Support

/// CSV as in RFC 4180, and its relatives with other delimiters.
extension DataTable {
  private static let delimiters = Array(",;\t|".utf8)
  /// The delimiter is chosen by this many rows, and the header is among them.
  private static let sampleRows = 50

  mutating func readDelimited(_ source: SourceText, delimiter given: UInt8?) throws {
    // Excel's own hint, which is no row.
    let firstLine = source.bytes.prefix(8).prefix { $0 != 10 }.filter { $0 != UInt8(ascii: "\"") }
    let hint =
      firstLine.count >= 5
        && String(decoding: firstLine.prefix(4), as: UTF8.self).lowercased() == "sep="
      ? firstLine[4] : nil
    func reader(_ delimiter: UInt8) -> RowReader {
      RowReader(source, delimiter: delimiter, skippingFirstLine: hint != nil)
    }
    func score(_ delimiter: UInt8) -> (Int, Int, Int) {
      var (reader, sample): (RowReader, [Row]) = (reader(delimiter), [])
      while sample.count < Self.sampleRows, let row = try? reader.next() { sample.append(row) }
      guard let (header, matches) = Self.header(in: sample, wanted: wantedKeys) else {
        return (-1, 0, 0)
      }
      let width = sample[header].cells.count
      let misfits = sample[header...].count { $0.fault != nil || $0.cells.count > width }
      return (
        matches, width > 1 && misfits * 2 <= sample.count ? width : misfits == 0 ? 1 : 0, -misfits
      )
    }
    var chosen = reader(
      given ?? hint ?? Self.delimiters.map { ($0, score($0)) }.max { $0.1 < $1.1 }?.0 ?? 0)
    while let row = try chosen.next() { rows.append(row) }
    guard
      let header = Self.header(in: Array(rows.prefix(Self.sampleRows)), wanted: wantedKeys)?.index
    else { return }
    if let fault = rows[header].fault {
      throw Problem(fault.cause, fix: fault.fix, at: .named("\(name):\(rows[header].line)"))
    }
    columns = rows[header].cells.map(\.trimmed)
    // Someone who types "a, b" in the header does the same in the rows.
    let isSpaced =
      columns.count > 1 && rows[header].cells.dropFirst().allSatisfy { $0.hasPrefix(" ") }
      && !rows[header].cells[0].hasPrefix(" ")
    rows = rows[(header + 1)...].map { [columns] row in
      let cells =
        isSpaced
        ? row.cells.enumerated().map { $0 > 0 && $1.hasPrefix(" ") ? String($1.dropFirst()) : $1 }
        : row.cells
      var read = Row(line: row.line, cells: cells, fault: row.fault)
      if read.fault == nil, !cells.dropFirst(columns.count).allSatisfy(\.trimmed.isEmpty) {
        read.fault = Problem(
          "it has \(cells.count) cells, and the header has \(columns.count)",
          fix: "Put quotes round a cell that holds the delimiter.")
      }
      return read
    }
  }

  /// The first row that has the most of the wanted names. Without any, the first that is no title of one cell.
  private static func header(in rows: [Row], wanted: Set<String>) -> (index: Int, matches: Int)? {
    let matches = rows.map { wanted.intersection($0.cells.map(Variables.columnKey)).count }
    guard let most = matches.max(), let best = matches.firstIndex(of: most) else { return nil }
    if most > 0 { return (best, most) }
    let isWide = rows.map { $0.cells.count { !$0.trimmed.isEmpty } > 1 }
    return (isWide.count { $0 } * 2 > rows.count ? isWide.firstIndex(of: true) ?? 0 : 0, 0)
  }
}

private struct RowReader {
  private static let quote = UInt8(ascii: "\"")

  private let source: SourceText
  private let delimiter: UInt8
  private var offset = 0
  private var lines = LineCounter()

  init(_ source: SourceText, delimiter: UInt8, skippingFirstLine: Bool) {
    (self.source, self.delimiter) = (source, delimiter)
    if skippingFirstLine { offset = (source.bytes.firstIndex(of: 10) ?? source.bytes.count) + 1 }
  }

  /// The next row that is not blank.
  mutating func next() throws -> DataTable.Row? {
    while offset < source.bytes.count {
      let line = lines.line(of: .source(source, offset: offset))
      var (cells, fault): ([String], Problem?) = ([], nil)
      repeat {
        cells.append(String(decoding: try readCell(fault: &fault), as: UTF8.self))
        offset += 1
      } while offset <= source.bytes.count && source.bytes[offset - 1] == delimiter
      if !cells.allSatisfy(\.trimmed.isEmpty) {
        return DataTable.Row(line: line, cells: cells, fault: fault)
      }
    }
    return nil
  }

  private mutating func readPlain() -> ArraySlice<UInt8> {
    let cell = source.bytes[offset...].prefix { [delimiter] in $0 != delimiter && $0 != 10 }
    offset += cell.count
    return cell
  }

  private mutating func readCell(fault: inout Problem?) throws -> [UInt8] {
    let bytes = source.bytes
    guard let open = bytes[offset...].firstIndex(where: { $0 != 32 || $0 == delimiter }),
      bytes[open] == Self.quote
    else { return Array(readPlain()) }
    let unclosed = Problem(
      "this quote is never closed", fix: #"Close it; inside quotes, write "" for a quote."#,
      at: .source(source, offset: open))
    var cell: [UInt8] = []
    offset = open + 1
    while true {
      guard let close = bytes[offset...].firstIndex(of: Self.quote) else { throw unclosed }
      let isDoubled = close + 1 < bytes.count && bytes[close + 1] == Self.quote
      cell += bytes[offset..<close + (isDoubled ? 1 : 0)]
      offset = close + (isDoubled ? 2 : 1)
      if !isDoubled { break }
    }
    if readPlain().contains(where: { $0 > 32 }) {
      // It may have swallowed any number of rows.
      guard !cell.contains(10) else { throw unclosed }
      fault = Problem(
        "a cell goes on after its closing quote",
        fix: #"Put the whole cell in quotes, and write "" for a quote inside."#)
    }
    return cell
  }
}
