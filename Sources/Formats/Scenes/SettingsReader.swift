import Document
import Support

/// Reads options from JSON, where a key is a flag's name.
struct SettingsReader {
  /// The folder of the file.
  let folder: String
  let version: SceneVersion
  /// The name of the file's format, as `textfx schema` takes it.
  let schema: String

  func setting(_ json: JSON) throws -> Setting {
    var setting = try json.setting()
    setting.folders = [folder]
    setting.version = version
    return setting
  }

  /// A variable may also be a list or an object.
  func variable(_ json: JSON) throws -> Setting {
    var setting = Setting(variable: json)
    setting.folders = [folder]
    setting.version = version
    return setting
  }

  /// One value, or a list of them.
  func list(_ json: JSON) throws -> [Setting] {
    guard case .array(let elements) = json.value else { return [try setting(json)] }
    return try elements.map(setting)
  }

  /// An object's `options`. The keys `besides` are the caller's to read, and any other is an error.
  func settings(_ json: JSON, options: [Option], besides: [String] = []) throws -> Settings {
    var settings = Settings()
    try json.members().filter { !besides.contains($0.key) }.mapGatheringErrors { member in
      guard let option = options.first(where: { $0.name == member.key }) else {
        throw problem(ofStray: member, among: options.map(\.name) + besides)
      }
      if option == .card.transition {
        return try WrittenTransition.read(member.value, with: self, into: &settings)
      }
      settings.replace(option, with: try values(member.value, of: option))
    }
    return settings
  }

  private func objectOrText(_ json: JSON) throws -> Setting {
    guard case .object = json.value else { return try setting(json) }
    return try variable(json).holding(json)
  }

  private func values(_ json: JSON, of option: Option) throws -> [Setting] {
    switch json.value {
    case .null:
      return []
    case .object(let members) where option.traits.contains(.object):
      return try members.map { member in
        var value = try setting(member.value)
        value.text = "\(member.key)=\(value.text)"
        return value
      }
    case .object where option.traits.contains(.structure):
      return [try objectOrText(json)]
    case .array(let elements) where option.traits.contains(.structure):
      guard option.repeats else { throw json.wrong("an object in { }") }
      return try elements.map(objectOrText)
    case .array where !option.repeats:
      throw Problem(
        "\(option.name.quoted) takes no list", fix: #"Write one value; for a pair, "10 20"."#,
        at: json.place)
    default:
      let values = option.repeats ? try list(json) : [try setting(json)]
      for case .tuple(let count, let example) in option.traits where values.count != count {
        throw json.wrong(example)
      }
      return values
    }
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
