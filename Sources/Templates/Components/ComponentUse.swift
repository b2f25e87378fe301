import Support
import Syntax
import Typesetting
import Values

/// The variables of a component where a layer uses it. Each gets its value when it is first read.
final class ComponentUse: Sendable {
  /// A value is written in the language of the layer that reads it.
  private struct Wish: Hashable {
    let name: String
    let language: Language?
  }

  let variables: ComponentVariables
  /// What the arguments see.
  let outer: Scope
  private let arguments: [String: Argument]
  private let values = Memo<Wish, RowValue>()

  init(of variables: ComponentVariables, given arguments: [String: Argument], in outer: Scope) {
    self.variables = variables
    self.arguments = arguments
    self.outer = outer
  }

  /// The same for another row.
  func withValues(of other: Scope) -> ComponentUse {
    ComponentUse(of: variables, given: arguments, in: outer.withValues(of: other))
  }

  /// As with a cell, an empty value gives way to the default.
  func value(of variable: ComponentVariable, for asker: Scope) throws -> RowValue {
    try values.value(for: Wish(name: variable.name, language: asker.reader.language)) {
      let scope = outer.changed { contents in
        contents.reader = asker.reader
        contents.cellLanguage = asker.cellLanguage
      }
      var value = try arguments[variable.name]?.value(in: scope)
      if value?.isBlank != false, let standard = variable.standard {
        value = try standard.value(in: scope)
      }
      guard let value, !value.isBlank || variable.standard != nil else {
        let cause = "the component \(variables.owner.quoted) needs \(variable.name.quoted)"
        throw Problem(
          "\(cause), which is empty", fix: #"Fill it, or leave the layer out with "when"."#,
          at: value?.place
        ).coded(.emptyValue)
      }
      guard !value.isBlank else { return value }
      try locating(at: value.place) { try variable.check(value, reader: scope.reader) }
      return value
    }
  }
}

extension Argument {
  /// A lone placeholder hands its variable on whole, with its type and the trust that it has.
  fileprivate func value(in scope: Scope) throws -> RowValue {
    switch term.form {
    case .phrase(let phrase):
      guard let name = phrase.loneVariable else { return try value(of: phrase, in: scope) }
      let seen = scope.seen(by: term)
      return try locating(at: term.place) {
        guard let value = try seen[name] else { throw seen.problem(ofUnknown: name) }
        return value
      }
    case .object(let json, let phrases):
      var sources: [RowValue] = []
      let filled = try json.changingLeaves { leaf, _ in
        guard let phrase = leaf.text.flatMap({ phrases[Array($0.utf8)] }) else { return leaf }
        let value = try value(of: phrase, in: scope)
        sources.append(value)
        return JSON(value: .string(value.text), place: value.place)
      }
      return RowValue(filled ?? json, from: source(mixing: sources), at: term.place)
    default:
      return RowValue(term.text, from: source, at: term.place)
    }
  }

  private func value(of phrase: Phrase, in scope: Scope) throws -> RowValue {
    let filling = try Filling(phrase, of: term, by: PlaceholderFiller(scope: scope))
    guard filling.text.utf8.count <= Limits.textBytes else {
      throw Limits.exceeded(
        "the value is too long", limit: "\(Limits.characters.grouped) characters", at: term.place)
    }
    let problems = ValueChecks(samples: [:]).problems(inText: filling, of: Declarations())
    if let empty = problems.first(where: { $0.code == .emptyValue }) { throw empty }

    var value = RowValue(
      filling.text, from: source(mixing: filling.sources), at: filling.term.place)
    guard filling.pieces.count == 1, let only = filling.insertions.first else { return value }
    value.formatted = filling.pieces[0].formatted
    // A result stays a number, whatever a locale makes of its point.
    if only.placeholder.filterTexts.isEmpty { value.content = only.subject.content }
    return value
  }

  /// What a cell or a web page has had a part in is trusted no further than they are.
  private func source(mixing values: [RowValue]) -> ValueSource {
    let kinds = values.map(\.source.kind)
    let least = [ValueSource.Kind.request, .signedRequest, .trial, .table].first(
      where: kinds.contains)
    return least.map { ValueSource($0, folders: source.folders) } ?? source
  }
}
