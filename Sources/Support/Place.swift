/// Where a value came from.
package enum Place: Hashable, Sendable, CustomStringConvertible {
  /// A flag, an environment variable or a whole file.
  case named(String)
  case source(SourceText, offset: Int)

  /// The place in a file, for one inside a string that came from that file.
  private var settled: Place {
    guard case .source(let source, let offset) = self, let origin = source.origin else {
      return self
    }
    // After an escape or a filled placeholder the offsets differ, and the string's start has to do.
    guard case .source(let file, let quote) = origin,
      file.bytes.dropFirst(quote + 1).starts(with: source.bytes.prefix(offset))
    else { return origin }
    return origin.advanced(by: 1 + offset)
  }

  package var description: String {
    switch settled {
    case .named(let name): return name
    case .source(let source, let offset):
      let position = source.position(of: offset)
      return "\(source.name):\(position.line):\(position.before.count + 1)"
    }
  }

  /// The source line with a caret under the place.
  package var excerpt: String? {
    guard case .source(let source, let offset) = settled else { return nil }
    let position = source.position(of: offset)
    let before = String(position.before.suffix(70)).printable
    let caret = String(repeating: " ", count: before.count) + "^"
    return "    \(before)\(String(position.after.prefix(40)).printable)\n    \(caret)"
  }

  /// The place `count` bytes further on.
  package func advanced(by count: Int) -> Place {
    guard case .source(let source, let offset) = self else { return self }
    return .source(source, offset: offset + count)
  }
}

/// Named UTF-8 text that places point into.
package final class SourceText: Hashable, Sendable {
  package let name: String
  package let bytes: [UInt8]

  /// Where the text stands as a string in a file, if it does.
  let origin: Place?

  package init(name: String, text: String, origin: Place? = nil) {
    (self.name, self.origin) = (name, origin)
    bytes = Array(text.utf8)
  }

  func position(of offset: Int) -> (line: Int, before: String, after: String) {
    let offset = min(offset, bytes.count)
    let start = bytes[..<offset].lastIndex(of: 10).map { $0 + 1 } ?? 0
    let end = bytes[offset...].firstIndex(of: 10) ?? bytes.count
    return (
      bytes[..<start].count { $0 == 10 } + 1,
      String(decoding: bytes[start..<offset], as: UTF8.self),
      String(decoding: bytes[offset..<end], as: UTF8.self)
    )
  }

  package static func == (left: SourceText, right: SourceText) -> Bool { left === right }
  package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}

/// Numbers the lines of places that come in rising order, without reading their source again for each.
package struct LineCounter {
  private var offset = 0
  private var line = 1

  package init() {}

  package mutating func line(of place: Place?) -> Int {
    guard case .source(let source, let next) = place, next >= offset else { return line }
    (offset, line) = (next, line + source.bytes[offset..<next].count { $0 == 10 })
    return line
  }
}
