import Document
import Support
import Syntax
import Values

/// A value as the user wrote it, and where.
package typealias Setting = Located<String>

extension Setting {
  package var text: String { value }

  package func read<Read>(_ grammar: Grammar<Read>) throws -> Read { try use(grammar.read) }

  /// The value as text that places can point into.
  var source: SourceText {
    if place?.isInFile == true { return SourceText(name: "the text", text: text, origin: place) }
    return SourceText(name: placeOfText?.description ?? "the text", text: text)
  }

  /// A fault of the one text on a command line needs no flag's name before it.
  var placeOfText: Place? { place == .named("--text") ? nil : place }

  /// The sizes of a list with commas, as a batch takes it.
  var listedSizes: [Setting] {
    let sizes = text.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
    return sizes.uniqued().map { Setting($0, at: place) }
  }
}

extension JSON {
  /// The plain text with its place.
  package func setting() throws -> Setting { Setting(try plainText(), at: place) }
}

/// What a command line says for each option. A `Template` compiles it.
package struct Flags: Sendable {
  private var values: [Option: [Setting]] = [:]

  /// That which relative paths start from.
  package var folder = "."

  package init() {}

  package mutating func add(_ setting: Setting, for option: Option) {
    values[option, default: []].append(setting)
  }

  /// No values unset the option, also in the scene.
  package mutating func replace(_ option: Option, with settings: [Setting]) {
    values[option] = settings
  }

  package func has(_ option: Option) -> Bool { self[option] != nil }
  package func all(_ option: Option) -> [Setting] { values[option] ?? [] }

  /// The last value, which is the one that counts unless the option repeats.
  package subscript(option: Option) -> Setting? { values[option]?.last }

  package func value<Value>(of key: Key<Value>) throws -> Value? {
    try self[key].flatMap { try key.value(of: [$0])?.value }
  }

  package func isOn(_ key: Key<Bool>) throws -> Bool { try value(of: key) ?? false }

  /// Whether they give a layer something to say.
  package var hasText: Bool { Option.wordSources.contains(where: has) }

  /// By name, so that no order depends on hashing.
  package var options: [Option] { values.keys.sorted { $0.name < $1.name } }

  package func filter(_ isKept: (Option) -> Bool) -> Flags {
    var kept = self
    kept.values = values.filter { isKept($0.key) }
    return kept
  }

  /// With other paths for the files that are read.
  package func changingPaths(_ change: (String) -> String) -> Flags {
    var changed = self
    for (option, settings) in values where option.readsFile {
      changed.values[option] = settings.map { setting in
        let path = change(setting.text)
        return path == setting.text ? setting : Setting(path, at: setting.place)
      }
    }
    return changed
  }

  package func without(_ options: Option...) -> Flags { filter { !options.contains($0) } }
}

extension KeyedValues {
  /// The typed values of those flags that belong to the key set.
  package init(reading flags: Flags) throws {
    self.init()
    for option in Keys.options where flags.has(option) {
      set(try option.read(flags.all(option)))
    }
  }
}
