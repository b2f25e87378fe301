import Document
import Media
import Platform
import Support
import Typesetting
import Values

/// A value as the user wrote it, and where. It may still hold placeholders.
package struct Setting: Sendable {
  package var text: String
  package var place: Place?
  /// Where a relative path is looked for. The first folder that has the file is taken.
  var folders = ["."]
  /// Nil unless it comes from a data file, which is not trusted to say where outputs go.
  var cell: DataTable.Cell?
  /// Nil unless it is a variable that is a list or an object, or an option's object. The text then
  /// spells it as JSON.
  var structure: JSON?
  /// The version of the file that holds it. Nil for a flag.
  var version: SceneVersion?

  /// It is a value that is only being tried, or a part of one.
  var isTried = false

  static let fileExtensions =
    PictureFile.extensions + FontFile.extensions + ["json", "json5"]

  package init(_ text: String, at place: Place?) {
    self.text = text
    self.place = place
  }

  var isCell: Bool { cell != nil }

  package var located: Located<String> { Located(text, at: place) }

  package func read<Value>(_ grammar: Grammar<Value>) throws -> Value {
    try located.use(grammar.read)
  }

  /// The setting with its path, if `option` makes it one, as seen from the working folder.
  func findingFile(for option: Option) -> Setting {
    guard folders != ["."], isPath(for: option) else { return self }
    let paths = folders.map { $0.appending(path: text) }
    var found = self
    found.text = paths.first { Files.kind(of: $0) != nil } ?? paths[0]
    found.folders = ["."]
    return found
  }

  /// The variables that it names.
  fileprivate func names(as option: Option) -> [String] {
    if option == .layer.when { return Condition.names(in: text) }
    if option == .layer.repeat { return [Variables.listName(in: text)] }
    return Template.names(in: text)
  }

  func isPath(for option: Option) -> Bool {
    guard !text.isEmpty, structure == nil else { return false }
    if option.traits.contains(.path) { return true }
    // A colour such as rgb(0 0 0 / 50%) has a slash too.
    guard option.traits.contains(.maybePath), !text.hasSuffix(")") else { return false }
    return text.contains("/") || Self.fileExtensions.contains(text.fileExtension)
  }
}

/// What the user wrote for each option, before variables are filled in and types are known.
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

  package func has(_ option: Option) -> Bool { self[option] != nil }
  package func all(_ option: Option) -> [Setting] { values[option] ?? [] }

  /// The last value, which is the one that counts unless the option repeats.
  package subscript(option: Option) -> Setting? { values[option]?.last }

  package func value<Value>(of key: Key<Value>) throws -> Value? {
    try key.value(of: all(key).map(\.located))?.value
  }

  package func isOn(_ key: Key<Bool>) throws -> Bool { try value(of: key) ?? false }

  /// Whether they give a layer something to say.
  package var hasText: Bool {
    has(Option.layer.text) || has(Option.layer.textFile) || has(Option.layer.count)
  }

  /// The options that have values, by name, so that no order depends on hashing.
  var options: [Option] { values.keys.filter(has).sorted { $0.name < $1.name } }

  /// The names in the placeholders and rules of all values.
  package var placeholders: [String] {
    options.flatMap { option in all(option).flatMap { $0.names(as: option) } }
  }

  /// These settings with `other`'s in the place of their own. Parameters add up, unless the effect
  /// is replaced too.
  package func overridden(by other: Settings) -> Settings {
    let keys = Option.layer
    var merged = self
    if other.has(keys.text) || other.has(keys.textFile) {
      merged.values[keys.text] = nil
      merged.values[keys.textFile] = nil
    }
    merged.values.merge(other.values) { _, theirs in theirs }

    let unsetsParameters = other.mentions(keys.param) && !other.has(keys.param)
    if mentions(keys.param), !unsetsParameters {
      let kept = other.has(keys.effect) ? [] : all(keys.param)
      merged.values[keys.param] = kept + other.all(keys.param)
    }
    return merged
  }

  package func filter(_ isKept: (Option) -> Bool) -> Settings {
    var kept = self
    kept.values = values.filter { isKept($0.key) }
    return kept
  }

  package func without(_ options: Option...) -> Settings { filter { !options.contains($0) } }

  /// Each value changed, or dropped for nil.
  func changed(by change: (Setting, Option) throws -> Setting?) rethrows -> Settings {
    var result = self
    for option in options {
      result.values[option] = try all(option).compactMap { try change($0, option) }
    }
    return result
  }
}

extension KeyedValues {
  /// The typed values of those settings that belong to the key set.
  package init(reading settings: Settings) throws {
    self.init()
    for option in Keys.options { try read(settings.all(option).map(\.located), for: option) }
  }
}
