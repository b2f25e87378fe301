import Document
import Support

/// Text with `{{name}}` placeholders, and the values that go there.
///
/// Values are put in once, and are never read for placeholders themselves.
struct Template {
  /// A stretch of the filled text.
  enum Piece {
    /// What the template's author wrote.
    case own(String)
    /// The same, in a plural's form under the filter `markup`.
    case ownMarkup(String)
    case value(String)
    /// A value under the filter `markup`.
    case markupValue(String)

    var text: String {
      switch self {
      case .own(let text), .ownMarkup(let text), .value(let text), .markupValue(let text): text
      }
    }

    var isValue: Bool {
      switch self {
      case .own, .ownMarkup: false
      case .value, .markupValue: true
      }
    }

    /// Whether it is markup even if the text round it is not.
    var asksForMarkup: Bool {
      switch self {
      case .ownMarkup, .markupValue: true
      case .own, .value: false
      }
    }
  }

  /// A stretch of the template, before it is filled.
  private enum Part {
    case own(String)
    case braces
    case placeholder(Placeholder)
  }

  /// A template that has been read, and its length in bytes.
  private struct Parsed {
    let parts: [Part]
    let size: Int
  }

  /// Every row of a batch fills the same few templates. They are known by their bytes, since
  /// strings that are composed differently compare as equal.
  private static let parsed = Memo<[UInt8], Parsed>(capacity: 1 << 20) { $0.size }

  private let parts: [Part]
  private(set) var pieces: [Piece] = []
  private(set) var insertions: [Insertion] = []
  /// The filled text, with the place and the folders that its values bring.
  private(set) var filled: Setting

  init(_ original: Setting, filler: PlaceholderFiller, usage: Usage) throws {
    parts = try Self.parts(of: original)
    filled = original
    for part in parts {
      switch part {
      case .own(let text): pieces.append(.own(text))
      case .braces: pieces.append(.value("{{"))
      case .placeholder(let placeholder):
        for name in placeholder.names { usage.noteUse(ofVariable: name) }
        let insertion = try original.locating(offset: placeholder.offset) {
          try filler.fill(placeholder) { .source(original.source, offset: $0) }
        }
        insertions.append(insertion)
        pieces += insertion.pieces
      }
    }

    // A path that starts with a variable is first looked for where the value came from.
    if let first = insertions.first, first.placeholder.offset == 0 {
      filled.folders = (first.sources.flatMap(\.folders) + original.folders).uniqued()
    }
    filled.text = pieces.map(\.text).joined()
    filled.place = Place(blaming: insertions.flatMap(\.sources)) ?? original.place
  }

  var hasTriedValues: Bool { insertions.contains { $0.sources.contains(where: \.isTried) } }

  /// The template again, with what `spelling` gives for each placeholder.
  func text(spelling: (Insertion) -> String) -> String {
    var coming = insertions[...]
    let texts = parts.map { part in
      switch part {
      case .own(let text): text
      case .braces: "{{{{"
      case .placeholder: spelling(coming.removeFirst())
      }
    }
    return texts.joined()
  }

  /// The variables that `text` names, whether or not it is a sound template.
  static func names(in text: String) -> [String] {
    guard text.mayHavePlaceholders else { return [] }
    return TemplateScanner.tokens(in: text).flatMap { token -> [String] in
      guard case .placeholder(let parts, _) = token else { return [] }
      let subjects = Placeholder.expression(in: parts[0]).map(Condition.names) ?? [parts[0].trimmed]
      return subjects + parts.dropFirst().compactMap(Filters.formsVariable)
    }
  }

  /// Where the values stand among the bytes of the joined pieces.
  static func valueRanges(in pieces: [Piece]) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var start = 0
    for piece in pieces {
      let end = start + piece.text.utf8.count
      if piece.isValue, end > start { ranges.append(start..<end) }
      start = end
    }
    return ranges
  }

  /// `text` as a template that gives just that text.
  static func escaping(_ text: String) -> String {
    text.mayHavePlaceholders ? text.replacing("{{", with: "{{{{") : text
  }

  private static func parts(of template: Setting) throws -> [Part] {
    guard template.text.mayHavePlaceholders else { return [.own(template.text)] }
    func parse() throws -> Parsed {
      let parts = try TemplateScanner.tokens(in: template.text).map { try part($0, of: template) }
      return Parsed(parts: parts, size: template.text.utf8.count)
    }
    return try parsed.value(for: Array(template.text.utf8), make: parse).parts
  }

  private static func part(_ token: TemplateScanner.Token, of template: Setting) throws -> Part {
    switch token {
    case .own(let text): return .own(text)
    case .braces: return .braces
    case .placeholder(let parts, let offset):
      return try template.locating(offset: offset) {
        .placeholder(try Placeholder(parts: parts, offset: offset, in: template))
      }
    case .unclosed(let offset):
      throw Problem(
        "this '{{' is never closed", fix: "Add }}, or write {{{{ for a literal {{.",
        at: .source(template.source, offset: offset))
    }
  }
}

extension String {
  /// A quick look, which spares most values the search.
  var mayHavePlaceholders: Bool { utf8.contains(UInt8(ascii: "{")) }
}

extension Place {
  package var isInFile: Bool {
    if case .source = self { true } else { false }
  }

  /// Flags and columns are what a user changes from run to run, so they are blamed first.
  init?(blaming values: [Setting]) {
    let places = values.compactMap(\.place)
    guard let first = places.first else { return nil }
    let flagsAndColumns = places.filter { !$0.isInFile }.map(\.description).uniqued()
    self = flagsAndColumns.isEmpty ? first : .named(flagsAndColumns.listed(with: "and"))
  }
}

extension Setting {
  /// The value as text that places can point into.
  var source: SourceText {
    if place?.isInFile == true { return SourceText(name: "the text", text: text, origin: place) }
    return SourceText(name: placeOfText?.description ?? "the text", text: text)
  }

  /// A fault of the one text on a command line needs no flag's name before it.
  var placeOfText: Place? { place == .named("--text") ? nil : place }

  /// Runs `body`, and gives a problem that has no place yet that of a byte of this text.
  fileprivate func locating<Result>(offset: Int, _ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch var problem as Problem {
      problem.place = problem.place ?? .source(source, offset: offset)
      throw problem
    }
  }
}
