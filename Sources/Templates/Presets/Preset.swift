import Assets
import Document
import Raster
import Support
import Syntax
import Values

/// An effect's file, read as far as its parameters. The animators are read once those have their
/// values.
package struct Preset: EffectRecipe, Parameterized {

  package static let version = 1
  static let keys = [
    "$schema", "version", "description", "kind", "duration", "trigger", "params", "animators",
  ]
  static let captionKeys = [
    "$schema", "version", "description", "max-words", "layer", "brand", "duration", "params",
    "animators",
  ]

  package let name: String
  package let path: String?
  package let kind: Effect.Kind
  package let description: String
  package let parameters: [PresetParameter]
  package let needsCount: Bool
  /// A caption style is an effect that follows speech, with some keys of its own.
  package let followsSpeech: Bool
  let fields: [String: JSON]
  /// The rows of a batch mostly ask for the same.
  private let effects = Memo<PresetBinding, Effect>(capacity: 64)

  package init(_ file: PresetLibrary.File, followsSpeech: Bool = false) throws {
    let noun = followsSpeech ? "caption style" : "preset"
    let json = try JSON(parsing: file.source, as: noun, version: Self.version)
    try self.init(json, name: file.name, path: file.path, followsSpeech: followsSpeech)
  }

  /// An effect that stands in a scene. It needs no version, so a file's contents will do too.
  init(inPlace json: JSON) throws {
    try json.requireVersion(Self.version)
    try self.init(json, name: "in-place", path: nil, followsSpeech: false)
  }

  private init(_ json: JSON, name: String, path: String?, followsSpeech: Bool) throws {
    fields = try json.fields(followsSpeech ? Self.captionKeys : Self.keys)
    if !followsSpeech { try Self.requireMotion(in: fields, at: json.place) }

    self.name = name
    self.path = path
    self.followsSpeech = followsSpeech
    let kindName = try fields["kind"]?.setting()
    kind = try kindName?.use { try Effect.Kind(named: $0, what: "kind") } ?? .emphasis
    description = try fields["description"]?.setting().text ?? ""
    parameters = try fields["params"]?.members().map(PresetParameter.init) ?? []
    let trigger = try fields["trigger"]?.setting()
    needsCount = try trigger?.word(among: ["start", "change"], what: "trigger") == "change"
  }

  package var parameterNames: [String] { parameters.map(\.name) }

  package func effect(
    arguments: [String: Located<String>] = [:], canvas: PixelRect?
  ) throws -> Effect {
    try effects.value(for: PresetBinding(arguments: arguments, canvas: canvas)) {
      try EffectReader(self, arguments: arguments, canvas: canvas).read()
    }
  }

  package func length(arguments: [String: Located<String>]) throws -> Double? {
    guard !parameterNames.contains("duration") else { return nil }
    return try arguments["duration"]?.use(Grammar.effectLength.read)
  }

  private static func requireMotion(in fields: [String: JSON], at place: Place?) throws {
    if let animators = fields["animators"], try animators.elements().isEmpty {
      throw animators.wrong("at least one animator")
    }
    guard fields["kind"] != nil, fields["animators"] != nil else {
      throw Problem(
        #"a preset needs a "kind" and "animators""#,
        fix: "Start from a copy: textfx effects rise --source.", at: place)
    }
  }
}

extension Setting {
  /// The text, which must be exactly one of `words`.
  func word(among words: [String], what: String) throws -> String {
    guard words.contains(text) else { throw Problem.unknown(what, text, among: words, at: place) }
    return text
  }
}

extension JSON {
  /// A preset that stands in another file needs no version, and may not name another.
  func requireVersion(_ wanted: Int) throws {
    guard let version = self["version"], version.integer != wanted else { return }
    throw version.wrong("the version \(wanted), or none,")
  }
}

/// All that an effect or a shader depends on besides its preset.
struct PresetBinding: Hashable {
  let arguments: [String: Located<String>]
  let canvas: PixelRect?
}

/// A preset of any kind that has `params`.
protocol Parameterized {
  var name: String { get }
  var parameters: [PresetParameter] { get }
}

/// One entry of a preset's `params`.
package struct PresetParameter: Sendable {
  /// A parameter takes values of the kind that its default has.
  package enum Kind: String, Sendable {
    case number, length, time, boolean, color, text
  }

  static let keys = ["default", "help", "min", "max"]
  private static let reservedNames = ["pi", "tau", "rest", "text", "true", "false"]

  package let name: String
  package let kind: Kind
  package let standard: JSON
  package let help: String
  /// An end is infinite if the preset does not name it.
  package let range: ClosedRange<Double>

  package var defaultText: String { standard.text ?? standard.written() }

  init(_ member: JSON.Member) throws {
    try self.init(member, besides: Variable.expressions.keys.filter { $0 != "\(Variable.level)" })
  }

  /// `variables` are the names that it may not have.
  init(_ member: JSON.Member, besides variables: [String]) throws {
    name = member.key
    try Self.check(name: member.key, at: member.place, besides: variables)
    let fields = try member.value.fields(Self.keys)
    guard let standard = fields["default"] else {
      throw Problem(#"the parameter \#(name.quoted) has no "default""#, at: member.place)
    }
    let least = try fields["min"]?.setting().read(.number) ?? -Double.infinity
    let most = try fields["max"]?.setting().read(.number) ?? Double.infinity
    guard least <= most else { throw Problem("min is greater than max", at: fields["min"]?.place) }

    self.standard = standard
    kind = try Self.kind(of: standard)
    help = try fields["help"]?.setting().text ?? ""
    range = least...most
  }

  /// For a parameter, or for a name under `let`.
  static func check(name: String, at place: Place?, besides taken: [String]) throws {
    let isWord = name.allSatisfy { $0.isASCIIAlphanumeric || $0 == "_" }
    guard isWord, name.first?.isNumber == false else {
      throw Problem(
        "\(name.quoted) cannot name a parameter",
        fix: "Use letters, digits and _, starting with a letter.", at: place)
    }
    guard !taken.contains(name), !reservedNames.contains(name) else {
      throw Problem(
        "\(name.quoted) already has a meaning in expressions", fix: "Give it another name.",
        at: place)
    }
  }

  private static func kind(of standard: JSON) throws -> Kind {
    if case .boolean = standard.value { return .boolean }
    let text = try standard.setting().text
    if Double(decimal: text) != nil { return .number }
    if (try? Grammar.time.read(text)) != nil { return .time }
    if (try? Grammar.signedLength.read(text)) != nil { return .length }
    if text == "text" || (try? Grammar.paint.read(text)) != nil { return .color }
    return .text
  }
}
