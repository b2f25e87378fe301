import Document
import Support
import Syntax
import Values

/// Compiles the keys of a file's objects, where a key is a flag's name.
struct DeclarationReader {
  private static let mostObjectValues = 10_000
  private static let mostTransitionArguments = 100

  /// The folder of the file.
  let folder: String
  /// The name of the file's format, as `textfx schema` takes it.
  let schema: String
  var presets: PresetStore?
  /// As for `Term`.
  var isLenient = false
  var owner: ComponentVariables?

  /// Only a scene has variables.
  private var isLiteral: Bool { schema != "scene" }

  /// An object's `options`. The keys `besides` are the caller's to read, and any other is an error.
  func declarations(_ json: JSON, options: [Option], besides: [String] = []) throws -> Declarations
  {
    var declarations = Declarations()
    try json.members().filter { !besides.contains($0.key) }.mapGatheringErrors { member in
      guard let option = options.first(where: { $0.name == member.key }) else {
        throw problem(ofStray: member, among: options.map(\.name) + besides)
      }
      if option == .card.transition {
        return try read(transition: member.value, into: &declarations)
      }
      declarations.set(try declaration(member.value, of: option))
    }
    return declarations
  }

  func declaration(_ json: JSON, of option: Option) throws -> Declaration {
    Declaration(option, try terms(json, of: option), presets: presets)
  }

  func term(_ json: JSON, of option: Option, named member: String? = nil) throws -> Term {
    var isObject = false
    if case .object = json.value { isObject = option.traits.contains(.structure) }
    var term = Term(isObject ? json.written(.oneLine) : try json.plainText(), at: json.place)
    term.folders = [folder]
    term.isLenient = isLenient
    term.owner = owner
    if let member { term.datum = .member(name: member, text: term.text) }
    if isObject {
      term.form = .object(json, phrases: try phrases(in: json))
    } else if option == .layer.when {
      term.form = .rule(try Rule(term.text, at: .source(term.setting.source, offset: 0)))
    } else if option == .layer.repeat {
      let name = term.text.trimmed
      let isBraced = name.hasPrefix("{{") && name.hasSuffix("}}")
      term.form = .list(Name(isBraced ? name.dropFirst(2).dropLast(2).trimmed : name))
    } else {
      term = term.compiled(for: option, isLiteral: isLiteral)
    }
    return term
  }

  /// A value for a component's variable, which may be a list or an object.
  func argument(_ json: JSON) throws -> Argument {
    var term = Term(json.text ?? json.asTyped ?? "", at: json.place)
    term.folders = [folder]
    term.owner = owner
    if json.isContainer {
      term.datum = .text(json.written(.oneLine))
      term.form = .object(json, phrases: try phrases(in: json))
    } else if Phrase.mayBe(in: term.text) {
      term.form = .phrase(Phrase(term.setting))
    }
    return Argument(term: term, source: ValueSource(.scene, folders: [folder]))
  }

  private func terms(_ json: JSON, of option: Option) throws -> [Term] {
    switch json.value {
    case .null:
      return []
    case .object(let members) where option.traits.contains(.object):
      return try members.map { try term($0.value, of: option, named: $0.key) }
    case .array where !option.repeats:
      if option.traits.contains(.structure) { throw json.wrong("an object in { }") }
      throw Problem(
        "\(option.name.quoted) takes no list", fix: #"Write one value; for a pair, "10 20"."#,
        at: json.place)
    default:
      let terms = try json.oneOrMany.map { try term($0, of: option) }
      // One word or variable may stand for the whole list.
      if let word = json.text, !option.suggestions.isEmpty,
        option.suggestions.contains(word) || Phrase.mayBe(in: word)
      {
        return terms
      }
      for case .tuple(let count, let example) in option.traits where terms.count != count {
        throw json.wrong(example)
      }
      return terms
    }
  }

  private func phrases(in object: JSON) throws -> [[UInt8]: Phrase] {
    var phrases: [[UInt8]: Phrase] = [:]
    var count = 0
    _ = object.changingLeaves { leaf, _ in
      count += 1
      if !isLiteral, let text = leaf.text, Phrase.mayBe(in: text) {
        phrases[Array(text.utf8)] = Phrase(Setting(text, at: leaf.place))
      }
      return leaf
    }
    guard count <= Self.mostObjectValues else {
      throw Limits.exceeded(
        "the object holds \(count.grouped) values", limit: Self.mostObjectValues.grouped,
        fix: "Use fewer keyframes, or an expression.", at: object.place)
    }
    return phrases
  }

  /// A name, or an object of the name and what it is given. It sets both keys, so that a case's
  /// transition takes nothing over from the card's.
  private func read(transition json: JSON, into declarations: inout Declarations) throws {
    var name = json
    var arguments: [JSON.Member] = []
    if case .object(let members) = json.value {
      guard let given = json["name"] else {
        throw Problem(
          #"the transition has no "name""#, fix: #"Add one, such as "name": "fade"."#,
          at: json.place)
      }
      name = given
      // Parameters may also stand under "param", as a layer's do.
      arguments = try members.filter { $0.key != "name" && given != .null }.flatMap { member in
        member.key == "param" ? try member.value.members() : [member]
      }
    }
    guard arguments.count <= Self.mostTransitionArguments else {
      throw Limits.exceeded(
        "the transition has \(arguments.count.grouped) parameters",
        limit: "\(Self.mostTransitionArguments)", at: json.place)
    }
    let key = Option.card.transitionArguments
    declarations.set(try declaration(name, of: .card.transition))
    declarations.set(
      Declaration(key, try arguments.map { try term($0.value, of: key, named: $0.key) }))
  }

  /// The problem of an unknown key, or of a true option in the wrong part of the file.
  private func problem(ofStray member: JSON.Member, among known: [String]) -> Problem {
    let everyOption = Option.layerOnlyKeys + Option.flags + [Option.card.transition]
    guard let option = everyOption.first(where: { $0.name == member.key }) else {
      if let fix = ForeignSpellings.fix(forKey: member.key, among: known) {
        return Problem("unknown key \(member.key.quoted)", fix: fix, at: member.place)
      }
      let advice = "'textfx schema \(schema)' lists the keys."
      return .unknown("key", member.key, among: known, otherwise: advice, at: member.place)
    }
    let cause = "\(member.key.quoted) does not belong here"
    return Problem(cause, fix: Self.rightPlace(for: option), at: member.place)
  }

  private static func rightPlace(for option: Option) -> String {
    if option == .clip.duration {
      return #"Put it at the top or on a card; a layer has "start" and "end"."#
    }
    if option == .layer.width || option == .layer.height {
      return #"A scene has a "size", such as "1080x1920"; this is a layer's key."#
    }
    if option == .card.transition { return "Put it on the card that comes in." }
    if option.isForClip { return "Put it at the top of the scene." }
    if option.isForLayer { return #"Put it on a layer, or in the style "default" for all text."# }
    return "Give it as the flag --\(option.name)."
  }
}
