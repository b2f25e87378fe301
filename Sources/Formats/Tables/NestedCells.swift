import Support

/// The lists and objects in the rows of a JSON table, whole. What they hold is in columns too.
struct NestedCells: Sendable {
  /// Where a cell is.
  private struct Address: Hashable {
    let row: Int
    let key: String
  }

  /// Each name as it was first written, by `columnKey`.
  private(set) var names: [String: String] = [:]
  /// By row, and then by `columnKey`.
  private var rows: [Int: [String: JSON]] = [:]
  private let knownPaths = Memo<String, Bool>(capacity: 1024)
  /// Every copy of a `repeat` may ask for its list, which is slow to spell out.
  private let spelt = Memo<Address, Setting>(capacity: 256)

  mutating func add(_ json: JSON, named name: String, toRow index: Int) {
    let key = DataTable.columnKey(name)
    if names[key] == nil { names[key] = name.trimmed }
    rows[index, default: [:]][key] = json
  }

  /// Nil if no row has a list or an object of that name. It is empty in a row that has none.
  func cell(ofRow index: Int, column name: String) -> Setting? {
    guard !names.isEmpty else { return nil }
    let key = DataTable.columnKey(name)
    guard let column = names[key] else { return nil }
    return spelt.value(for: Address(row: index, key: key)) {
      var value = Setting(variable: rows[index]?[key] ?? .null)
      value.cell = DataTable.Cell(value.text, column: column)
      value.place = value.cell?.place
      return value
    }
  }

  /// Whether any row has something at a path that starts with a column's name.
  func anyRowHas(_ path: String) -> Bool {
    knownPaths.value(for: path) {
      path.splitsAtDots.contains { split in
        let key = DataTable.columnKey(split.head)
        return rows.values.contains { $0[key]?.member(at: split.tail) != nil }
      }
    }
  }
}
