import Support

/// A JSON value, kept as its text so that each number has only the digits that it needs.
struct LottieJSON: Equatable {
  let text: String

  private init(text: String) { self.text = text }

  init(_ integer: Int) { text = "\(integer)" }
  init(_ flag: Bool) { text = "\(flag)" }
  init(_ number: Double, places: Int) { text = number.text(places: places) }

  /// Any text, a user's too.
  init(escaping string: String) { text = string.scriptLiteral }

  /// A name or a `data:` URL, which has nothing to escape.
  init(plain string: String) { text = "\"\(string)\"" }

  static func list(_ items: some Sequence<LottieJSON>) -> LottieJSON {
    LottieJSON(text: "[\(items.map(\.text).joined(separator: ","))]")
  }

  static func numbers(_ numbers: some Sequence<Double>, places: Int = 2) -> LottieJSON {
    list(numbers.map { LottieJSON($0, places: places) })
  }

  /// What a list of one holds.
  var onlyItem: LottieJSON { LottieJSON(text: String(text.dropFirst().dropLast())) }
}

extension LottieJSON: ExpressibleByIntegerLiteral, ExpressibleByStringLiteral {
  init(integerLiteral integer: Int) { self.init(integer) }
  init(stringLiteral name: String) { self.init(plain: name) }
}

extension LottieJSON: ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral {
  init(arrayLiteral items: LottieJSON...) { self = .list(items) }

  /// Members keep their order, since some players read them in one pass. Nil ones are left out.
  init(dictionaryLiteral members: (String, LottieJSON?)...) {
    let pairs = members.compactMap { key, value in value.map { "\"\(key)\":\($0.text)" } }
    text = "{\(pairs.joined(separator: ","))}"
  }
}
