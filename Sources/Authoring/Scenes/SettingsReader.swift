import Support

/// Reads options from JSON, where a key is a flag's name.
struct SettingsReader {
  /// The folder of the file.
  let folder: String

  func setting(_ json: JSON) throws -> Setting {
    var setting = try json.setting()
    setting.folders = [folder]
    return setting
  }

  func variable(_ json: JSON) throws -> Setting {
    var setting = try setting(json)
    setting.text = json.asTyped ?? setting.text
    return setting
  }

  /// One value, or a list of them.
  func list(_ json: JSON) throws -> [Setting] {
    if case .array(let elements) = json.value {
      try elements.map(setting)
    } else {
      [try setting(json)]
    }
  }

  /// An object's `options`. The keys `besides` are the caller's to read, and any other is an error.
  func settings(_ json: JSON, options: [Option], besides: [String] = []) throws -> Settings {
    var settings = Settings()
    for member in try json.members() where !besides.contains(member.key) {
      guard let option = options.first(where: { $0.name == member.key }) else {
        throw Self.misplaced(member)
          ?? Problem.unknown(
            "key", member.key, among: options.map(\.name) + besides,
            otherwise:
              "'textfx schema \(options == Captions.layerOptions ? "style" : "scene")' lists the keys.",
            at: member.place)
      }
      settings.replace(option, with: try values(member.value, of: option))
    }
    return settings
  }

  private func values(_ json: JSON, of option: Option) throws -> [Setting] {
    switch json.value {
    case .null: return []
    case .object(let members) where option == .param || option == .axis:
      return try members.map { member in
        var value = try setting(member.value)
        value.text = "\(member.key)=\(value.text)"
        return value
      }
    default:
      let values = option.traits.contains(.repeats) ? try list(json) : [try setting(json)]
      guard option != .box || values.count == 4 else {
        throw json.wrong(#"x, y, width and height, such as ["8%", "20%", "84%", "40%"],"#)
      }
      return values
    }
  }

  /// The problem of a true option in the wrong part of the file.
  private static func misplaced(_ member: JSON.Member) -> Problem? {
    guard let option = (Option.layerKeys + Option.all).first(where: { $0.name == member.key })
    else { return nil }
    let fix =
      option == .duration
      ? #"Put it at the top or on a card; a layer has "start" and "end"."#
      : option.traits.contains(.clip)
        ? "Put it at the top of the scene."
        : option.isForLayer
          ? #"Put it on a layer, or in the style "default" for all text."#
          : "Give it as the flag --\(option.name)."
    return Problem("\(member.key.quoted) does not belong here", fix: fix, at: member.place)
  }
}
