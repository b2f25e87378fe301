import Support

// MARK: - Tables that cannot be used

extension DataTable {
  static func refuseWorkbook(_ bytes: [UInt8], name: String) throws {
    // The containers of .xlsx, .ods and .numbers, and of .xls.
    let zipArchive: [UInt8] = [0x50, 0x4B, 0x03, 0x04]
    let compoundFile: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0]
    guard bytes.starts(with: zipArchive) || bytes.starts(with: compoundFile) else { return }
    throw Problem(
      "\(name.quoted) is a workbook, which textfx does not read",
      fix: """
        Export it as CSV: in Excel, File > Save As > CSV UTF-8; \
        in Numbers, File > Export To > CSV; in Google Sheets, File > Download.
        """)
  }

  func refuseEmptyTable() throws {
    guard rows.isEmpty else { return }
    throw Problem(
      "\(name.quoted) has no rows", fix: "It needs a header, and a row under it for each clip.")
  }

  /// Columns may share a name as long as nothing uses it.
  func refuseAmbiguousColumns(among wanted: [String]) throws {
    let keys = columns.map(Self.columnKey)
    for column in wanted {
      let key = Self.columnKey(column)
      guard keys.count(where: { $0 == key }) > 1 else { continue }
      throw Problem("two columns are called \(column.quoted)", fix: "Rename one.", at: .named(name))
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
        fix: "Did you mean \(meant.quoted)?", at: .named(name))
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
