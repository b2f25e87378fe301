import Support

/// Text with `{{name}}` placeholders, read once.
///
/// Values are put in once, and are never read for placeholders themselves.
final class Phrase: Sendable {
  /// A stretch of it.
  enum Part {
    case own(String)
    /// `{{{{`.
    case braces
    case placeholder(Placeholder)
  }

  let parts: [Part]
  /// Why it cannot be filled. That counts only where it is used.
  let fault: Problem?
  /// The variables that it may read.
  let names: [Name]

  /// With `isLiteral`, `{{` means nothing.
  init(_ written: Setting, isLiteral: Bool = false) {
    let isPlain = isLiteral || !Self.mayBe(in: written.text)
    let source = isPlain ? nil : written.source
    var parts: [Part] = isPlain ? [.own(written.text)] : []
    var fault: Problem?
    for token in isPlain ? [] : PhraseScanner.tokens(in: written.text) {
      do {
        if let source { parts.append(try Self.part(token, of: source)) }
      } catch {
        fault = fault ?? Problem(error)
      }
    }
    self.parts = parts
    self.fault = fault
    names = Self.placeholders(in: parts).flatMap(\.names).uniqued()
  }

  var opensWithText: Bool {
    if case .own("") = parts[0] { false } else { true }
  }

  var placeholders: [Placeholder] { Self.placeholders(in: parts) }

  /// Nil unless it is nothing but one variable, without a filter.
  var loneVariable: Name? {
    let said = parts.filter { if case .own("") = $0 { false } else { true } }
    guard fault == nil, said.count == 1, case .placeholder(let only) = said[0],
      only.filterTexts.isEmpty
    else { return nil }
    return only.variable
  }

  /// A quick look, which spares most values the search.
  static func mayBe(in text: String) -> Bool { text.mentions("{{") }

  /// `text` as a phrase that gives just that text.
  static func escaping(_ text: String) -> String { text.replacing("{{", with: "{{{{") }

  private static func placeholders(in parts: [Part]) -> [Placeholder] {
    parts.compactMap { part in
      if case .placeholder(let placeholder) = part { placeholder } else { nil }
    }
  }

  private static func part(_ token: PhraseScanner.Token, of source: SourceText) throws -> Part {
    switch token {
    case .own(let text): return .own(text)
    case .braces: return .braces
    case .placeholder(let parts, let offset):
      let place = Place.source(source, offset: offset)
      return .placeholder(try locating(at: place) { try Placeholder(parts, at: place) })
    case .unclosed(let offset):
      throw Problem(
        "this '{{' is never closed", fix: "Add }}, or write {{{{ for a literal {{.",
        at: .source(source, offset: offset))
    }
  }
}

/// What stands between `{{` and `}}`.
final class Placeholder: Sendable {
  /// Where its value comes from.
  enum Subject {
    case variable(Name)
    case expression(Rule)
  }

  let subject: Subject
  let filters: Filters
  let place: Place
  /// The variables that its value comes from.
  let subjectNames: [Name]
  /// What was typed for each filter.
  let filterTexts: [String]

  /// `parts` are what stands between its bars.
  init(_ parts: [String], at place: Place) throws {
    self.place = place
    filterTexts = parts.dropFirst().map(\.trimmed).filter { !$0.isEmpty }
    filters = try Filters(parsing: filterTexts)
    let bytes = parts[0].utf8.drop(while: \.isBlank)
    guard bytes.first == UInt8(ascii: "=") else {
      subjectNames = [Name(parts[0].trimmed)]
      subject = .variable(subjectNames[0])
      return
    }
    let start = "{{=".utf8.count + parts[0].utf8.count - bytes.count
    let rule = try Rule(
      String(decoding: bytes.dropFirst(), as: UTF8.self), at: place.advanced(by: start))
    subjectNames = rule.names.uniqued()
    subject = .expression(rule)
    if filters.date != nil || filters.dropsHTML {
      throw Problem("arithmetic gives a number", fix: "Use date and html on a variable.")
    }
  }

  /// The variables that it may read.
  var names: [Name] { subjectNames + (filters.formsVariable.map { [$0] } ?? []) }

  /// Nil for an expression.
  var variable: Name? {
    if case .variable(let name) = subject { name } else { nil }
  }
}
