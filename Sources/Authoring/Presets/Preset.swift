import Effects
import Motion
import Raster
import Rendering
import Support

/// An effect's file, read as far as its parameters. The animators are read once those have their values.
package struct Preset: Sendable {
  package struct Parameter: Sendable {
    package enum Kind: String, Sendable {
      case number, length, time, boolean, color, text
    }

    package let name: String
    package let kind: Kind
    package let standard: JSON
    package let help: String
    package let range: ClosedRange<Double>?
  }

  package static let version = 1
  static let keys = [
    "$schema", "version", "description", "kind", "duration", "trigger", "params", "animators",
  ]
  static let captionKeys = [
    "$schema", "version", "description", "max-words", "layer", "duration", "params", "animators",
  ]

  package let name: String
  package let source: SourceText
  package let kind: Effect.Kind
  package let description: String
  package let parameters: [Parameter]
  /// Whether the effect plays on a counter's digits.
  package let needsCount: Bool
  package let followsSpeech: Bool
  let fields: [String: JSON]

  /// A caption style is an effect that follows speech, with some keys of its own.
  package init(_ file: PresetLibrary.File, followsSpeech: Bool = false) throws {
    let json = try JSON(
      parsing: file.source, as: followsSpeech ? "caption style" : "preset", version: Self.version)
    fields = try json.fields(followsSpeech ? Self.captionKeys : Self.keys)
    if !followsSpeech, let animators = fields["animators"], try animators.elements().isEmpty {
      throw animators.wrong("at least one animator")
    }
    guard followsSpeech || (fields["kind"] != nil && fields["animators"] != nil) else {
      throw Problem(
        #"a preset needs a "kind" and "animators""#,
        fix: "Start from a copy: textfx effects rise --source.",
        at: json.place)
    }
    (name, source, self.followsSpeech) = (file.name, file.source, followsSpeech)
    kind =
      try fields["kind"]?.setting().read { try Effect.Kind(named: $0, what: "kind") } ?? .emphasis
    description = try fields["description"]?.setting().text ?? ""
    parameters = try fields["params"]?.members().map(Parameter.init) ?? []
    needsCount =
      try fields["trigger"]?.setting().read { text in
        guard text == "change" || text == "start" else {
          throw Problem.unknown("trigger", text, among: ["start", "change"])
        }
        return text == "change"
      } ?? false
  }

  /// The effect with `arguments` in place of those parameters' defaults. Percentages are of `canvas`.
  package func effect(arguments: [String: Setting] = [:], canvas: PixelRect?) throws -> Effect {
    try EffectReader(self, arguments: arguments, canvas: canvas).read()
  }
}

extension Preset.Parameter {
  static let keys = ["default", "help", "min", "max"]

  fileprivate init(_ member: JSON.Member) throws {
    let name = member.key
    guard name.first?.isNumber == false,
      name.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_") })
    else {
      throw Problem(
        "\(name.quoted) cannot name a parameter",
        fix: "Use letters, digits and _, starting with a letter.",
        at: member.place)
    }
    guard Variable.expressions[name] == nil,
      !["pi", "tau", "rest", "text", "true", "false"].contains(name)
    else {
      throw Problem(
        "\(name.quoted) already has a meaning in expressions",
        fix: "Give the parameter another name.", at: member.place
      )
    }
    let fields = try member.value.fields(Self.keys)
    guard let standard = fields["default"] else {
      throw Problem(#"the parameter \#(name.quoted) has no "default""#, at: member.place)
    }
    let (low, high) = (
      try fields["min"]?.setting().read(Parse.number),
      try fields["max"]?.setting().read(Parse.number)
    )
    guard low ?? -.infinity <= high ?? .infinity else {
      throw Problem("min is greater than max", at: fields["min"]?.place)
    }
    self.init(
      name: name, kind: try Self.kind(of: standard), standard: standard,
      help: try fields["help"]?.setting().text ?? "",
      range: low == nil && high == nil ? nil : (low ?? -.infinity)...(high ?? .infinity))
  }

  /// A parameter takes values of the kind that its default has.
  private static func kind(of standard: JSON) throws -> Kind {
    if case .boolean = standard.value { return .boolean }
    let text = try standard.setting().text
    if Double(decimal: text) != nil { return .number }
    if (try? Parse.time(text)) != nil { return .time }
    if (try? Parse.length(text, percentOf: 1, mayBeNegative: true)) != nil { return .length }
    return text == "text" || (try? Parse.paint(text)) != nil ? .color : .text
  }
}
