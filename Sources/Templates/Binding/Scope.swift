import Raster
import Support
import Syntax
import Tables
import Typesetting
import Values

/// The variables that a value can see: a row's cells, then `--set`, `--vars` and a scene's `vars`.
///
/// It is a class, since every layer and placeholder holds one. `changed` makes another.
@dynamicMemberLookup
final class Scope: Sendable {
  /// What it is made of.
  struct Contents {
    /// A cell is looked at only when it is used. An empty one gives way to any other value.
    var row: Row
    var now: Result<WrittenDate, Problem>
    var brand = Brand.standard
    /// What "." stands for among the folders in which paths are looked for.
    var workingFolder = "."
    /// The `looseKey` of the column that feeds a variable of another name.
    var columns: [String: String] = [:]
    /// Those of `--set`, and then of each `--vars`, the last first.
    var given: [[String: RowValue]] = []
    var defaults: [String: RowValue] = [:]
    var size: String?
    /// Nil until the clip is known.
    var clip: ClipFacts?
    /// That of the innermost `repeat`.
    var item: Item?
    /// In the text of a layer that counts, its number.
    var count: WrittenNumber?
    /// That of the scene's file, in which cells may name files too.
    var sceneFolder: String?
    var reader = ValueReader()
    /// In a text, its language, in which a workbook shows its cells unless a locale is given.
    var cellLanguage: Language?
    var hasSound = false
    /// Nil outside a text.
    var speaker: String?
    /// The innermost round the layer.
    var component: ComponentUse?
    /// The one whose variables hide all others, since the term at hand is written in it.
    fileprivate(set) var visibleComponent: ComponentUse?
  }

  private let contents: Contents

  init(_ contents: Contents) { self.contents = contents }

  @inline(__always) subscript<Part>(dynamicMember part: KeyPath<Contents, Part>) -> Part {
    contents[keyPath: part]
  }

  var reader: ValueReader { contents.reader }

  func changed(by change: (inout Contents) throws -> Void) rethrows -> Scope {
    var changed = contents
    try change(&changed)
    return Scope(changed)
  }

  /// Whether nobody has given any value.
  var isEmpty: Bool { contents.row.isEmpty && contents.given.allSatisfy(\.isEmpty) }

  // MARK: Looking up

  /// The value may be a list or an object. It throws if a workbook's cell cannot be shown.
  subscript(name: Name) -> RowValue? {
    get throws {
      if let use = contents.visibleComponent, let variable = use.variables.variable(for: name) {
        let whole = try use.value(of: variable, for: self)
        guard name.text != variable.name else { return whole }
        return whole.json?.member(at: String(name.text.dropFirst(variable.name.count + 1))).map(
          whole.part)
      }
      if let value = contents.row.tried[name.text] { return value }
      if name.isReserved, let value = try builtIn(name) { return value }
      if let value = contents.item?[name] {
        // A scene's `vars` may have a default for a key.
        return value.isBlank && name.pathInItem != nil ? written(name.text) ?? value : value
      }
      let nested = nestedCell(name)
      return try nested?.structure == nil ? besidesNestedCells(name) ?? nested : nested
    }
  }

  /// The value of a placeholder, which cannot show a list or an object.
  func shown(_ name: Name) throws -> RowValue {
    guard let value = try self[name] else { throw problem(ofUnknown: name) }
    guard let structure = value.structure else { return value }
    // A table's list does not hide a plain value of the same name.
    if value.isCell, !isOfComponent(name), contents.item?[name] == nil,
      let plain = try besidesNestedCells(name),
      plain.structure == nil
    {
      return plain
    }
    let key = (try? structure.members()).map { $0.first?.key.printable ?? "KEY" }
    let way = key == nil ? #"Use "repeat", or name an item"# : "Name one of its keys"
    throw Problem(
      "\(name.text.quoted) is \(key == nil ? "a list" : "an object"), and text is needed",
      fix: "\(way), as in {{\(name.text.printable).\(key ?? "0")}}.")
  }

  /// This scope for another row of the same design.
  func withValues(of other: Scope) -> Scope {
    changed { contents in
      contents.row = other.contents.row
      contents.component = contents.component?.withValues(of: other)
    }
  }

  /// With the variables of the component in which the term is written, and of no other.
  func seen(by term: Term) -> Scope {
    guard let innermost = contents.component else { return self }
    let uses = sequence(first: innermost) { $0.outer.component }
    let own = uses.first { $0.variables === term.owner }
    return own === contents.visibleComponent ? self : changed { $0.visibleComponent = own }
  }

  private func isOfComponent(_ name: Name) -> Bool {
    contents.visibleComponent?.variables.variable(for: name) != nil
  }

  /// Equal for scopes in which the names give the same. Nil if that is not quickly told.
  func digest(of names: [Name]) -> Digest? {
    var digest = Digest()
    for name in names {
      guard case .success(let value) = Result(catching: { try self[name] }) else { return nil }
      guard let own = value.map(\.digest) ?? Digest() else { return nil }
      digest.add(own)
    }
    return digest
  }

  /// The same, for names of which only the truth counts.
  func digest(ofTruthOf names: [Name]) -> Digest? {
    var digest = Digest()
    for name in names {
      guard case .success(let value) = Result(catching: { try self[name] }) else { return nil }
      guard let value else { continue }
      guard CellDebris.formulaError(in: value.text, at: nil) == nil,
        let truth = try? holds(.variable(Rule.Use(name: name, place: nil)))
      else { return nil }
      digest.add(Digest(of: name.text))
      digest.add(value.isCell || value.isTried ? 1 : 0)
      // Whether it is a zero may depend on a locale that is not known yet.
      digest.add(truth ? Digest(1) : Digest(of: value.text))
    }
    return digest
  }

  func hasColumn(_ name: Name) -> Bool { contents.row.table?.hasColumn(column(of: name)) == true }

  /// Nil if the variable has text, or may be empty since that is what it falls back on.
  func emptyValueWithoutDefault(of name: Name) -> RowValue? {
    guard let value = try? self[name], value.isBlank, contents.defaults[name.text] == nil,
      !name.isReserved, !name.isOfBrand, !isOfComponent(name)
    else { return nil }
    return value.isCell || value.isTried || !hasColumn(name) ? value : nil
  }

  /// Whether a key that holds nothing but this variable is unset when that is empty.
  func isOptional(_ name: Name) -> Bool {
    if name.isOfBrand || isOfComponent(name) { return true }
    return contents.defaults[name.text]?.text == ""
      || (contents.item != nil && name.pathInItem != nil)
  }

  /// Whether a path such as `items.*.note` leads anywhere in another row, in the default, or in
  /// another item of the `repeat` round this one.
  func isKnownInAnyRow(_ path: String) -> Bool {
    if let item = contents.item, let inner = Name(path).pathInItem { return item.list.knows(inner) }
    return path.splitsAtDots.contains { split in
      contents.defaults[split.head]?.structure?.member(at: split.tail) != nil
        || contents.row.table?.anyRowHas("\(column(of: Name(split.head))).\(split.tail)") == true
    }
  }

  private func column(of name: Name) -> String { contents.columns[name.text] ?? name.key }

  private func plainCell(_ name: Name) throws -> RowValue? {
    let locale = contents.reader.locale ?? contents.cellLanguage
    return try contents.row.table?.cell(
      ofRow: contents.row.index, column: column(of: name), locale: locale)
  }

  private func nestedCell(_ name: Name) -> RowValue? {
    contents.row.table?.nestedCell(ofRow: contents.row.index, column: column(of: name))
  }

  private func besidesNestedCells(_ name: Name) throws -> RowValue? {
    let cell = try plainCell(name)
    if let cell, !cell.isBlank { return cell }
    return try written(name.text) ?? member(name) ?? contents.brand.values[name.text] ?? cell
      ?? builtIn(name)
  }

  private func written(_ name: String) -> RowValue? {
    for values in contents.given {
      if let value = values[name] { return value }
    }
    return contents.row.standIns[name] ?? contents.defaults[name]
  }

  /// What a name such as `price.net` or `tags.0` leads to inside another variable.
  private func member(_ name: Name) throws -> RowValue? {
    for split in name.text.splitsAtDots {
      let head = Name(split.head)
      let own = [nestedCell(head), try plainCell(head)].compactMap(\.self).first { !$0.isBlank }
      guard let whole = contents.row.tried[split.head] ?? own ?? written(split.head),
        let member = whole.json?.member(at: split.tail)
      else { continue }
      return whole.part(member)
    }
    return nil
  }

  private func builtIn(_ name: Name) throws -> RowValue? {
    func number(_ value: Int?) -> RowValue? { value.map { RowValue(WrittenNumber(Double($0))) } }
    func text(_ value: String?) -> RowValue? { value.map { RowValue($0, from: .program) } }
    switch name.builtIn {
    case nil: return nil
    case .row: return number(contents.row.number)
    case .size: return text(contents.size)
    case .width: return contents.clip?.canvas?.width
    case .height: return contents.clip?.canvas?.height
    case .aspect: return contents.clip?.canvas?.aspect
    case .rtl: return text(contents.clip?.isRightToLeft.description)
    case .lang: return text(contents.clip?.language)
    case .sound: return text(contents.hasSound.description)
    case .speaker: return contents.speaker.map { RowValue($0, from: .flags) }
    case .index: return number(contents.item.map { $0.index + 1 })
    case .count:
      if let count = contents.count { return RowValue(count, from: .counter) }
      return name.isReserved ? number(contents.item?.list.elements.count) : nil
    case .now:
      let now = try contents.row.now ?? contents.now.get()
      return RowValue(now.plainText, .date(now), from: .program)
    }
  }

  // MARK: Names without a value

  /// `isInRule` words the advice for an expression, and not for a placeholder.
  func problem(ofUnknown name: Name, isInRule: Bool = false) -> Problem {
    let text = name.text
    if contents.clip != nil, [.width, .height, .aspect].contains(name.builtIn) {
      return Problem(
        "the clip has no \(text.quoted) until its content is measured", remedy: .useFixedCanvas)
    }
    if name.builtIn == .speaker {
      return Problem(
        "@speaker changes with time, so only a text can show it", fix: "Use it in \"text\".")
    }
    if text.hasPrefix(Brand.prefix), !hasColumn(Name("brand")) {
      return .unknown("variable", text, among: contents.brand.values.keys.sorted())
    }
    let known = knownNames
    var advice = "Use \(known.someListed)"
    if contents.row.table == nil, !name.isReserved {
      advice = "Give it with --set \(text.printable)=VALUE"
    }
    if let item = contents.item, name.pathInItem != nil {
      advice = "Use \(item.names.someListed), or give it a default in \"vars\""
    }
    let meant = text.nearest(among: known)
    guard isInRule else {
      var problem = Problem.unknown(
        "variable", text, among: known, otherwise: "\(advice), or write {{{{ for {{.")
      // The slip may be in the flag, and not in the template.
      if let meant, contents.given.first?[meant] != nil {
        problem.fix? += " If \(text.quoted) is right, write --set \(text.printable)=VALUE."
      }
      return problem
    }
    if ["lang", "now"].contains(text) {
      return Problem("unknown variable \(text.quoted)", fix: "The clip's is @\(text).")
    }
    let fix =
      meant.map { "Did you mean \(ExpressionTree.spelling(of: $0).quoted)?" } ?? "\(advice)."
    return Problem("unknown variable \(text.quoted)", fix: fix)
  }

  private var knownNames: [String] {
    var names = contents.row.table?.someColumns.map(\.looseKey) ?? []
    names += (contents.given + [contents.defaults]).flatMap(\.keys) + contents.columns.keys
    names += Name.BuiltIn.allCases.map(\.rawValue).filter { (try? builtIn(Name($0))) != nil }
    // The canvas is found only for a scene that names one of these.
    if contents.clip != nil { names += ["width", "height", "aspect"] }
    names += contents.visibleComponent?.variables.all.map(\.name) ?? []
    return (names + (contents.item?.names ?? [])).uniqued().sorted()
  }
}

/// What rules may ask about the clip.
struct ClipFacts: Sendable {
  /// The canvas's measures, of which rules ask many times.
  final class Measures: Sendable {
    let width: RowValue
    let height: RowValue
    let aspect: RowValue

    init(of canvas: PixelRect) {
      width = RowValue(WrittenNumber(canvas.rect.width))
      height = RowValue(WrittenNumber(canvas.rect.height))
      aspect = RowValue(WrittenNumber(canvas.rect.width / canvas.rect.height))
    }
  }

  /// Nil if it follows from the ink, or nothing asks.
  var canvas: Measures?
  var isRightToLeft = false
  /// Without script or region. Empty if none is said.
  var language = ""
}

extension [String] {
  /// The first few, for a message.
  var someListed: String { prefix(40).map(\.printable).listed(with: "or") }
}
