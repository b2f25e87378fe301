import Document
import Support

/// A card's `transition` in JSON: a name, or an object of the name and what it is given.
enum WrittenTransition {
  private static let mostArguments = 100

  /// Sets both keys, so that a case's transition takes nothing over from the card's.
  static func read(_ json: JSON, with reader: SettingsReader, into settings: inout Settings) throws
  {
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
      arguments = try members.filter { $0.key != "name" }.flatMap { member in
        member.key == "param" ? try member.value.members() : [member]
      }
    }
    guard arguments.count <= mostArguments else {
      throw Limits.exceeded(
        "the transition has \(arguments.count.grouped) parameters", limit: "\(mostArguments)",
        at: json.place)
    }

    var names: [Setting] = []
    if case .null = name.value { arguments = [] } else { names = [try reader.setting(name)] }
    let assignments = try arguments.map { member in
      var value = try reader.setting(member.value)
      value.text = "\(member.key)=\(value.text)"
      return value
    }
    settings.replace(.card.transition, with: names)
    settings.replace(.card.transitionArguments, with: assignments)
  }

  /// `name` is the transition's, as it is to be written.
  static func json(name: JSON, in settings: Settings) throws -> JSON {
    let written = settings.all(.card.transitionArguments).map(\.located)
    let arguments = try Option.card.transitionArguments.values(of: written).map(\.value)
    guard !arguments.isEmpty else { return name }
    let counted = Dictionary(arguments.map { ($0.name, $0.value) }) { _, later in later }
    let members = counted.sorted { $0.key < $1.key }.map { name, value in
      (name, JSON.string(Template.escaping(value)))
    }
    return .object([("name", name)] + members)
  }

  static var schema: JSON { ["type": "object", "required": ["name"]] }
}
