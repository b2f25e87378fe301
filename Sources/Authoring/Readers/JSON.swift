import Support

/// A JSON value that remembers where it was read. Objects keep their order.
package struct JSON: Sendable {
  package struct Member: Sendable {
    package let key: String
    package let place: Place?
    package let value: JSON
  }

  package enum Content: Sendable {
    case null
    case boolean(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    case object([Member])
  }

  package let value: Content
  package var place: Place?

  package static let null = JSON(value: .null)

  package static func array(_ elements: [JSON]) -> JSON { JSON(value: .array(elements)) }
  package static func string(_ text: String) -> JSON { JSON(value: .string(text)) }
  package static func number(_ number: Double) -> JSON { JSON(value: .number(number)) }
  package static func number(_ number: some BinaryInteger) -> JSON { .number(Double(number)) }

  package static func object(_ members: [(String, JSON)]) -> JSON {
    JSON(value: .object(members.map { Member(key: $0, place: nil, value: $1) }))
  }

  package subscript(key: String) -> JSON? {
    if case .object(let members) = value { members.first { $0.key == key }?.value } else { nil }
  }

  package var integer: Int? {
    if case .number(let number) = value { Int(exactly: number) } else { nil }
  }
  package var text: String? { if case .string(let text) = value { text } else { nil } }

}

extension JSON: ExpressibleByStringInterpolation, ExpressibleByBooleanLiteral,
  ExpressibleByArrayLiteral,
  ExpressibleByDictionaryLiteral
{
  package init(stringLiteral text: String) { self = .string(text) }
  package init(booleanLiteral flag: Bool) { self.init(value: .boolean(flag)) }
  package init(arrayLiteral elements: JSON...) { self = .array(elements) }
  package init(dictionaryLiteral members: (String, JSON)...) { self = .object(members) }
}

/// Reading a value as the type that a format wants.
extension JSON {
  func wrong(_ wanted: String) -> Problem { Problem("expected \(wanted) here", at: place) }

  func members() throws -> [Member] {
    guard case .object(let members) = value else { throw wrong("an object in { }") }
    return members
  }

  /// An object's values by key. Any key but `known` is an error.
  func fields(_ known: [String]) throws -> [String: JSON] {
    try members().reduce(into: [:]) { fields, member in
      guard known.contains(member.key) else {
        throw Problem.unknown("key", member.key, among: known, at: member.place)
      }
      fields[member.key] = member.value
    }
  }

  func elements() throws -> [JSON] {
    guard case .array(let elements) = value else { throw wrong("a list in [ ]") }
    return elements
  }

  /// A number or a boolean as it stands in its file, so that 1.50 keeps its zero.
  var asTyped: String? {
    switch (value, place) {
    case (.number, .source(let source, let offset)), (.boolean, .source(let source, let offset)):
      String(
        decoding: source.bytes[offset...].prefix { $0 > 32 && !",]}/".utf8.contains($0) },
        as: UTF8.self)
    default: nil
    }
  }

  /// A string, number or boolean as the text that a flag would have.
  func setting() throws -> Setting {
    switch value {
    case .string(let text): Setting(text, at: place)
    case .number, .boolean: Setting(written(places: 9), at: place)
    default: throw wrong("a string, a number, true or false")
    }
  }
}
