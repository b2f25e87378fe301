import Support

/// A class whose every stored property is a `Key` or a `ListKey`.
///
/// Declaring the property is all that it takes: the list of options is found by reflection.
package protocol KeySet: AnyObject, Sendable {
  static var keys: Self { get }
  /// In the order of their declarations.
  static var options: [Option] { get }
}

extension KeySet {
  package static func declaredOptions() -> [Option] {
    Mirror(reflecting: keys).children.compactMap { $0.value as? Option }
  }
}

/// Typed values for some of the keys of a set. Each is read by its key's name, as in
/// `style.opacity?.value`.
@dynamicMemberLookup
package struct KeyedValues<Keys: KeySet>: Sendable {
  private var storage: [Option: AnyValues] = [:]
  /// For each option that a user set, its last value as it was written.
  private var written: [Option: Located<String>] = [:]

  package init() {}

  package subscript<Value>(dynamicMember key: KeyPath<Keys, Key<Value>>) -> Located<Value>? {
    get {
      guard !isEmpty else { return nil }
      let option = Keys.keys[keyPath: key]
      return storage[option]?.values(of: option).last
    }
    set { store(newValue.map { [$0] } ?? [], for: Keys.keys[keyPath: key]) }
  }

  package subscript<Value>(dynamicMember key: KeyPath<Keys, ListKey<Value>>) -> [Located<Value>] {
    get {
      guard !isEmpty else { return [] }
      let option = Keys.keys[keyPath: key]
      return storage[option]?.values(of: option) ?? []
    }
    set { store(newValue, for: Keys.keys[keyPath: key]) }
  }

  /// Whether a switch is on.
  package func isOn(_ key: KeyPath<Keys, Key<Bool>>) -> Bool {
    self[dynamicMember: key]?.value ?? false
  }

  /// True of most spans, such as the words of captions.
  package var isEmpty: Bool { storage.isEmpty }

  package func has(_ option: Option) -> Bool { storage[option] != nil }

  /// The option's last value as the user wrote it, for messages.
  package func origin(of option: Option) -> Located<String>? { written[option] }

  /// Sets an option from what the user wrote. This is where strings end.
  package mutating func read(_ texts: [Located<String>], for option: Option) throws {
    guard let last = texts.last else { return }
    storage[option] = try option.read(texts)
    written[option] = last
  }

  /// These values, with `other`'s in the place of their own.
  package func overridden(by other: KeyedValues) -> KeyedValues {
    guard !other.isEmpty else { return self }
    var merged = self
    for (option, values) in other.storage {
      merged.storage[option] = values
      merged.written[option] = other.written[option]
    }
    return merged
  }

  private mutating func store<Value>(_ values: [Located<Value>], for option: Option) {
    storage[option] = values.isEmpty ? nil : TypedValues(values)
    written[option] = nil
  }
}
