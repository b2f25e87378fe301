import Support

/// Mistakes in a spreadsheet that would render without a fault.
extension DataTable {
  /// What Excel and Google Sheets export in the place of a formula that failed.
  private static let formulaErrors: Set = [
    "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!",
  ]

  /// A misspelt header leaves its variable at the scene's default.
  func warnOfNearMisses(to wanted: [String], warnings: Warnings) {
    let present = Set(columns.map(Variables.columnKey))
    let lacking = wanted.filter {
      !present.contains(Variables.columnKey($0)) && !["row", "size", "count"].contains($0)
        && !$0.hasPrefix("@")
    }
    for column in columns where !wantedKeys.contains(Variables.columnKey(column)) {
      guard let meant = column.nearest(among: lacking) else { continue }
      warnings.add(
        "the column \(column.quoted) is not used", fix: "Did you mean \(meant.quoted)?",
        at: .named(name))
    }
  }

  package func warnOfFormulaErrors(inRow index: Int, warnings: Warnings) {
    for (column, cell) in zip(columns, rows[index].cells)
    where Self.formulaErrors.contains(cell) && wantedKeys.contains(Variables.columnKey(column)) {
      warnings.add(
        "\(cell.quoted) is a spreadsheet's error", fix: "Correct the formula, and export again.",
        at: .named("column \(column.quoted)"))
    }
  }
}
