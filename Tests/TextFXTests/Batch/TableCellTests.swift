import Formats
import Support
import Testing

@Suite struct TableCellTests {
  @Test func cellsSkipUnnamedColumnsAndFillShortRows() throws {
    let workspace = try Workspace()
    let table = try DataTable(
      path: workspace.write("t.csv", "id::Full  Name\n1:x:Ann\n2\n"), encoding: nil,
      delimiter: DataTable.delimiter(":"), wanted: ["full name"], warnings: Warnings())
    #expect(table.cells(ofRow: 0).map(\.column) == ["id", "Full  Name"])
    #expect(table.cells(ofRow: 0).map(\.text) == ["1", "Ann"])
    #expect(table.cells(ofRow: 1).map(\.text) == ["2", ""])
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
