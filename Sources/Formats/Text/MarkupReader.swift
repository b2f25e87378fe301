import Document
import Support
import Typesetting

/// Text in spans, with the attributes of each as they were written.
struct MarkedText {
  /// What was written about a span.
  struct SpanSettings {
    var parent: Int?
    var settings = Settings()
  }

  var spans: [StyledText.Span] = []
  /// The first is for the whole text, and a parent comes before its children.
  var styles = [SpanSettings()]
  /// Where the values of placeholders stand among the bytes of the spans.
  var values: [Range<Int>] = []
}

/// Reads `**bold**`, `*italic*` and `[spans]{with=attributes}`.
struct MarkupReader {
  /// A span that has begun and not yet ended.
  private struct OpenSpan {
    /// The number of asterisks, or 0 for a span in brackets.
    let stars: Int
    /// The cursor's index at its start.
    let start: Int
    let style: Int
  }

  private var cursor: MarkupCursor
  private var text = MarkedText()
  private var open: [OpenSpan] = []
  /// The text since the last change of style.
  private var pending: [UInt8] = []
  /// The bytes in the spans so far.
  private var flushedCount = 0
  /// Where the values that the cursor has not passed stand in the source.
  private var comingValues: ArraySlice<Range<Int>> = []
  /// The first of them has given some text already.
  private var isInsideValue = false

  /// `source` is the pieces, joined. `isMarkup` says whether the template's own text is markup.
  static func read(
    _ pieces: [Template.Piece], isMarkup: Bool, source: SourceText
  ) throws -> MarkedText {
    var reader = MarkupReader(cursor: try MarkupCursor(pieces, isMarkup: isMarkup, source: source))
    reader.comingValues = Template.valueRanges(in: pieces)[...]
    try reader.readAll()
    return reader.text
  }

  private init(cursor: MarkupCursor) { self.cursor = cursor }

  private mutating func readAll() throws {
    let ends = bracketEnds()
    while !cursor.isAtEnd {
      let next = cursor.syntax()
      if next == "*" {
        try readStars()
      } else if next == "[", ends[cursor.index] != nil {
        try openSpan(stars: 0)
        cursor.index += 1
      } else if next == "]", let span = open.last(where: { $0.stars == 0 }),
        ends[span.start] == cursor.index
      {
        try requireClosed(after: span.start)
        closeSpan()
        cursor.index += 1
        text.styles[span.style].settings = try cursor.readAttributes()
      } else {
        noteValueAtCursor()
        cursor.take(into: &pending)
      }
    }
    try requireClosed(after: -1)
    flush()
  }

  /// Adds the byte that is about to be taken to its value, if it has one.
  private mutating func noteValueAtCursor() {
    guard cursor.byte != nil else { return }
    while let value = comingValues.first, value.upperBound <= cursor.offset {
      comingValues.removeFirst()
      isInsideValue = false
    }
    guard comingValues.first?.contains(cursor.offset) == true else { return }
    let position = flushedCount + pending.count
    let start = isInsideValue ? text.values.removeLast().lowerBound : position
    text.values.append(start..<position + 1)
    isInsideValue = true
  }

  /// Where each span that starts at an index ends. Brackets without `{` after them are plain text.
  private func bracketEnds() -> [Int: Int] {
    var ends: [Int: Int] = [:]
    var starts: [Int] = []
    for index in 0..<cursor.count {
      let character = cursor.syntax(at: index)
      if character == "[" { starts.append(index) }
      if character == "]", let start = starts.popLast(), cursor.syntax(at: index + 1) == "{" {
        ends[start] = index
      }
    }
    return ends
  }

  private func requireClosed(after start: Int) throws {
    guard let last = open.last, last.start > start else { return }
    let stars = String(repeating: "*", count: last.stars)
    throw Problem(
      "this \(stars.quoted) is never closed",
      fix: #"Close it with \#(stars), or write \* for an asterisk."#,
      at: cursor.place(of: last.start))
  }

  private var currentStyle: Int { open.last?.style ?? 0 }

  private mutating func flush() {
    guard !pending.isEmpty else { return }
    text.spans.append(.init(String(decoding: pending, as: UTF8.self), style: currentStyle))
    flushedCount += pending.count
    pending = []
  }

  private mutating func openSpan(stars: Int) throws {
    try Limits.checkNesting(open.count + 1, of: "the markup", at: cursor.place)
    flush()
    var style = MarkedText.SpanSettings(parent: currentStyle)
    if stars == 1 { style.settings.add(Setting("true", at: cursor.place), for: .layer.italic) }
    if stars == 2 { style.settings.add(Setting("bolder", at: cursor.place), for: .layer.weight) }
    open.append(OpenSpan(stars: stars, start: cursor.index, style: text.styles.count))
    text.styles.append(style)
  }

  private mutating func closeSpan() {
    flush()
    open.removeLast()
  }

  /// As in Markdown, asterisks open before a non-space and close after one, so `5 * 3` and
  /// `terms*` stay as typed.
  private mutating func readStars() throws {
    var remaining = 0
    while cursor.syntax(at: cursor.index + remaining) == "*" { remaining += 1 }
    let canClose = !cursor.isBlank(at: cursor.index - 1)
    let canOpen = !cursor.isBlank(at: cursor.index + remaining)

    while canClose, let last = open.last, last.stars > 0, last.stars <= remaining {
      let isBold = open.contains { $0.stars == 2 }
      let opensBoldInsideItalic = last.stars == 1 && remaining == 2 && canOpen && !isBold
      if opensBoldInsideItalic { break }
      closeSpan()
      remaining -= last.stars
      cursor.index += last.stars
    }

    if canOpen, remaining <= 3 {
      if remaining % 2 == 1 { try openSpan(stars: 1) }
      if remaining >= 2 { try openSpan(stars: 2) }
    } else {
      pending += repeatElement(UInt8(ascii: "*"), count: remaining)
    }
    cursor.index += remaining
  }
}

extension MarkupCursor {
  private static let attributes = LayerKeys.options.filter(\.isSpanAttribute)

  /// Reads `{name=value name='a value' switch .style}`.
  fileprivate mutating func readAttributes() throws -> Settings {
    let opening = place
    var settings = Settings()
    index += 1
    while syntax() != "}" {
      guard !isAtEnd else {
        throw Problem("this '{' is never closed", fix: "Add a }.", at: opening)
      }
      if isBlank(at: index) {
        index += 1
      } else {
        try readAttribute(into: &settings)
      }
    }
    index += 1
    return settings
  }

  private mutating func readAttribute(into settings: inout Settings) throws {
    let namePlace = place
    let name = readWord(endingAtEquals: true)
    if name.hasPrefix(".") {
      settings.add(Setting(String(name.dropFirst()), at: namePlace), for: .layer.style)
      return
    }
    guard let option = Self.attributes.first(where: { $0.name == name }) else {
      let names = Self.attributes.map(\.name)
      throw Problem.unknown("span attribute", name, among: names, at: namePlace)
    }

    if isAtEqualsSign {
      index += 1
      let valuePlace = place
      let value = readWord(endingAtEquals: false, isList: option == .layer.swap)
      settings.add(Setting(value, at: valuePlace), for: option)
    } else if let placeholder = option.placeholder {
      let fix = "Write \(name)=\(placeholder)."
      throw Problem("\(name.quoted) needs a value", fix: fix, at: namePlace)
    } else {
      settings.add(Setting("true", at: namePlace), for: option)
    }
  }

  /// A value may be one whole attribute, where the template leaves the place for one.
  private var isAtEqualsSign: Bool { byte == UInt8(ascii: "=") }

  /// Spaces inside quotes or parentheses belong to the word.
  ///
  /// The bars that were typed in a list become line breaks, so that a value between them may hold
  /// a bar of its own.
  private mutating func readWord(endingAtEquals: Bool, isList: Bool = false) -> String {
    var word: [UInt8] = []
    var depth = 0
    var quote: Unicode.Scalar?
    while !isAtEnd {
      let next = syntax()
      let isSeparator = isBlank(at: index) || (endingAtEquals && isAtEqualsSign)
      if quote == nil, next == "}" || (depth == 0 && isSeparator) { break }

      if quote == nil, next == "'" || next == "\"" {
        quote = next
        index += 1
      } else if quote != nil, next == quote {
        quote = nil
        index += 1
      } else if isList, next == "|" {
        word.append(UInt8(ascii: "\n"))
        index += 1
      } else {
        if next == "(" { depth += 1 }
        if next == ")" { depth -= 1 }
        take(into: &word)
      }
    }
    return String(decoding: word, as: UTF8.self)
  }
}
