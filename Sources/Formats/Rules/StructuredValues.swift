import Support

// MARK: - Variables that are lists or objects

extension Setting {
  /// Every copy of a `repeat` may ask for its list, which is slow to read.
  private static let parsedTexts = Memo<[UInt8], JSON?>(capacity: 16)

  /// A variable of any JSON value. A number stays as it was typed, so that 19.90 keeps its zero,
  /// and null is empty.
  init(variable json: JSON) {
    self.init(json.isContainer ? json.oneLine : json.text ?? json.asTyped ?? "", at: json.place)
    if json.isContainer { structure = json }
  }

  var isBlank: Bool { text.isBlank }

  /// The list or object that it is, or that its text spells.
  var json: JSON? {
    if let structure { return structure }
    let opening = text.utf8.first { !$0.isBlank }
    guard opening == UInt8(ascii: "[") || opening == UInt8(ascii: "{") else { return nil }
    return Self.parsedTexts.value(for: Array(text.utf8)) {
      try? JSON(parsing: SourceText(name: "the list", text: text))
    }
  }

  /// A value inside this one. It has the same folders, and is a cell if this is one.
  func part(_ json: JSON) -> Setting {
    var part = Setting(variable: json)
    // A cell is known by its column, and JSON that was typed as text has no file.
    if isCell || structure == nil || json.place == nil { part.place = place }
    part.folders = folders
    part.version = version
    part.isTried = isTried
    part.cell = cell.map { DataTable.Cell(part.text, isNumber: json.isNumber, column: $0.column) }
    return part
  }
}

extension DataTable.Cell {
  /// A list or an item of one, which has no column of numbers round it.
  init(_ text: String, isNumber: Bool = false, column: String) {
    self.init(column: column, text: text, isStoredNumber: isNumber, columnMark: { nil })
  }
}

extension JSON {
  /// Stands in a path for whichever item of a list has the rest of the path.
  static let anyItem = "*"

  var isEmptyStructure: Bool {
    switch value {
    case .array(let elements): elements.isEmpty
    case .object(let members): members.isEmpty
    default: false
    }
  }

  /// What a path such as `price.net` or `tags.0` leads to. Keys match as a table's headers do.
  func member(at path: String) -> JSON? {
    if let whole = child(path) { return whole }
    for split in path.splitsAtDots {
      if split.head == Self.anyItem, case .array(let elements) = value {
        return elements.lazy.compactMap { $0.member(at: split.tail) }.first
      }
      if let found = child(split.head)?.member(at: split.tail) { return found }
    }
    return nil
  }

  private func child(_ name: String) -> JSON? {
    switch value {
    case .array(let elements):
      return Int(name).flatMap { elements.indices.contains($0) ? elements[$0] : nil }
    case .object(let members):
      if let exact = self[name] { return exact }
      let key = DataTable.columnKey(name)
      return members.first { DataTable.columnKey($0.key) == key }?.value
    default:
      return nil
    }
  }

  fileprivate var isNumber: Bool {
    if case .number = value { true } else { false }
  }

  /// The value as `--set` would take it.
  var oneLine: String {
    switch value {
    case .array(let elements):
      return "[\(elements.map(\.oneLine).joined(separator: ", "))]"
    case .object(let members):
      let pairs = members.map { "\(JSON.string($0.key).written()): \($0.value.oneLine)" }
      return "{\(pairs.joined(separator: ", "))}"
    default:
      return asTyped ?? written()
    }
  }
}

/// A name such as `price.net`, cut in two at a dot.
struct NameSplit {
  let head: String
  let tail: String
}

extension String {
  /// Shortest head first. Nothing is nested deeper than the limit, so later dots do not count.
  var splitsAtDots: [NameSplit] {
    let dots = utf8.indices.lazy.filter { self.utf8[$0] == UInt8(ascii: ".") }
    return dots.prefix(Limits.nesting).map { dot in
      NameSplit(head: String(self[..<dot]), tail: String(self[utf8.index(after: dot)...]))
    }
  }
}
