import Document
import Support

/// Text with `{{name}}` placeholders, and the values that go there.
///
/// Values are put in once, and are never read for placeholders themselves.
struct Template {
  /// A stretch of the filled text.
  enum Piece {
    /// What the template's author wrote between placeholders.
    case own(String)
    case value(String)
    /// A value under the filter `markup`.
    case markupValue(String)

    var text: String {
      switch self {
      case .own(let text), .value(let text), .markupValue(let text): text
      }
    }

    var isValue: Bool {
      if case .own = self { false } else { true }
    }
  }

  private(set) var pieces: [Piece] = []
  private(set) var names: [String] = []
  private(set) var values: [Setting] = []
  /// The filled text, with the place and the folders that its values bring.
  private(set) var filled: Setting

  /// `spelling` gives the text that stands for a value.
  init(
    _ original: Setting, variables: Variables, usage: Usage,
    spelling: (Setting) throws -> String = { $0.text }
  ) throws {
    filled = original
    let source = original.source
    var rest = source.bytes[...]
    while let open = rest.firstPair(of: "{") {
      pieces.append(.own(String(decoding: rest[..<open.lowerBound], as: UTF8.self)))
      rest = rest[open.upperBound...]
      if rest.starts(with: "{{".utf8) {
        pieces.append(.value("{{"))
        rest = rest.dropFirst(2)
        continue
      }

      let place = Place.source(source, offset: open.lowerBound)
      guard let close = rest.firstPair(of: "}") else {
        let fix = "Add }}, or write {{{{ for a literal {{."
        throw Problem("this '{{' is never closed", fix: fix, at: place)
      }
      let inside = String(decoding: rest[..<close.lowerBound], as: UTF8.self)
      let value = try locating(at: place) { try fill(inside, from: variables, spelling: spelling) }
      // A path that starts with a variable is first looked for where the value came from.
      if open.lowerBound == 0 { filled.folders = (value.folders + original.folders).uniqued() }
      rest = rest[close.upperBound...]
    }
    pieces.append(.own(String(decoding: rest, as: UTF8.self)))

    for name in names { usage.noteUse(of: "{{\(name)}}") }
    filled.text = pieces.map(\.text).joined()
    filled.place = placeOfValues ?? original.place
  }

  /// The names in `text`, whether or not it is a sound template.
  static func names(in text: String) -> [String] {
    let openings = text.split(separator: "{{", omittingEmptySubsequences: false).dropFirst()
    return openings.map { opening in opening.prefix { $0 != "}" && $0 != "|" }.trimmed }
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

  /// Adds the value for `name` or `name|filter`.
  private mutating func fill(
    _ placeholder: String, from variables: Variables, spelling: (Setting) throws -> String
  ) throws -> Setting {
    let parts = placeholder.split(separator: "|", maxSplits: 1).map(\.trimmed)
    let name = parts.first ?? ""
    guard let value = variables[name] else { throw variables.problem(ofUnknown: name) }
    let filter = parts.dropFirst().first
    if let filter, filter != "markup" { throw Problem.unknown("filter", filter, among: ["markup"]) }
    names.append(name)
    values.append(value)
    let text = try spelling(value)
    pieces.append(filter == nil ? .value(text) : .markupValue(text))
    return value
  }

  /// Flags and columns are what a user changes from run to run, so they are blamed first.
  private var placeOfValues: Place? {
    let places = values.compactMap(\.place)
    let flagsAndColumns = places.filter { !$0.isInFile }.map(\.description).uniqued()
    return flagsAndColumns.isEmpty ? places.first : .named(flagsAndColumns.listed(with: "and"))
  }
}

extension ArraySlice<UInt8> {
  /// The first two of a character in a row. A general search costs each row of a batch far more.
  fileprivate func firstPair(of character: Unicode.Scalar) -> Range<Int>? {
    let byte = UInt8(ascii: character)
    let first = indices.dropLast().first { self[$0] == byte && self[$0 + 1] == byte }
    return first.map { $0..<$0 + 2 }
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
}

extension Setting {
  /// The value as text that places can point into.
  var source: SourceText {
    if place?.isInFile == true { return SourceText(name: "the text", text: text, origin: place) }
    return SourceText(name: placeOfText?.description ?? "the text", text: text)
  }

  /// A fault of the one text on a command line needs no flag's name before it.
  var placeOfText: Place? { place == .named("--text") ? nil : place }
}
