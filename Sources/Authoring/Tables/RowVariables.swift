import Support

extension DataTable {
  /// A row's cells as the values of placeholders. A path in a cell may also be relative to the
  /// table.
  package func variables(ofRow index: Int) -> Variables {
    let folders = [".", name.folder].uniqued()
    var variables = Variables()
    for cell in cells(ofRow: index) {
      var setting = Setting(cell.text, at: .named("column \(cell.column.quoted)"))
      setting.folders = folders
      setting.isCell = true
      variables.cells[Self.columnKey(cell.column)] = setting
    }
    variables.builtIn["row"] = "\(index + 1)"
    return variables
  }
}
