import Document
import Support

/// The items of a variable: those of a JSON list, or the lines and `|` parts of a text.
final class ItemList: Sendable {
  static let mostItems = 1000

  let elements: [JSON]
  private let whole: Setting
  /// Whether the items of a list of the same kind have a path, in another row or a default.
  private let isKnownElsewhere: @Sendable (_ path: String) -> Bool
  private let knownPaths = Memo<String, Bool>()

  init(
    _ whole: Setting, named name: String, isKnownElsewhere: @escaping @Sendable (String) -> Bool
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

  static func count(in whole: Setting, named name: String) throws -> Int {
    try elements(of: whole, named: name).count
  }

  /// An item, or something inside one.
  func value(_ json: JSON) -> Setting { whole.part(json) }

  /// Whether any item has something at the path.
  func knows(_ path: String) -> Bool {
    knownPaths.value(for: path) {
      elements.contains { $0.member(at: path) != nil } || isKnownElsewhere(path)
    }
  }

  private static func elements(of whole: Setting, named name: String) throws -> [JSON] {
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
  private static func refuseBrokenList(_ whole: Setting, named name: String) throws {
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
  static let name = "item"

  let list: ItemList
  let index: Int

  /// What follows `item.` in a name, if that is how it starts.
  static func path(in name: String) -> String? {
    name.hasPrefix("item.") ? String(name.dropFirst("item.".count)) : nil
  }

  /// Nil for a name that is not the item's. A key that only other items have is empty.
  subscript(name: String) -> Setting? {
    switch name {
    case Self.name: return list.value(list.elements[index])
    case "@index": return Setting("\(index + 1)", at: nil)
    case "@count": return Setting("\(list.elements.count)", at: nil)
    default:
      guard let path = Self.path(in: name) else { return nil }
      if let member = list.elements[index].member(at: path) { return list.value(member) }
      return list.knows(path) ? list.value(.null) : nil
    }
  }

  /// The names that a message may offer.
  var names: [String] {
    let members = (try? list.elements[index].members()) ?? []
    return [Self.name, "@index", "@count"] + members.prefix(200).map { "\(Self.name).\($0.key)" }
  }
}

extension Variables {
  /// These variables once for each item of a list, with `item`, `item.KEY`, `@index` and `@count`.
  /// `name` is the list's, bare or in braces.
  func items(of name: Setting, usage: Usage) throws -> [Variables] {
    let bare = Self.listName(in: name.text)
    usage.noteUse(ofVariable: bare)
    guard let whole = self[bare] else {
      var problem = problem(ofUnknown: bare, isInRule: true)
      problem.place = name.place
      throw problem
    }
    let list = try locating(at: name.place) {
      try ItemList(whole, named: bare) { path in
        isKnownInAnyRow("\(bare).\(JSON.anyItem).\(path)")
      }
    }
    return list.elements.indices.map { index in
      var copy = self
      copy.item = Item(list: list, index: index)
      return copy
    }
  }

  /// The variable that a `repeat` names.
  static func listName(in text: String) -> String {
    let name = text.trimmed
    guard name.hasPrefix("{{"), name.hasSuffix("}}") else { return name }
    return name.dropFirst(2).dropLast(2).trimmed
  }
}
