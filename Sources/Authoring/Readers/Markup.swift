import Support
import Typesetting

/// Text in spans, with what was written about each span. Styles form a tree whose root, 0, is the whole text.
package struct MarkedText: Sendable {
  package struct Style: Sendable {
    package var parent: Int?
    package var settings = Settings()
    var word: Int?
  }

  package var spans: [StyledText.Span] = []
  /// A parent comes before its children.
  package var styles = [Style()]

  init(plain text: String) { spans = [.init(text)] }

  package init(markup source: SourceText) throws {
    var reader = MarkupReader(source: source)
    try reader.read()
    (spans, styles) = (reader.spans, reader.styles)
  }

  /// `text` as markup that shows just that text, or is one attribute's value.
  static func escaping(_ text: String) -> String {
    // Nothing between two asterisks would make them one pair, so an empty text is an escape that stands for nothing.
    guard !text.isEmpty else { return "\\\0" }
    return String(
      decoding: text.utf8.flatMap {
        "\\*[]{}()\"' \t\n".utf8.contains($0) ? [UInt8(ascii: "\\"), $0] : [$0]
      },
      as: UTF8.self)
  }

  var string: String { spans.map(\.text).joined() }

  /// A style and all the styles inside it.
  func family(of root: Int) -> Set<Int> {
    styles.indices.dropFirst(root + 1).reduce(into: [root]) { family, index in
      if styles[index].parent.map(family.contains) == true { family.insert(index) }
    }
  }
}

private struct MarkupReader {
  private struct Open {
    /// The number of asterisks, or 0 for a span in brackets.
    let stars: Int
    let offset: Int
    let style: Int
  }

  let source: SourceText
  private(set) var spans: [StyledText.Span] = []
  private(set) var styles = [MarkedText.Style()]
  private var open: [Open] = []
  private var pending: [UInt8] = []
  private var offset = 0
  private var lastEscaped: Int?

  init(source: SourceText) { self.source = source }

  private func character(at offset: Int) -> Unicode.Scalar? {
    source.bytes.indices.contains(offset) ? Unicode.Scalar(source.bytes[offset]) : nil
  }

  /// An escaped space is not blank.
  private func isBlank(at offset: Int) -> Bool {
    offset != lastEscaped && character(at: offset).map { $0 <= " " } ?? true
  }
  private func place(_ offset: Int) -> Place { .source(source, offset: offset) }

  mutating func read() throws {
    let ends = spanEnds()
    while let next = character(at: offset) {
      if next == "\\" {
        pending += try readEscape()
      } else if next == "*" {
        try readStars()
      } else if next == "[", ends[offset] != nil {
        try push(stars: 0)
        offset += 1
      } else if next == "]", let span = open.last(where: { $0.stars == 0 }),
        ends[span.offset] == offset
      {
        try requireClosed(above: span.offset)
        pop()
        styles[span.style].settings = try readAttributes()
      } else {
        pending.append(source.bytes[offset])
        offset += 1
      }
    }
    try requireClosed(above: -1)
    flush()
  }

  /// Where each span that starts at an offset ends. Brackets without `{` after them are plain text.
  private func spanEnds() -> [Int: Int] {
    var (ends, starts, offset): ([Int: Int], [Int], Int) = ([:], [], 0)
    while let next = character(at: offset) {
      if next == "[" { starts.append(offset) }
      if next == "]", let start = starts.popLast(), character(at: offset + 1) == "{" {
        ends[start] = offset
      }
      offset += next == "\\" ? 2 : 1
    }
    return ends
  }

  private func requireClosed(above start: Int) throws {
    guard let last = open.last, last.offset > start else { return }
    let stars = String(repeating: "*", count: last.stars)
    throw Problem(
      "this \(stars.quoted) is never closed",
      fix: #"Close it with \#(stars), or write \* for an asterisk."#,
      at: place(last.offset))
  }

  private mutating func flush() {
    if !pending.isEmpty {
      spans.append(.init(String(decoding: pending, as: UTF8.self), style: open.last?.style ?? 0))
    }
    pending = []
  }

  private mutating func push(stars: Int) throws {
    try Limits.checkNesting(open.count + 1, of: "the markup", at: place(offset))
    flush()
    var style = MarkedText.Style(parent: open.last?.style ?? 0)
    if stars > 0 {
      style.settings.add(
        Setting(stars == 2 ? "bolder" : "true", at: place(offset)),
        for: stars == 2 ? .weight : .italic)
    }
    open.append(Open(stars: stars, offset: offset, style: styles.count))
    styles.append(style)
  }

  private mutating func pop() {
    flush()
    open.removeLast()
  }

  private mutating func readEscape() throws -> [UInt8] {
    guard let next = character(at: offset + 1),
      next == "n" || (next.isASCII && !next.properties.isIDContinue) || next == "_"
    else {
      throw Problem(
        "this backslash starts no escape",
        fix: #"Write \n for a line break, or \\ for a backslash."#, at: place(offset)
      )
    }
    (lastEscaped, offset) = (offset + 1, offset + 2)
    return next == "\0" ? [] : [next == "n" ? 10 : UInt8(next.value)]
  }

  /// As in Markdown, asterisks open before a non-space and close after one, so `5 * 3` and `terms*` stay as typed.
  private mutating func readStars() throws {
    var left = source.bytes[offset...].prefix { $0 == UInt8(ascii: "*") }.count
    let (canClose, canOpen) = (!isBlank(at: offset - 1), !isBlank(at: offset + left))
    while canClose, let last = open.last, last.stars > 0, last.stars <= left,
      !(last.stars == 1 && left == 2 && canOpen && !isBold)
    {
      pop()
      (left, offset) = (left - last.stars, offset + last.stars)
    }
    if canOpen, left <= 3 {
      if left % 2 == 1 { try push(stars: 1) }
      if left >= 2 { try push(stars: 2) }
    } else {
      pending += repeatElement(UInt8(ascii: "*"), count: left)
    }
    offset += left
  }

  private var isBold: Bool { open.contains { $0.stars == 2 } }

  /// Reads `]{name=value name='a value' switch .style}`.
  private mutating func readAttributes() throws -> Settings {
    let (start, known) = (offset + 1, Option.all.filter { $0.traits.contains(.span) })
    var settings = Settings()
    offset += 2
    while character(at: offset) != "}" {
      guard offset < source.bytes.count else {
        throw Problem("this '{' is never closed", fix: "Add a }.", at: place(start))
      }
      if isBlank(at: offset) {
        offset += 1
        continue
      }
      let (namePlace, name) = (place(offset), try readWord(endingAtEquals: true))
      if name.hasPrefix(".") {
        settings.add(Setting(String(name.dropFirst()), at: namePlace), for: .style)
        continue
      }
      guard let option = known.first(where: { $0.name == name }) else {
        throw Problem.unknown("span attribute", name, among: known.map(\.name), at: namePlace)
      }
      if character(at: offset) == "=" {
        offset += 1
        let valuePlace = place(offset)
        settings.add(Setting(try readWord(endingAtEquals: false), at: valuePlace), for: option)
      } else if let placeholder = option.placeholder {
        throw Problem(
          "\(name.quoted) needs a value", fix: "Write \(name)=\(placeholder).", at: namePlace)
      } else {
        settings.add(Setting("true", at: namePlace), for: option)
      }
    }
    offset += 1
    return settings
  }

  /// Spaces inside quotes or parentheses belong to the word.
  private mutating func readWord(endingAtEquals: Bool) throws -> String {
    var (word, depth, quote): ([UInt8], Int, Unicode.Scalar?) = ([], 0, nil)
    while let next = character(at: offset) {
      if quote == nil,
        next == "}" || (depth == 0 && (isBlank(at: offset) || (endingAtEquals && next == "=")))
      {
        break
      }
      if next == "\\" {
        word += try readEscape()
        continue
      }
      if next == quote || (quote == nil && (next == "'" || next == "\"")) {
        quote = quote == nil ? next : nil
      } else {
        depth += next == "(" ? 1 : next == ")" ? -1 : 0
        word.append(source.bytes[offset])
      }
      offset += 1
    }
    return String(decoding: word, as: UTF8.self)
  }
}
