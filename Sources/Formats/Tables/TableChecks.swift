import Support

// MARK: - Tables that cannot be used

extension DataTable {
  static func lackOfWorksheets(in name: String, at place: Place?) -> Problem {
    Problem(
      "\(name.quoted) is no workbook, so it has no worksheets", fix: "Leave it out.", at: place)
  }

  func refuseEmptyTable() throws {
    guard rows.isEmpty else { return }
    let need = "It needs a header, and a row under it for each clip."
    guard let worksheet else { throw Problem("\(name.quoted) has no rows", fix: need) }
    if var fault = worksheet.headerFaults.first {
      fault.place = .named(placeName)
      throw fault
    }
    guard worksheet.hiddenRows.isEmpty else {
      throw Problem(
        "all of its rows are hidden", fix: "Clear the filter, or unhide them.",
        at: .named(placeName))
    }
    throw Problem("it has no rows", fix: otherSheetAdvice ?? need, at: .named(placeName))
  }

  private var otherSheetAdvice: String? {
    guard let names = worksheet?.sheet.otherNames, !names.isEmpty else { return nil }
    return "For another sheet, add --worksheet \(names.map(\.quoted).listed(with: "or"))."
  }

  /// Columns may share a name as long as nothing uses it.
  func refuseAmbiguousColumns(among wanted: [String]) throws {
    let keys = columns.map(Self.columnKey)
    for column in wanted {
      let key = Self.columnKey(column)
      guard keys.count(where: { $0 == key }) > 1 else { continue }
      throw Problem(
        "two columns are called \(column.quoted)", fix: "Rename one.", at: .named(placeName))
    }
  }
}

// MARK: - Mistakes that would render without a fault

extension DataTable {
  /// A misspelt header leaves its variable at the scene's default.
  func warnOfNearMisses(to wanted: [String], warnings: Warnings) {
    let present = Set(columns.map(Self.columnKey) + nested.names.keys)
    let lacking = wanted.filter {
      !present.contains(Self.columnKey($0)) && !Variables.isBuiltIn($0)
    }
    for column in columns where !isWanted(column) {
      guard let meant = column.nearest(among: lacking) else { continue }
      warnings.add(
        "the column \(column.quoted) is not used",
        fix: "Did you mean \(meant.quoted)?", at: .named(placeName))
    }
  }

  /// Says what of a worksheet is left out, and when the first sheet seems to be the wrong one.
  func warnOfWorksheet(wasNamed: Bool, warnings: Warnings) {
    guard let worksheet else { return }
    let place = Place.named(placeName)
    let hidden = worksheet.hiddenRows
    if !hidden.isEmpty {
      warnings.add(
        "\(hidden.count.counted("hidden row")) \(hidden.count == 1 ? "is" : "are") left out: "
          + hidden.asRowNumbers,
        fix: "Unhide the rows that you want, and delete the others.", at: place)
    }
    if let fault = worksheet.headerFaults.first {
      warnings.add("in the header, \(fault.cause)", fix: fault.fix, at: place)
    }
    let wantsColumns = !wantedKeys.allSatisfy(Variables.isBuiltIn)
    if !wasNamed, wantsColumns, !columns.contains(where: isWanted), let fix = otherSheetAdvice {
      warnings.add("none of its columns is used", fix: fix, at: place)
    }
  }

  package func warnOfFormulaErrors(inRow index: Int, warnings: Warnings) {
    for key in wantedKeys.sorted() {
      guard let cell = cell(ofRow: index, column: key),
        let problem = CellDebris.formulaError(in: cell.text, at: cell.place)
      else { continue }
      warnings.add(problem)
    }
  }

  /// A column such as `tags.0` is wanted with its list.
  private func isWanted(_ column: String) -> Bool {
    let key = Self.columnKey(column)
    return wantedKeys.contains(key) || key.splitsAtDots.contains { wantedKeys.contains($0.head) }
  }
}
