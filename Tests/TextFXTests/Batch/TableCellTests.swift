import Formats
import Support
import Testing

@Suite struct TableCellTests {
  @Test func cellsSkipUnnamedColumnsAndFillShortRows() throws {
    let workspace = try Workspace()
    var options = TableOptions()
    options.delimiter = try DataTable.delimiter(":")
    let table = try DataTable(
      path: workspace.write("t.csv", "id::Full  Name\n1:x:Ann\n2\n"), options: options,
      wanted: ["full name"], findings: Findings())
    let names = ["id", "", "full name"]
    let first = names.compactMap { table.cell(ofRow: 0, column: $0) }
    #expect(first.map(\.column) == ["id", "Full  Name"])
    #expect(first.map(\.text) == ["1", "Ann"])
    #expect(names.compactMap { table.cell(ofRow: 1, column: $0)?.text } == ["2", ""])
    withExtendedLifetime(workspace) {}
  }

  @Test func columnKeysIgnoreCaseAndStraySpaces() {
    #expect(DataTable.columnKey(" Full \t Name ") == "full name")
  }

  @Test func aDelimiterIsOneByteOrAName() throws {
    #expect(try DataTable.delimiter("TAB") == UInt8(ascii: "\t"))
    for text in ["", "ab", "é", "\""] {
      #expect(problem { try DataTable.delimiter(text) }.contains("is not a delimiter"))
    }
  }
}
