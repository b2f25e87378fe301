import Support

extension JSON {
  /// The value written out. Objects and arrays that hold only plain values stay on one line.
  package func written(places: Int = 6) -> String {
    var writer = JSONWriter(places: places)
    writer.write(self, depth: 0)
    return String(decoding: writer.bytes, as: UTF8.self)
  }

  fileprivate var isContainer: Bool {
    switch value {
    case .array, .object: true
    default: false
    }
  }
}

private struct JSONWriter {
  let places: Int
  var bytes: [UInt8] = []

  mutating func write(_ json: JSON, depth: Int) {
    switch json.value {
    case .null: put("null")
    case .boolean(let flag): put(flag ? "true" : "false")
    case .number(let number): number.appendText(places: places, to: &bytes)
    case .string(let text): quote(text)
    case .array(let elements):
      list(elements, in: ("[", "]"), depth: elements.contains(where: \.isContainer) ? depth : nil) {
        $0.write($1, depth: depth + 1)
      }
    case .object(let members):
      list(
        members, in: ("{", "}"), depth: members.contains(where: \.value.isContainer) ? depth : nil
      ) {
        writer, member in
        writer.quote(member.key)
        writer.put(": ")
        writer.write(member.value, depth: depth + 1)
      }
    }
  }

  private mutating func put(_ text: StaticString) {
    text.withUTF8Buffer { for byte in $0 { bytes.append(byte) } }
  }

  /// With a `depth`, each item gets a line.
  private mutating func list<Item>(
    _ items: [Item], in brackets: (open: StaticString, close: StaticString), depth: Int?,
    each: (inout Self, Item) -> Void
  ) {
    put(brackets.open)
    for index in items.indices {
      if index > 0 { put(depth == nil ? ", " : ",") }
      if let depth { startLine(depth: depth + 1) }
      each(&self, items[index])
    }
    if let depth { startLine(depth: depth) }
    put(brackets.close)
  }

  private mutating func startLine(depth: Int) {
    put("\n")
    bytes.append(contentsOf: repeatElement(UInt8(ascii: " "), count: 2 * depth))
  }

  private mutating func quote(_ text: String) {
    put("\"")
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\"": put("\\\"")
      case "\\": put("\\\\")
      case "\n": put("\\n")
      case " "..."~": bytes.append(UInt8(scalar.value))
      case "\0"..."\u{9F}", "\u{2028}", "\u{2029}":
        bytes += "\\u\(scalar.value.padded(to: 4, radix: 16))".utf8
      default: bytes += scalar.utf8
      }
    }
    put("\"")
  }
}
