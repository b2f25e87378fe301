import Media
import Platform
import Support
import Typesetting

/// A value as the user wrote it, and where.
package struct Setting: Sendable {
  package var text: String
  package var place: Place?
  /// Where a relative path is looked for. The first folder that has the file is taken.
  var folders = ["."]
  /// It comes from a data file, which is not trusted to say where outputs go.
  var isCell = false

  package init(_ text: String, at place: Place?) { (self.text, self.place) = (text, place) }

  package func read<Value>(_ parse: (String) throws -> Value) throws -> Value {
    try locating(at: place) { try parse(text) }
  }

  /// The value with its path, if it is one, as seen from the working folder.
  func located(as option: Option) -> Setting {
    let endings = PictureReader.extensions + FontFile.extensions + ["json", "json5"]
    let looksLikePath =
      !text.hasSuffix(")") && (text.contains("/") || endings.contains(text.fileExtension))
    guard folders != ["."], !text.isEmpty,
      option.traits.contains(.path) || (option.traits.contains(.maybePath) && looksLikePath)
    else { return self }
    let paths = folders.map { $0.appending(path: text) }
    return Setting(paths.first { Files.kind(of: $0) != nil } ?? paths[0], at: place)
  }
}

/// What the user wrote for each option. Nothing is interpreted until it is asked for.
package struct Settings: Sendable {
  private var values: [Option: [Setting]] = [:]

  package init() {}

  package mutating func add(_ setting: Setting, for option: Option) {
    values[option, default: []].append(setting)
  }

  /// No values unset the option, also in the settings that these override.
  package mutating func replace(_ option: Option, with settings: [Setting]) {
    values[option] = settings
  }

  /// True also of an option that is unset on purpose.
  func mentions(_ option: Option) -> Bool { values[option] != nil }

  package func all(_ option: Option) -> [Setting] { values[option] ?? [] }

  /// For an option that does not repeat, the last value wins, so that a script can override its own defaults.
  package subscript(option: Option) -> Setting? { values[option]?.last }

  package func value<Value>(_ option: Option, _ parse: (String) throws -> Value) throws -> Value? {
    try self[option]?.read(parse)
  }

  func values<Value>(_ option: Option, _ parse: (String) throws -> Value) throws -> [Value] {
    try all(option).map { try $0.read(parse) }
  }

  func choice<Choice: RawRepresentable<String> & CaseIterable>(_ option: Option) throws -> Choice? {
    try value(option) { try Choice(named: $0, what: "value") }
  }

  package func isOn(_ option: Option) throws -> Bool { try value(option, Parse.boolean) ?? false }

  /// These settings with `other`'s in place of their own. Parameters add up, unless the effect is replaced too.
  package func overridden(by other: Settings) -> Settings {
    var merged = self
    if other[.text] != nil || other[.textFile] != nil {
      (merged.values[.text], merged.values[.textFile]) = (nil, nil)
    }
    merged.values.merge(other.values) { _, theirs in theirs }
    if values[.param] != nil, other.values[.param]?.isEmpty != true {
      merged.values[.param] = (other[.effect] == nil ? all(.param) : []) + other.all(.param)
    }
    return merged
  }

  package func filter(_ isKept: (Option) -> Bool) -> Settings {
    var kept = self
    kept.values = values.filter { isKept($0.key) }
    return kept
  }

  /// The options that have values, by name, so that no order depends on hashing.
  var options: [Option] { values.filter { !$0.value.isEmpty }.keys.sorted { $0.name < $1.name } }

  /// Each value changed, or dropped for nil.
  func changed(by change: (Setting, Option) throws -> Setting?) rethrows -> Settings {
    var result = self
    for option in options {
      result.values[option] = try all(option).compactMap { try change($0, option) }
    }
    return result
  }
}
