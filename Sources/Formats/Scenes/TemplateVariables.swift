import Document
import Support
import Typesetting
import Values

/// What a template takes, for a check that tries values of its own.
package struct TemplateVariables: Sendable {
  /// Filters that leave a value words.
  private static let wordFilters = ["markup", "markdown", "html"]

  /// The variables whose words are drawn, with what each says now. Empty for one without a value.
  package private(set) var wordings: [String: String] = [:]
  /// The scene's samples, and a number or a date for what a text formats and nobody has given.
  package private(set) var standIns: [String: Setting] = [:]
  /// Those of the wordings that nothing gives a value.
  package private(set) var lacking: [String] = []
  /// Nil if none is said.
  package private(set) var language: Language?

  package init(flags: Settings, row: Variables, presets: PresetStore) throws {
    let choice = try SceneChoice(flags: flags, row: row, presets: presets, findings: Findings())
    var known = choice.variables
    known.defaults = choice.scene.vars
    // An empty cell is an empty value, and not a lacking one.
    standIns = choice.scene.samples.filter { known.cell(inColumn: $0.key) == nil }
    known.standIns = standIns

    let allSettings = [flags] + choice.scene.allSettings
    let texts = allSettings.flatMap { $0.all(.layer.text) }
    for case .placeholder(let parts, _) in texts.flatMap({ TemplateScanner.tokens(in: $0.text) }) {
      add(parts.map(\.trimmed), known: known)
    }
    for name in allSettings.flatMap({ $0.all(.layer.count) }).flatMap({
      Template.names(in: $0.text)
    }) {
      add([name, "number"], known: known)
    }
    lacking = wordings.keys.filter { known[$0] == nil }.sorted()

    let written = allSettings.lazy.compactMap { $0[.layer.lang] }.first
    let filled = try? written.flatMap { try known.fill($0, usage: Usage()) }
    language = filled.flatMap(CellNumbers.language)
  }

  private mutating func add(_ parts: [String], known: Variables) {
    let expression = Placeholder.expression(in: parts[0])
    let filters = parts.dropFirst()
    let isWords = expression == nil && filters.allSatisfy(Self.wordFilters.contains)
    for name in expression.map(Condition.names) ?? [parts[0]] where !Variables.isBuiltIn(name) {
      if isWords {
        wordings[name] = known[name]?.text ?? ""
      } else if known[name] == nil {
        let isDate = filters.contains { $0.hasPrefix("date") }
        standIns[name] = Setting(isDate ? "2026-09-23" : "1250", at: nil)
      }
    }
  }
}
