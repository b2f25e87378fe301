import Document
import Support
import Syntax
import Values

/// A phrase with the values of its placeholders.
final class Filling: Sendable {
  /// A stretch of the filled text.
  struct Piece {
    /// Who has written it, and whether it is markup even if the text round it is not.
    enum Role {
      case own, ownMarkup, value, markupValue
    }

    var formatted: FormattedText
    var role = Role.value
    /// Nil unless it changes with time.
    var running: RunningValue?

    init(_ text: String, _ role: Role = .value) {
      formatted = FormattedText(text)
      self.role = role
    }

    var text: String { formatted.string }
    var isValue: Bool { role == .value || role == .markupValue }
    var asksForMarkup: Bool { role == .ownMarkup || role == .markupValue }
  }

  /// A placeholder with what it has become.
  struct Insertion {
    let placeholder: Placeholder
    /// The variables that it has read.
    let sources: [RowValue]
    /// The variable, or the expression's result.
    var subject: RowValue
    /// What a filter or a key has read that as.
    var number: WrittenNumber?
    var date: WrittenDate?
    /// The value of the variable that holds a plural's forms.
    var forms: String?
    var pieces: [Piece] = []

    var text: String { pieces.map(\.text).joined() }
    var isRunning: Bool { sources.contains { $0.source.kind == .counter } }
  }

  /// As it was before it was filled.
  let written: Term
  let phrase: Phrase
  let scope: Scope
  let pieces: [Piece]
  let insertions: [Insertion]
  /// The variables that it has read.
  let sources: [RowValue]
  let sourceKinds: [ValueSource.Kind]
  let text: String

  init(_ phrase: Phrase, of written: Term, by filler: PlaceholderFiller) throws {
    if let fault = phrase.fault { throw fault }
    var filler = filler
    filler.scope = filler.scope.seen(by: written)
    var pieces: [Piece] = []
    var insertions: [Insertion] = []
    for part in phrase.parts {
      switch part {
      case .own(""): break
      case .own(let text): pieces.append(Piece(text, .own))
      case .braces: pieces.append(Piece("{{"))
      case .placeholder(let placeholder):
        let insertion = try locating(at: placeholder.place) { try filler.fill(placeholder) }
        insertions.append(insertion)
        pieces += insertion.pieces
      }
    }
    self.written = written
    self.phrase = phrase
    self.pieces = pieces
    self.insertions = insertions
    sources = insertions.count == 1 ? insertions[0].sources : insertions.flatMap(\.sources)
    sourceKinds = sources.reduce(into: []) { kinds, value in
      if !kinds.contains(value.source.kind) { kinds.append(value.source.kind) }
    }
    scope = filler.scope
    text = pieces.count == 1 ? pieces[0].text : pieces.map(\.text).joined()
  }

  /// With the place and the folders that the values bring.
  var term: Term {
    var term = termInWorkingFolder
    if scope.workingFolder != "." {
      term.folders = term.folders.map { $0 == "." ? scope.workingFolder : $0 }
    }
    return term
  }

  private var termInWorkingFolder: Term {
    var term = written
    term.form = .filled(self)
    term.place = Place(blaming: sources) ?? written.place
    term.datum = .text(text)
    if case .member(let name, _) = written.datum { term.datum = .member(name: name, text: text) }
    guard !phrase.opensWithText, let first = insertions.first else { return term }
    // A path that starts with a variable is first looked for where the value came from.
    if first.sources.contains(where: { $0.source.folders != written.folders }) {
      term.folders = (first.sources.flatMap(\.source.folders) + written.folders).uniqued()
    }
    if insertions.count == 1, case .text = written.datum, let number = first.number,
      text.hasPrefix(number.plainText)
    {
      let unit = text.dropFirst(number.plainText.count)
      if unit.allSatisfy({ $0.isLetter || $0 == "%" }) {
        term.datum = .quantity(number, unit: String(unit))
      }
    }
    return term
  }
}

extension Place {
  /// Flags and columns are what a user changes from run to run, so they are blamed first.
  init?(blaming values: [RowValue]) {
    let places = values.compactMap(\.place)
    guard let first = places.first else { return nil }
    self = first
    guard places.count > 1 else { return }
    let flagsAndColumns = places.filter { !$0.isInFile }.map(\.description).uniqued()
    if !flagsAndColumns.isEmpty { self = .named(flagsAndColumns.listed(with: "and")) }
  }
}
