import Support

/// A list of objects, an object that holds one such list, or JSON Lines.
extension DataTable {
  mutating func readJSON(_ source: SourceText) throws {
    var (indices, lines) = ([String: Int](), LineCounter())
    func add(_ object: JSON) throws {
      guard case .object = object.value else { throw object.wrong("an object for a row, in { },") }
      var cells: [String] = []
      for (key, text) in Self.flattened(object, named: nil) {
        let index = indices[Variables.columnKey(key)] ?? columns.count
        if index == columns.count {
          indices[Variables.columnKey(key)] = index
          columns.append(key.trimmed)
        }
        cells += repeatElement("", count: max(index + 1 - cells.count, 0))
        cells[index] = text
      }
      rows.append(Row(line: lines.line(of: object.place), cells: cells))
    }
    var (first, count): (JSON?, Int) = (nil, 0)
    try JSON.forEach(in: source) { value in
      count += 1
      if count == 1 { return first = value }
      if count == 2, let first { try add(first) }
      try add(value)
    }
    guard count == 1, let first else { return }
    let lists = ((try? first.members().map(\.value)) ?? [first]).compactMap { try? $0.elements() }
      .filter {
        (try? $0.first?.members()) != nil || $0.isEmpty
      }
    for object in (try? first.elements()) ?? (lists.count == 1 ? lists[0] : [first]) {
      try add(object)
    }
  }

  /// What is nested gets names with dots, such as `price.net` and `tags.0`.
  private static func flattened(_ json: JSON, named name: String?) -> [(
    key: String, text: String
  )] {
    func inner(_ key: String, _ value: JSON) -> [(key: String, text: String)] {
      flattened(value, named: name.map { "\($0).\(key)" } ?? key)
    }
    switch json.value {
    case .object(let members): return members.flatMap { inner($0.key, $0.value) }
    case .array(let elements): return elements.enumerated().flatMap { inner("\($0)", $1) }
    default: return [(name ?? "", json.text ?? json.asTyped ?? "")]
    }
  }
}
