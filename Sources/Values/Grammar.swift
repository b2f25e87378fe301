import Support

/// How one kind of value is written: what help calls it, and how its text is read.
///
/// Problems get their place from the caller.
package struct Grammar<Value: Sendable>: Sendable {
  /// What stands for the value in help. Nil for a switch, which takes none.
  package private(set) var placeholder: String?
  /// Words that a shell may offer.
  package let suggestions: [String]
  package let read: @Sendable (String) throws -> Value

  package init(
    _ placeholder: String?, suggestions: [String] = [],
    read: @escaping @Sendable (String) throws -> Value
  ) {
    self.placeholder = placeholder
    self.suggestions = suggestions
    self.read = read
  }

  /// The same grammar under another name in help.
  package func shown(as placeholder: String) -> Grammar {
    var renamed = self
    renamed.placeholder = placeholder
    return renamed
  }

  /// The same grammar, which reads a short text only once, since every row of a batch brings the
  /// same ones. Outside ASCII, texts that are spelt differently may compare as equal.
  package var remembering: Grammar {
    let known = Memo<String, Value>(capacity: 256)
    return Grammar(placeholder, suggestions: suggestions) { text in
      guard text.utf8.count <= 100, text.utf8.allSatisfy(UTF8.isASCII) else {
        return try read(text)
      }
      return try known.value(for: text) { try read(text) }
    }
  }

  /// The same grammar, with `word` standing for no value.
  package func or(_ word: String) -> Grammar<Value?> {
    Grammar<Value?>(placeholder, suggestions: suggestions + [word]) { text in
      text.folded == word.folded ? nil : try read(text)
    }
  }
}

extension Grammar where Value == String {
  /// Any text, taken as it is.
  package static func text(_ placeholder: String) -> Grammar {
    Grammar(placeholder) { $0 }
  }
}

extension Grammar where Value == Bool {
  /// On if it is given without a value.
  package static let toggle = Grammar(nil) { text in
    if ["true", "yes", "on", "1"].contains(text.folded) { return true }
    if ["false", "no", "off", "0"].contains(text.folded) { return false }
    throw Problem.wrong(text, is: "true or false", fix: "Write true or false.")
  }
}

extension Grammar where Value: RawRepresentable<String> {
  /// One of `choices`, by its raw value in any letter case.
  package static func choice(among choices: [Value]) -> Grammar {
    let names = choices.map(\.rawValue)
    return Grammar(names.joined(separator: "|"), suggestions: names) { text in
      guard let choice = choices.first(where: { $0.rawValue.folded == text.folded }) else {
        throw Problem.unknown("value", text, among: names)
      }
      return choice
    }
  }
}

extension Grammar where Value: RawRepresentable<String> & CaseIterable {
  /// Any case of the type.
  package static var choice: Grammar { .choice(among: Array(Value.allCases)) }
}

/// `NAME=VALUE`, where the value may hold further equals signs.
package struct Assignment: Hashable, Sendable {
  package let name: String
  package let value: String
}

extension Grammar where Value == Assignment {
  package static func assignment(like example: String) -> Grammar {
    Grammar("NAME=VALUE") { text in
      let scalars = text.unicodeScalars
      guard let equals = scalars.firstIndex(of: "="), equals != scalars.startIndex else {
        throw Problem.wrong(text, is: "NAME=VALUE", fix: "Write it like \(example).")
      }
      let name = String(scalars[..<equals]).trimmed
      return Assignment(name: name, value: String(scalars[equals...].dropFirst()))
    }
  }
}

extension Problem {
  /// The problem of a text that is not `what` it should be.
  package static func wrong(_ text: String, is what: String, fix: String) -> Problem {
    Problem("\(text.quoted) is not \(what)", fix: fix)
  }
}
