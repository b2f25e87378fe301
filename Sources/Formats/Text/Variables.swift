import Document
import Media
import Support
import Typesetting

/// The values of placeholders: a row's cells, then `--set`, then `--vars`, then a scene's `vars`.
package struct Variables: Sendable {
  /// A row of a table.
  private struct Row {
    let table: DataTable
    let index: Int
    /// Those of the cells that were asked for, through any copy of the variables.
    var faults = Findings()

    /// Nil if there is no such column.
    func plainCell(inColumn column: String, locale: Language?) -> Setting? {
      guard let cell = table.cell(ofRow: index, column: column, locale: locale) else { return nil }
      if let fault = cell.fault { faults.add(fault) }
      var value = Setting(cell.text, at: cell.place)
      value.folders = folders
      value.cell = cell
      return value
    }

    /// Nil if no row has a list or an object of that name.
    func nestedCell(inColumn column: String) -> Setting? {
      var value = table.nested.cell(ofRow: index, column: column)
      value?.folders = folders
      return value
    }

    private var folders: [String] { [".", table.name.folder].uniqued() }
  }

  /// A cell is looked at only when it is used. An empty one gives way to any other value.
  private var row: Row?
  /// The column that feeds a variable of another name.
  private var columns: [String: String] = [:]
  private var clip: ClipVariables?
  /// Such as `row` and `size`. Each also has a name with @ before it, which nothing hides.
  package var builtIn: [String: String] = [:]
  var given: [String: Setting] = [:]
  /// The last wins.
  var files: [VariableFile] = []
  var defaults: [String: Setting] = [:]
  /// Values that a check or a preview tries. They win over all others.
  package var tried: [String: Setting] = [:]
  /// For a check without real data, values for what nobody has given. They win over defaults.
  package var standIns: [String: Setting] = [:]
  /// That of the innermost `repeat`.
  var item: Item?
  /// What `@lang` gives: the clip's language without script or region, or nothing.
  var language: String?
  /// That of the scene's file, in which cells may name files too.
  var sceneFolder: String?
  /// How a workbook's numbers and dates are shown.
  var numberLocale: Language?

  package init() {}

  /// A row's cells. A path in a cell may also be relative to the table.
  package init(row index: Int, of table: DataTable) {
    row = Row(table: table, index: index)
    builtIn["row"] = "\(index + 1)"
  }

  var isEmpty: Bool {
    row == nil && builtIn.isEmpty && given.isEmpty && files.isEmpty && defaults.isEmpty
      && standIns.isEmpty && tried.isEmpty
  }

  /// Whether a name may have a value that nobody has given.
  static func isBuiltIn(_ name: String) -> Bool {
    let names = ["row", "size", "count", Item.name] + ClipVariables.names
    return names.contains(name) || name.hasPrefix("@") || Item.path(in: name) != nil
  }

  /// Whether a variable that is nearly called so is worth a warning. `price` is no misspelling of
  /// `price.net`, nor `weight` of the clip's `height`.
  static func mayBeMisspelt(_ name: String) -> Bool { !isBuiltIn(name) && !name.contains(".") }

  /// Gives `width`, `height`, `aspect` and `rtl`. A side is nil if it depends on the content.
  mutating func describeClip(width: Int?, height: Int?, isRightToLeft: Bool) {
    clip = ClipVariables(width: width, height: height, isRightToLeft: isRightToLeft)
  }

  /// Feeds a variable from a column.
  mutating func map(_ name: String, to column: String) throws {
    guard let row else {
      throw Problem("there is no table to take a column from", fix: "Use batch, or --set.")
    }
    guard cell(inColumn: column) != nil else {
      guard !column.contains("|") else {
        throw Problem(
          "a column takes no filter here",
          fix: "Extend the scene, and write {{\(column.printable)}} in the layer's text.")
      }
      let known = row.table.someColumns
      throw Problem.unknown(
        "column", column, among: known, otherwise: "Use \(Self.listing(known)).")
    }
    columns[name] = column
  }

  /// Runs `body`, and throws if it used a cell that cannot be shown. That comes before whatever
  /// else went wrong for lack of the cell's text.
  package func refusingFaultyCells<Value>(_ body: () throws -> Value) throws -> Value {
    let result = Result(catching: body)
    try row?.faults.all.mapGatheringErrors { fault -> Void in throw fault }
    return try result.get()
  }

  /// A copy in which to look at a cell is not to use it.
  var unobserved: Variables {
    var copy = self
    copy.row?.faults = Findings()
    return copy
  }

  // MARK: Looking up

  /// All that the flags, their files and the scene say of a variable, whichever of it counts.
  func writtenValues(of name: String) -> [Setting] {
    ([given[name], defaults[name]] + files.map { $0.values[name] }).compactMap(\.self)
  }

  /// Nil if the variable has text, or may be empty since that is what it falls back on.
  func emptyValueWithoutDefault(of name: String) -> Setting? {
    guard let value = self[name], value.isBlank, defaults[name] == nil, !name.hasPrefix("@") else {
      return nil
    }
    let fallsBack = !value.isCell && cell(inColumn: columns[name] ?? name) != nil
    return fallsBack && !value.isTried ? nil : value
  }

  /// Nil if there is no such column.
  func cell(inColumn column: String) -> Setting? {
    row?.plainCell(inColumn: column, locale: numberLocale) ?? row?.nestedCell(inColumn: column)
  }

  /// The value may be a list or an object.
  subscript(name: String) -> Setting? {
    if let value = triedValue(name) { return value }
    if name == "@lang", let language { return Setting(language, at: nil) }
    if name.hasPrefix("@"), let value = builtInValue(String(name.dropFirst())) { return value }
    if let value = item?[name] {
      // A scene's `vars` may have a default for a key.
      return value.isBlank && name != Item.name ? written(name) ?? value : value
    }
    let nested = row?.nestedCell(inColumn: columns[name] ?? name)
    if nested?.structure != nil { return nested }
    return besidesNestedCells(name) ?? nested
  }

  /// The value of a placeholder, which cannot show a list or an object.
  func text(of name: String) throws -> Setting {
    guard let value = self[name] else { throw problem(ofUnknown: name) }
    guard let structure = value.structure else { return value }
    // A table's list does not hide a plain value of the same name.
    if value.isCell, item?[name] == nil, let plain = besidesNestedCells(name),
      plain.structure == nil
    {
      return plain
    }
    guard case .object(let members) = structure.value else {
      throw Problem(
        "\(name.quoted) is a list, and text is needed",
        fix: "Use \"repeat\", or name an item, as in {{\(name.printable).0}}.")
    }
    let key = members.first?.key.printable ?? "KEY"
    throw Problem(
      "\(name.quoted) is an object, and text is needed",
      fix: "Name one of its keys, as in {{\(name.printable).\(key)}}.")
  }

  /// Whether a path such as `items.*.note` leads anywhere in another row, in the default, or in
  /// another item of the `repeat` round this one.
  func isKnownInAnyRow(_ path: String) -> Bool {
    if let item, let inner = Item.path(in: path) { return item.list.knows(inner) }
    return path.splitsAtDots.contains { split in
      defaults[split.head]?.structure?.member(at: split.tail) != nil
        || row?.table.nested.anyRowHas("\(columns[split.head] ?? split.head).\(split.tail)") == true
    }
  }

  private func triedValue(_ name: String) -> Setting? {
    var value = tried[name]
    value?.isTried = true
    return value
  }

  /// Whether nothing but a stand-in gives the variable its value.
  func isStandIn(_ name: String) -> Bool { standIns[name] != nil && given[name] == nil }

  private func besidesNestedCells(_ name: String) -> Setting? {
    let cell = row?.plainCell(inColumn: columns[name] ?? name, locale: numberLocale)
    if let cell, !cell.isBlank { return cell }
    return written(name) ?? member(name) ?? cell ?? builtInValue(name)
  }

  private func written(_ name: String) -> Setting? {
    let inFile = files.last { $0.values[name] != nil }?.values[name]
    return given[name] ?? inFile ?? standIns[name] ?? defaults[name]
  }

  /// What a name such as `price.net` or `tags.0` leads to inside another variable.
  private func member(_ name: String) -> Setting? {
    for split in name.splitsAtDots {
      let column = columns[split.head] ?? split.head
      let cells = [
        row?.nestedCell(inColumn: column), row?.plainCell(inColumn: column, locale: numberLocale),
      ]
      let own = cells.compactMap { $0 }.first { !$0.isBlank }
      guard let whole = triedValue(split.head) ?? own ?? written(split.head),
        let member = whole.json?.member(at: split.tail)
      else { continue }
      return whole.part(member)
    }
    return nil
  }

  private func builtInValue(_ name: String) -> Setting? {
    (builtIn[name] ?? clip?[name]).map { Setting($0, at: nil) }
  }

  /// `isInRule` words the advice for an expression, and not for a placeholder.
  func problem(ofUnknown name: String, isInRule: Bool = false) -> Problem {
    if clip != nil, ClipVariables.names.contains(String(name.trimmingPrefix("@"))) {
      return Problem(
        "the clip has no \(name.quoted) until its content is measured", remedy: .useFixedCanvas)
    }
    let known = knownNames
    var advice = "Use \(Self.listing(known))"
    if row == nil, !name.hasPrefix("@") { advice = "Give it with --set \(name.printable)=VALUE" }
    if let item, Item.path(in: name) != nil {
      advice = "Use \(Self.listing(item.names)), or give it a default in \"vars\""
    }
    guard isInRule else { return problem(ofPlaceholder: name, among: known, advice: advice) }
    if name == "lang" { return Problem("unknown variable 'lang'", fix: "The clip's is @lang.") }
    let meant = name.nearest(among: known).map(RuleParser.spelling)
    let fix = meant.map { "Did you mean \($0.quoted)?" } ?? "\(advice)."
    return Problem("unknown variable \(name.quoted)", fix: fix)
  }

  private func problem(ofPlaceholder name: String, among known: [String], advice: String) -> Problem
  {
    var problem = Problem.unknown(
      "variable", name, among: known, otherwise: "\(advice), or write {{{{ for {{.")
    // The slip may be in the flag, and not in the template.
    if let meant = name.nearest(among: known), given[meant] != nil {
      problem.fix? += " If \(name.quoted) is right, write --set \(name.printable)=VALUE."
    }
    return problem
  }

  private var knownNames: [String] {
    var names = row?.table.someColumns.map(DataTable.columnKey) ?? []
    if let row { names += row.table.nested.names.keys.sorted().prefix(200) }
    names += ([given, defaults] + files.map(\.values)).flatMap(\.keys)
    names += Array(columns.keys) + builtIn.keys
    if clip != nil { names += ClipVariables.names }
    names += item?.names ?? []
    return names.uniqued().sorted()
  }

  private static func listing(_ names: [String]) -> String {
    names.prefix(40).map(\.printable).listed(with: "or")
  }

  // MARK: Filling

  /// The setting with its placeholders filled, as a value of `option`. Nil if all that is left is
  /// a default of "" or an item's empty key, which unsets the option.
  func fill(
    _ setting: Setting, usage: Usage, for option: Option = .layer.text,
    numbers: CellNumbers = CellNumbers(locale: nil, language: nil)
  ) throws -> Setting? {
    guard setting.text.mayHavePlaceholders else { return setting }
    let filler = PlaceholderFiller(variables: self, numbers: numbers, option: option)
    let template = try Template(setting, filler: filler, usage: usage)
    if template.hasTriedValues, option != .run.output {
      try option.refuseFile(namedByTried: template.filled.text, at: setting.place)
    }
    let cells = template.insertions.flatMap(\.sources).filter(\.isCell)
    if !cells.isEmpty, !option.holdsText {
      usage.refuseFormulaErrors(in: cells)
      try checkFile(template.filled, as: option, namedByCellIn: setting)
    }
    if option == .run.output {
      for insertion in template.insertions {
        // What counts is what the filters have made of the cell.
        let cells = insertion.sources.filter { $0.isCell || $0.isTried }
        guard !cells.isEmpty else { continue }
        let shown = Setting(insertion.text, at: Place(blaming: cells))
        try OutputName.check(shown, turning: setting.text, into: template.filled.text)
      }
    }
    guard template.filled.text.isEmpty else { return template.filled }
    let names = template.insertions.flatMap(\.placeholder.names)
    let empty = names.filter { self[$0]?.isBlank == true }
    return empty.allSatisfy(isOptional) ? nil : template.filled
  }

  /// Refuses a file that a cell may not name. Whoever wrote `template` may have named a folder for it.
  func checkFile(_ value: Setting, as option: Option, namedByCellIn template: Setting) throws {
    guard option.readsFile else { return }
    var trusted = template.folders + (sceneFolder.map { [$0] } ?? [])
    let opening = template.text.prefix { $0 != "{" }
    if let slash = opening.lastIndex(of: "/") {
      trusted += template.folders.map { $0.appending(path: String(opening[...slash])) }
    }
    try row?.table.fence.check(value, as: option, trusting: trusted)
  }

  private func isOptional(_ name: String) -> Bool {
    defaults[name]?.text == "" || (item != nil && Item.path(in: name) != nil)
  }
}

extension Usage {
  /// For cells that steer a clip. Those that are drawn get a closer look.
  func refuseFormulaErrors(in values: [Setting]) {
    for value in values where value.isCell {
      guard let error = CellDebris.formulaError(in: value.text, at: value.place) else { continue }
      noteNoUse(of: error.summary, error)
    }
  }

  /// To use `price.net` is to use `price`.
  func noteUse(ofVariable name: String) {
    for used in [name] + name.splitsAtDots.map(\.head) { noteUse(of: "{{\(used)}}") }
  }
}
