import Document
import Support
import Typesetting
import Values

extension Template {
  /// The names in the flags, and in their scene unless that differs from row to row. A name that is
  /// mapped gives way to its column.
  package struct WantedColumns {
    package let names: [String]
    /// False if all of them have a value without a column.
    package let areNeeded: Bool
    /// Those that a column may be meant for: nothing gives them a value, or only the scene gives
    /// them stock words.
    package let lackingValues: [String]
    /// Those that are repeated for, or counted.
    package let lists: [String]
    /// False if a row may bring a scene or a text file with further names.
    package let areAll: Bool
  }

  package func wantedColumns(findings: Findings) throws -> WantedColumns {
    let flags = try compiledFlags()
    var names = flags.all.names
    var valued = Set(flags.given.keys)
    var allKeys = [flags.all]
    if let name = flags.all.term(.run.scene), name.isConstant {
      let scene = try name.setting.use { try presets.scene($0, findings: findings) }
      names += scene.names
      allKeys += scene.allKeys
      let drawn = allKeys.flatMap { $0.filter(\.holdsText).names }
      valued.formUnion(Set(scene.vars.filter { !$1.isBlank }.keys).subtracting(drawn.map(\.text)))
    }
    for path in flags.all.terms(.run.vars) where path.isConstant {
      let file = try path.setting.use(presets.variableFile)
      names.warnOfNearMisses(among: file, findings: findings)
      valued.formUnion(file.keys)
    }
    let mappings = flags.mappings.map(\.value)
    let own = names.map(\.text).filter { name in !mappings.contains { $0.name == name } }
    let wanted = (own + mappings.map(\.value)).uniqued().sorted()
    let needed = wanted.filter { !Name($0).needsNoValue }
    let lists = allKeys.flatMap(\.all).flatMap(\.terms).flatMap(\.allLists).map { name in
      mappings.first { $0.name == name.text }?.value ?? name.text
    }
    let isOneScene = flags.all[.run.scene]?.isConstant ?? true
    return WantedColumns(
      names: wanted, areNeeded: !needed.isEmpty,
      lackingValues: needed.filter { !valued.contains($0) }, lists: lists,
      areAll: isOneScene && !allKeys.contains { $0.has(.layer.textFile) })
  }

  /// Whether a flag reads a variable.
  package func flagsRead(_ name: String) -> Bool {
    (try? compiledFlags())?.all.names.contains { $0.text == name } == true
  }
}

/// What a template takes, for a check or a preview that tries values of its own.
package struct TemplateVariables: Sendable {
  /// A variable, with what it says now.
  package struct Field: Sendable {
    package let name: String
    package fileprivate(set) var value: String
    /// It is part of a path, so no value may be tried for it.
    package let namesFile: Bool
    /// What `--set` must say for a render without the table to give the same. Nil if the scene or the
    /// flags say it already.
    package let valueToSet: String?

    /// A case of the scene may bring another default, which is known once it is bound.
    package func showing(valueIn scene: BoundScene?) -> Field {
      var field = self
      field.value = (try? scene?.binder.scope[Name(name)])?.text ?? value
      return field
    }
  }

  /// The scene's samples, if nothing gives it a value.
  package let samplesInUse: [String: RowValue]
  /// The variables whose words are drawn, with what each says now. Empty for one without a value.
  package private(set) var wordings: [String: String] = [:]
  /// The scene's samples, and a number or a date for what a text formats and nobody has given.
  package private(set) var standIns: [String: RowValue] = [:]
  /// Those of the wordings that nothing gives a value.
  package private(set) var lacking: [String] = []
  /// Those that have a sample and no default.
  package let needed: Set<String>
  /// Those that the scene or the flags declare or read.
  package let declared: Set<String>
  package let readsNow: Bool
  /// Nil if none is said.
  package private(set) var language: Language?
  /// Those that are drawn come first, in the order of their layers.
  package private(set) var fields: [Field] = []
  private let allKeys: [Declarations]

  package init(of template: Template, row: Row) throws {
    let choice = try SceneChoice(template, row: row, findings: Findings())
    let scope = choice.binder.scope
    samplesInUse = choice.samplesInUse
    let read = choice.names.filter { !$0.needsNoValue }.flatMap(\.withHeads)
    declared = Set(read).union(choice.scene.vars.keys).union(choice.scene.samples.keys)
    readsNow = choice.names.contains { $0.builtIn == .now }
    needed = Set(choice.scene.samples.keys).subtracting(choice.scene.vars.keys)
    allKeys = [choice.flags.all] + choice.scene.allKeys
    // An empty cell is an empty value, and not a lacking one.
    standIns = choice.scene.samples.filter { !scope.hasColumn(Name($0.key)) }
    let known = scope.changed { $0.row.standIns = standIns }
    var formatted = Set(names { $0 == .layer.count })
    var dates: Set<Name> = []
    for case .phrase(let phrase) in allKeys.flatMap({ $0.terms(.layer.text) }).map(\.form) {
      for placeholder in phrase.placeholders {
        let filters = placeholder.filters
        if filters.date != nil { dates.formUnion(placeholder.subjectNames) }
        guard let name = placeholder.variable, !filters.wantsNumber, filters.date == nil else {
          formatted.formUnion(placeholder.subjectNames)
          continue
        }
        if !name.needsNoValue { wordings[name.text] = (try? known[name])?.text ?? "" }
      }
    }
    for name in formatted where !name.needsNoValue && (try? known[name]) == nil {
      standIns[name.text] = RowValue(dates.contains(name) ? "2026-09-23" : "1250", from: .program)
    }
    lacking = wordings.keys.filter { (try? known[Name($0)]) == nil }.sorted()
    if let keys = allKeys.first(where: { $0.has(.layer.lang) }) {
      language = try choice.binder.within(known).inLanguage(of: keys).scope.reader.language
    }
    fields = fields(in: scope, formatted: formatted)
  }

  private func names(where isWanted: (Option) -> Bool) -> [Name] {
    allKeys.flatMap { $0.filter(isWanted).names }
  }

  /// `formatted` are read as numbers or dates, for which a workbook has more than it shows.
  private func fields(in scope: Scope, formatted: Set<Name>) -> [Field] {
    let inPaths = Set(names { $0.traits.contains(.path) })
    let mayBePaths = Set(names(where: \.takesPath))
    let used = (names(where: \.holdsText) + names { _ in true }).map { name in
      name.text.splitsAtDots.map { Name($0.head) }.first { (try? scope[$0]) != nil } ?? name
    }
    return used.uniqued().filter { !$0.needsNoValue || scope.hasColumn($0) }.map { name in
      let value = try? scope[name]
      let isStandIn = scope.row.standIns[name.text] != nil && scope.given[0][name.text] == nil
      var toSet: String?
      if let value, value.isCell || value.isTried || isStandIn {
        var term = Term(value.link ?? value.text, at: nil)
        if !names(where: { $0.notation == .address }).contains(name) {
          term.datum = .text(value.text)
        }
        if mayBePaths.contains(name) { term.folders = value.source.folders }
        toSet = term.findingFile(for: inPaths.contains(name) ? .layer.image : .layer.font).text
        if formatted.contains(name), value.source.formatsNumbers {
          if case .number(let number) = value.content { toSet = number.spelled }
          if case .date(let date) = value.content { toSet = date.plainText }
        }
      }
      return Field(
        name: name.text, value: value?.text ?? "", namesFile: inPaths.contains(name),
        valueToSet: toSet)
    }
  }
}
