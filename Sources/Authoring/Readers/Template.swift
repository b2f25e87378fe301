import Support

/// Text with `{{name}}` placeholders. Values are put in once, and are never read for placeholders themselves.
struct Template {
  private enum Piece {
    case text(String)
    case value(String, isMarkup: Bool)
  }

  private var pieces: [Piece] = []
  private(set) var usedNames: Set<String> = []

  init(_ source: SourceText, values: [String: String]) throws {
    var rest = source.bytes[...]
    while let open = rest.firstRange(of: "{{".utf8) {
      pieces.append(.text(String(decoding: rest[..<open.lowerBound], as: UTF8.self)))
      rest = rest[open.upperBound...]
      if rest.starts(with: "{{".utf8) {
        pieces.append(.value("{{", isMarkup: false))
        rest = rest.dropFirst(2)
        continue
      }
      let place = Place.source(source, offset: open.lowerBound)
      guard let close = rest.firstRange(of: "}}".utf8) else {
        throw Problem("this '{{' is never closed", fix: "Add }}, or write {{{{ for a literal {{.", at: place)
      }
      let parts = String(decoding: rest[..<close.lowerBound], as: UTF8.self).split(separator: "|", maxSplits: 1).map(
        \.trimmed)
      guard let name = parts.first, let value = values[name] else {
        let name = parts.first ?? ""
        throw Problem.unknown(
          "variable", name, among: values.keys.sorted(),
          otherwise: "Give it with --set \(name.printable)=VALUE, or write {{{{ for {{.", at: place)
      }
      if parts.count == 2, parts[1] != "markup" {
        throw Problem.unknown("filter", parts[1], among: ["markup"], at: place)
      }
      usedNames.insert(name)
      pieces.append(.value(value, isMarkup: parts.count == 2))
      rest = rest[close.upperBound...]
    }
    pieces.append(.text(String(decoding: rest, as: UTF8.self)))
  }

  /// `isMarkup` says whether the template's own text is markup. All that is not gets escaped.
  func markedText(isMarkup: Bool, name: String) throws -> MarkedText {
    let markup = pieces.map { piece in
      switch piece {
      case .text(let text): isMarkup ? text : MarkedText.escaping(text)
      case .value(let value, let isMarkup): isMarkup ? value : MarkedText.escaping(value)
      }
    }
    return try MarkedText(markup: markup.joined(), name: name)
  }
}
