import Support

/// Text with `{{name}}` placeholders. Values are put in once, and are never read for placeholders themselves.
struct Template {
  private enum Piece {
    case text(String)
    case value(String, isMarkup: Bool)
  }

  private var pieces: [Piece] = []
  private(set) var names: [String] = []
  private(set) var values: [Setting] = []
  /// The template's setting, with the place and folders that its values bring.
  private(set) var setting: Setting

  init(_ original: Setting, variables: Variables, usage: Usage) throws {
    setting = original
    let source = original.source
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
        throw Problem(
          "this '{{' is never closed", fix: "Add }}, or write {{{{ for a literal {{.", at: place)
      }
      let parts = String(decoding: rest[..<close.lowerBound], as: UTF8.self).split(
        separator: "|", maxSplits: 1
      ).map(
        \.trimmed)
      let name = parts.first ?? ""
      guard let value = variables[name] else {
        let source =
          variables.cells.isEmpty
          ? "Give it with --set \(name.printable)=VALUE"
          : "Use \(variables.names.prefix(40).map(\.printable).listed(with: "or"))"
        throw Problem.unknown(
          "variable", name, among: variables.names, otherwise: "\(source), or write {{{{ for {{.",
          at: place)
      }
      if parts.count == 2, parts[1] != "markup" {
        throw Problem.unknown("filter", parts[1], among: ["markup"], at: place)
      }
      names.append(name)
      usage.noteUse(of: "{{\(name)}}")
      if open.lowerBound == 0 { setting.folders = (value.folders + original.folders).uniqued() }
      values.append(value)
      pieces.append(.value(value.text, isMarkup: parts.count == 2))
      rest = rest[close.upperBound...]
    }
    pieces.append(.text(String(decoding: rest, as: UTF8.self)))
    let outside = values.compactMap { if case .named(let name) = $0.place { name } else { nil } }
      .uniqued()
    setting.place =
      outside.isEmpty
      ? values.lazy.compactMap(\.place).first ?? original.place
      : .named(outside.listed(with: "and"))
  }

  /// The names in `text`, whether or not it is a sound template.
  static func names(in text: String) -> [String] {
    text.split(separator: "{{", omittingEmptySubsequences: false).dropFirst().map {
      $0.prefix { $0 != "}" && $0 != "|" }.trimmed
    }
  }

  var plainText: String {
    pieces.map { piece in
      switch piece {
      case .text(let text), .value(let text, _): text
      }
    }.joined()
  }

  /// `isMarkup` says whether the template's own text is markup. All that is not gets escaped.
  func markup(isMarkup: Bool) -> String {
    pieces.map { piece in
      switch piece {
      case .text(let text): isMarkup ? text : MarkedText.escaping(text)
      case .value(let value, let isMarkup): isMarkup ? value : MarkedText.escaping(value)
      }
    }.joined()
  }
}

extension Setting {
  /// The value as text that places can point into.
  var source: SourceText {
    if case .source = place { return SourceText(name: "the text", text: text, origin: place) }
    return SourceText(
      name: place.map(\.description).flatMap { $0 == "--text" ? nil : $0 } ?? "the text", text: text
    )
  }
}
