import Support
import Syntax
import Values

/// The items of a variable: those of a JSON list, or the lines and `|` parts of a text.
final class ItemList: Sendable {
  static let mostItems = 1000

  let elements: [JSON]
  let whole: RowValue
  /// Whether the items of a list of the same kind have a path, in another row or a default.
  private let isKnownElsewhere: @Sendable (_ path: String) -> Bool
  private let knownPaths = Memo<String, Bool>()

  init(
    _ whole: RowValue, named name: String, isKnownElsewhere: @escaping @Sendable (String) -> Bool
  ) throws {
    self.whole = whole
    self.isKnownElsewhere = isKnownElsewhere
    elements = try Self.elements(of: whole, named: name)
    guard elements.count <= Self.mostItems else {
      throw Limits.exceeded(
        "\(name.quoted) has \(elements.count.grouped) items", limit: Self.mostItems.grouped,
        at: whole.place)
    }
  }

  /// Whether any item has something at the path.
  func knows(_ path: String) -> Bool {
    knownPaths.value(for: path) {
      elements.contains { $0.member(at: path) != nil } || isKnownElsewhere(path)
    }
  }

  static func elements(of whole: RowValue, named name: String) throws -> [JSON] {
    guard let json = whole.json else {
      try refuseBrokenList(whole, named: name)
      let parts = whole.text.split { $0.isNewline || $0 == "|" }.map(\.trimmed)
      return parts.filter { !$0.isEmpty }.map(JSON.string)
    }
    guard case .array(let elements) = json.value else {
      throw Problem(
        "\(name.quoted) is an object, and a list is needed", fix: "Put it in [ ].", at: whole.place)
    }
    return elements
  }

  /// `[New] shoes` is text, but what opens as a list of strings or objects is meant to be one.
  private static func refuseBrokenList(_ whole: RowValue, named name: String) throws {
    let source = SourceText(name: name, text: whole.text)
    guard ["[\"", "[{"].contains(where: source.opens(with:)) else { return }
    do {
      _ = try JSON(parsing: source)
    } catch let problem as Problem {
      let cause = "\(name.quoted) is not a sound JSON list: \(problem.cause)"
      throw Problem(cause, fix: problem.fix ?? "Correct it.", at: whole.place)
    }
  }
}

/// One turn of a `repeat`.
struct Item: Sendable {
  let list: ItemList
  let index: Int

  /// Nil for a name that is not the item's. A key that only other items have is empty.
  subscript(name: Name) -> RowValue? {
    if name.text == Name.item { return list.whole.part(list.elements[index]) }
    guard let path = name.pathInItem else { return nil }
    if let member = list.elements[index].member(at: path) { return list.whole.part(member) }
    return list.knows(path) ? list.whole.part(.null) : nil
  }

  /// The names that a message may offer.
  var names: [String] {
    let members = (try? list.elements[index].members()) ?? []
    return [Name.item, "@index", "@count"] + members.prefix(200).map { "\(Name.item).\($0.key)" }
  }
}

extension Scope {
  /// The scope once for each item of the list that a `repeat` names.
  func items(of term: Term) throws -> [Scope] {
    guard case .list(let name) = term.form else { return [] }
    return try locating(at: term.place) {
      let seen = seen(by: term)
      guard let whole = try seen[name] else { throw seen.problem(ofUnknown: name, isInRule: true) }
      let list = try ItemList(whole, named: name.text) { [self] path in
        isKnownInAnyRow("\(name.text).\(JSON.anyItem).\(path)")
      }
      return list.elements.indices.map { index in
        changed { $0.item = Item(list: list, index: index) }
      }
    }
  }
}

extension RowValue {
  /// Every copy of a `repeat` may ask for its list, which is slow to read.
  private static let parsedTexts = Memo<[UInt8], JSON?>(capacity: 16)

  /// The list or object that it is, or that its text spells.
  var json: JSON? {
    if let structure { return structure }
    let opening = text.utf8.first { !$0.isBlank }
    guard opening == UInt8(ascii: "[") || opening == UInt8(ascii: "{") else { return nil }
    return Self.parsedTexts.value(for: Array(text.utf8)) {
      try? JSON(parsing: SourceText(name: "the list", text: text))
    }
  }

  /// A value inside this one. A cell is known by its column, and JSON that was typed as text has no
  /// file.
  func part(_ json: JSON) -> RowValue {
    RowValue(json, from: source, at: isCell || structure == nil ? place : json.place ?? place)
  }
}
