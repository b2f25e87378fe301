import Support
import Syntax
import Values

/// The variables that a component declares. Each term that is written inside it knows them.
package final class ComponentVariables: Sendable {
  private static let mostVariables = 100

  /// The component's name.
  package let owner: String
  package let all: [ComponentVariable]

  init(_ json: JSON?, of owner: String, reader: DeclarationReader) throws {
    let members = try json?.members() ?? []
    guard members.count <= Self.mostVariables else {
      throw Limits.exceeded(
        "the component has \(members.count.grouped) variables", limit: "\(Self.mostVariables)",
        at: json?.place)
    }
    self.owner = owner
    all = try members.map { try ComponentVariable($0, reader: reader) }
  }

  /// `values.0` is a part of `values`.
  func variable(for name: Name) -> ComponentVariable? {
    let head = name.text.prefix { $0 != "." }
    return all.first { $0.name == head }
  }

  /// Throws unless the arguments are its own, and none that it needs is lacking.
  func check(_ arguments: [String: Argument], at place: Place?) throws {
    try checkNames(of: arguments)
    guard let lacking = all.first(where: { $0.standard == nil && arguments[$0.name] == nil }) else {
      return
    }
    throw Problem(
      "the component \(owner.quoted) needs \(lacking.name.quoted)",
      fix: #"Add "vars": {"\#(lacking.name.printable)": VALUE}."#, at: place)
  }

  func checkNames(of arguments: [String: Argument]) throws {
    let names = all.map(\.name)
    for (name, argument) in arguments.sorted(by: { $0.key < $1.key }) where !names.contains(name) {
      let advice = names.isEmpty ? "It has none." : "Use \(names.someListed)."
      throw Problem.unknown(
        "variable of \(owner.printable)", name, among: names, otherwise: advice,
        at: argument.term.place)
    }
  }
}

/// One entry of a component's `vars`.
package struct ComponentVariable: Sendable {
  /// What its values must be.
  package enum Kind: String, CaseIterable, Sendable {
    case text, number, length, color, list, picture, boolean, date
  }

  static let keys = ["type", "default", "help", "min", "max", "choices"]

  package let name: String
  package let kind: Kind
  package let help: String
  /// Nil if it must be given.
  let standard: Argument?
  private let range: ClosedRange<Double>
  /// Empty if any value will do.
  private let choices: [String]

  package var defaultText: String? { standard?.term.text }

  /// The member is a default, or an object that describes the variable.
  init(_ member: JSON.Member, reader: DeclarationReader) throws {
    name = member.key
    let isWord = name.allSatisfy { $0.isLetter || $0.isNumber || "-_".contains($0) }
    guard isWord, !name.isEmpty, name != Name.item, name != "brand" else {
      throw Problem(
        "\(name.quoted) cannot name a component's variable",
        fix: "Use letters, digits, - and _, and neither item nor brand.", at: member.place)
    }
    var fields = ["default": member.value]
    if case .object = member.value.value { fields = try member.value.fields(Self.keys) }
    kind = try fields["type"]?.setting().use { try Kind(named: $0, what: "type") } ?? .text
    help = try fields["help"]?.setting().text ?? ""
    standard = try fields["default"].map(reader.argument)
    let least = try fields["min"]?.setting().read(.number) ?? -Double.infinity
    let most = try fields["max"]?.setting().read(.number) ?? Double.infinity
    guard least <= most else { throw Problem("min is greater than max", at: fields["min"]?.place) }
    range = least...most
    choices = try fields["choices"]?.elements().map { try $0.plainText() } ?? []
  }

  /// Throws unless a value that is not empty is of its kind.
  func check(_ value: RowValue, reader: ValueReader) throws {
    guard choices.isEmpty || choices.contains(value.text) else {
      throw Problem.unknown(name.printable, value.text, among: choices)
    }
    switch kind {
    case .text, .picture: break
    case .length: _ = try Grammar.signedLength.read(value.text)
    case .color: _ = try Grammar.paint.read(value.text)
    case .boolean: _ = try Grammar.toggle.read(value.text)
    case .date: _ = try reader.requiredDate(in: value)
    case .number: try checkRange(of: value, reader: reader)
    case .list:
      let items = try ItemList.elements(of: value, named: name)
      guard range != -Double.infinity...Double.infinity else { return }
      for item in items { try checkRange(of: value.part(item), reader: reader) }
    }
  }

  private func checkRange(of value: RowValue, reader: ValueReader) throws {
    let number = try reader.requiredNumber(in: value).value
    guard range.contains(number) else {
      throw Problem(
        "\(name.quoted) cannot be \(number.text())", fix: "Use \(FormulaReader.words(for: range)).")
    }
  }
}
