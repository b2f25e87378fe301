import Document
import Support
import Values

// The values that a scene writes as objects: `animate`, and effects in place. They stay JSON until
// they are read, so that a fault has the place of its own key.

extension Setting {
  private static let mostObjectValues = 10_000

  /// The same setting with another object.
  func holding(_ object: JSON) throws -> Setting {
    let count = object.valueCount
    guard count <= Self.mostObjectValues else {
      throw Limits.exceeded(
        "the object holds \(count.grouped) values", limit: Self.mostObjectValues.grouped,
        fix: "Use fewer keyframes, or an expression.", at: object.place)
    }
    var setting = self
    setting.structure = object
    setting.text = object.oneLine
    return setting
  }
}

extension Style {
  /// Sets an option whose values may be objects.
  mutating func read(objectsOrTexts settings: [Setting], for option: Option) throws {
    guard settings.contains(where: { $0.structure != nil }) else {
      return try read(settings.map(\.located), for: option)
    }
    if option == .layer.animate, let object = settings.last?.structure {
      self.animate = Located(try WrittenMotion(object), at: object.place)
      return
    }
    let effects = try settings.map { setting in
      let written = try setting.structure.map { try Preset(inPlace: $0) }
      return Located(PresetName(setting.text, writtenInPlace: written), at: setting.place)
    }
    if option == .layer.exit { self.exit = effects } else { self.effect = effects }
  }
}

extension Option {
  /// Throws if the settings, which may be objects, are not values of this option.
  func check(settings: [Setting]) throws {
    guard traits.contains(.structure) else { return try check(settings.map(\.located)) }
    var style = Style()
    try style.read(objectsOrTexts: settings, for: self)
  }
}

/// Fills the placeholders in each string of an object by itself, so that no value can add a key.
struct ObjectFiller {
  /// What these keys take is never read as an expression.
  private static let wordKeys: Set = [
    "kind", "description", "help", "trigger", "by", "anchor", "order", "easing", "clip", "shape",
    "characters",
  ]

  let variables: Variables
  let numbers: CellNumbers
  let usage: Usage

  /// What an optional variable leaves empty is left out.
  func fill(_ object: JSON) throws -> JSON {
    try object.changingStrings { json, key in
      let written = try json.setting()
      guard written.text.mayHavePlaceholders else { return json }
      let isWord = key.map(Self.wordKeys.contains) ?? false
      // A cell's number is read as it is for any other key that takes one.
      let option: Option = isWord ? .layer.text : .layer.rotation
      guard let filled = try variables.fill(written, usage: usage, for: option, numbers: numbers)
      else { return nil }
      if !isWord { try requirePlainValues(in: written, for: option) }
      return JSON(value: .string(filled.text), place: filled.place)
    }
  }

  /// A value may stand in an expression, and must not become part of its syntax.
  private func requirePlainValues(in written: Setting, for option: Option) throws {
    let filler = PlaceholderFiller(variables: variables, numbers: numbers, option: option)
    for insertion in try Template(written, filler: filler, usage: usage).insertions
    where !Self.isPlain(insertion.text) {
      throw Problem(
        "\(insertion.text.quoted) is not a number, a length, a time or a colour",
        fix: "Give the variable one value, and keep expressions in the scene.",
        at: Place(blaming: insertion.sources) ?? written.place)
    }
  }

  private static func isPlain(_ text: String) -> Bool {
    let number = text.hasSuffix("deg") ? String(text.dropLast(3)) : text
    return Dimension(number) != nil || ["true", "false"].contains(text)
      || (try? Grammar.signedTime.read(text)) != nil || (try? Grammar.paint.read(text)) != nil
  }
}

extension JSON {
  fileprivate var valueCount: Int {
    switch value {
    case .array(let elements): elements.reduce(0) { $0 + $1.valueCount }
    case .object(let members): members.reduce(0) { $0 + $1.value.valueCount }
    default: 1
    }
  }

  /// The object as a scene must spell it for its strings to come out as they are.
  var escapingPlaceholders: JSON {
    changingStrings { json, _ in json.text.map { .string(Template.escaping($0)) } }
  }

  /// Each string changed, or dropped for nil. `change` also gets the nearest key.
  fileprivate func changingStrings(
    under key: String? = nil, by change: (JSON, String?) throws -> JSON?
  ) rethrows -> JSON {
    func changed(_ part: JSON, under key: String?) throws -> JSON? {
      guard part.text == nil else { return try change(part, key) }
      return try part.changingStrings(under: key, by: change)
    }
    switch value {
    case .array(let elements):
      let kept = try elements.compactMap { try changed($0, under: key) }
      return JSON(value: .array(kept), place: place)
    case .object(let members):
      let kept = try members.compactMap { member in
        try changed(member.value, under: member.key).map {
          Member(key: member.key, place: member.place, value: $0)
        }
      }
      return JSON(value: .object(kept), place: place)
    default:
      return self
    }
  }
}
