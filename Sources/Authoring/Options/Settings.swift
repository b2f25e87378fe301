import Support

/// A value as the user wrote it, and where.
package struct Setting: Sendable {
  package let text: String
  package let place: Place?

  package init(_ text: String, at place: Place?) { (self.text, self.place) = (text, place) }

  func read<Value>(_ parse: (String) throws -> Value) throws -> Value { try locating(at: place) { try parse(text) } }
}

/// What the user wrote for each option. Nothing is interpreted until it is asked for.
package struct Settings: Sendable {
  private var values: [Option: [Setting]] = [:]

  package init() {}

  package mutating func add(_ setting: Setting, for option: Option) { values[option, default: []].append(setting) }

  package func all(_ option: Option) -> [Setting] { values[option] ?? [] }

  /// For an option that does not repeat, the last value wins, so that a script can override its own defaults.
  package subscript(option: Option) -> Setting? { values[option]?.last }

  func value<Value>(_ option: Option, _ parse: (String) throws -> Value) throws -> Value? {
    try self[option]?.read(parse)
  }

  func values<Value>(_ option: Option, _ parse: (String) throws -> Value) throws -> [Value] {
    try all(option).map { try $0.read(parse) }
  }

  func choice<Choice: RawRepresentable<String> & CaseIterable>(_ option: Option) throws -> Choice? {
    try value(option) { try Choice(named: $0, what: "value") }
  }

  package func isOn(_ option: Option) throws -> Bool { try value(option, Parse.boolean) ?? false }

  /// These settings with `other`'s in place of their own.
  func overridden(by other: Settings) -> Settings {
    var merged = self
    merged.values.merge(other.values) { _, theirs in theirs }
    return merged
  }
}
