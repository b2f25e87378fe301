import Assets
import Document
import Support
import Tables
import Values

/// The scene that a template's flags name for a row, with the variables that all three bring.
struct SceneChoice {
  let flags: Template.CompiledFlags
  /// Empty if none is named.
  private(set) var scene = WrittenScene()
  /// What `--scene` says, once it is filled.
  private(set) var name: Term?
  private(set) var binder: Binder
  private(set) var channel: Channel?
  /// Without any variable, `{{` means nothing.
  let isLiteral: Bool
  /// The scene's samples, if nothing gives it a value.
  private(set) var samplesInUse: [String: RowValue] = [:]

  /// `sizeName` is nil while the row's sizes are still to be found.
  init(_ template: Template, row: Row, sizeName: String? = nil, findings: Findings) throws {
    let compiled = try template.compiledFlags()
    var contents = Scope.Contents(row: row, now: template.now, given: [compiled.given])
    contents.workingFolder = template.flags.folder
    contents.size = row.table == nil ? nil : sizeName
    contents.columns = try Self.columns(of: compiled.mappings, in: row.table)
    binder = Binder(
      scope: Scope(contents), presets: template.presets, downloads: template.media.downloads,
      findings: findings)
    let hasOwnValues = [.run.vars, .run.scene, .clip.brand].contains(where: compiled.all.has)
    isLiteral =
      binder.scope.isEmpty && !hasOwnValues && !compiled.all.names.contains { $0.builtIn == .now }
    flags = isLiteral ? try template.compiledFlags(isLiteral: true) : compiled
    if !flags.mappings.isEmpty || !flags.assignments.isEmpty { binder.usage = Usage() }
    refuseColumnsInValues()
    let files = try readVariableFiles()
    try readScene()
    try readBrand()
    refuseUnusedValues()
    let named = flags.all.term(.clip.channel) ?? scene.clip.term(.clip.channel)
    let filled = try named.flatMap { try binder.bind($0, for: .clip.channel) }
    channel = try template.presets.channel(
      filled?.findingFile(for: .clip.channel).setting)
    // A batch looks once, and not for each row.
    for file in files where row.table == nil {
      names.warnOfNearMisses(among: file, findings: findings)
    }
  }

  /// The variables that the flags and the scene may read.
  var names: [Name] { flags.all.names + (scene.survey?.names ?? []) }

  /// Nil unless the scene is shown with its samples, for lack of any value.
  var problemOfSamples: Problem? {
    guard !samplesInUse.isEmpty else { return nil }
    let names = samplesInUse.keys.sorted().map(\.printable).listed(with: "and")
    return Problem(
      "the scene's samples are shown", fix: "Give your own values with --set: \(names).",
      at: name?.place)
  }

  private static func columns(of mappings: [Located<Assignment>], in table: DataTable?) throws
    -> [String: String]
  {
    try mappings.reduce(into: [:]) { columns, mapping in
      let column = mapping.value.value
      guard let table else {
        throw Problem(
          "there is no table to take a column from", fix: "Use batch, or --set.", at: mapping.place)
      }
      columns[mapping.value.name] = column.looseKey
      guard !table.hasColumn(column.looseKey) else { return }
      guard column.contains("|") else {
        let known = table.someColumns
        throw Problem.unknown(
          "column", column, among: known, otherwise: "Use \(known.someListed).", at: mapping.place)
      }
      throw Problem(
        "a column takes no filter here",
        fix: "Extend the scene, and write {{\(column.printable)}} in the layer's text.",
        at: mapping.place)
    }
  }

  /// A path as it is typed, unless there are variables to fill it with.
  private func path(_ term: Term, of option: Option) throws -> Term? {
    try (binder.scope.isEmpty ? term : binder.bind(term, for: option))?.findingFile(for: option)
  }

  private mutating func readVariableFiles() throws -> [[String: RowValue]] {
    try flags.all.terms(.run.vars).compactMap { term in
      guard let path = try path(term, of: .run.vars) else { return nil }
      let values = try path.setting.use(binder.presets.variableFile)
      binder.scope = binder.scope.changed { $0.given.insert(values, at: 1) }
      return values
    }
  }

  private mutating func readScene() throws {
    guard let written = flags.all.term(.run.scene), try !waitsForSize(written) else { return }
    name = try path(written, of: .run.scene)
    guard let name else { return }
    scene = try name.setting.use { try binder.presets.scene($0, findings: binder.findings) }
    if binder.scope.isEmpty { samplesInUse = scene.samples }
    binder.scope = binder.scope.changed { contents in
      contents.defaults = scene.vars
      if !samplesInUse.isEmpty { contents.given[0] = samplesInUse }
      if PresetLibrary.isPath(name.text) {
        contents.sceneFolder = contents.workingFolder.appending(path: name.text).folder
      }
    }
  }

  private mutating func readBrand() throws {
    let named = flags.all.term(.clip.brand) ?? scene.clip.term(.clip.brand)
    let filled = try named.flatMap { try binder.bind($0, for: .clip.brand) }
    let path = filled?.findingFile(for: .clip.brand).setting
    func make() throws -> Brand {
      guard let path, !path.text.isBlank else { return Brand(scene.defaultBrand, isGiven: false) }
      let written = try path.use(binder.presets.brand(at:))
      return Brand(written.completed(by: scene.defaultBrand), isGiven: true)
    }
    guard path != nil || scene.survey != nil else { return }
    let brand = try scene.survey?.brands.value(for: path?.text, make: make) ?? make()
    binder.scope = try binder.scope.changed { contents in
      contents.brand = brand
      contents.defaults = try brand.filling(scene.vars)
    }
    // Also where no layer shows it, no output may take its place.
    let logo = Term(brand.values[Brand.prefix + "logo"]?.text ?? "", at: nil)
    NamedFile(option: .layer.image, term: logo).protect(in: binder.scope)
  }

  /// Whether the scene is named after a size of a row whose sizes are still to be found.
  private func waitsForSize(_ name: Term) throws -> Bool {
    guard binder.scope.row.table != nil,
      try name.names.contains(where: { try $0.builtIn == .size && binder.scope[$0] == nil })
    else { return false }
    guard flags.all.has(.clip.size) || flags.all.has(.clip.over) else {
      throw Problem(
        "the scene's name needs the size, so the size cannot come from the scene",
        fix: "Add --size, such as --size 300x250,728x90.", at: name.place)
    }
    return true
  }

  /// A value that nothing takes is most likely misspelt, and would be missing from the clip.
  private func refuseUnusedValues() {
    // Where each row has a scene of its own, not all of them need use a value.
    let isOneScene = flags.all[.run.scene]?.isConstant ?? true
    for assignment in flags.mappings + flags.assignments {
      let name = assignment.value.name
      binder.usage?.noteNoUse(of: name) { [flags, survey = scene.survey] in
        let names = flags.all.names + (survey?.names ?? [])
        let meant = name.nearest(among: names.map(\.text).uniqued())
        let fix =
          meant.map { "Did you mean \($0.quoted)?" }
          ?? "Leave it out. Values that only some scenes use can stand in a file for --vars."
        let unused = Problem("nothing has a {{\(name.printable)}}", fix: fix, at: assignment.place)
        // A value that another key overrides is spelt right.
        return isOneScene && meant != name
          ? unused.asError : Problem(unused.cause, at: unused.place)
      }
    }
  }

  /// A value is never read for placeholders, which surprises someone who names a column in one.
  private func refuseColumnsInValues() {
    for one in flags.assignments.map(\.value) where Phrase.mayBe(in: one.value) {
      let names = Phrase(Setting(one.value, at: nil)).names
      guard let column = names.first(where: binder.scope.hasColumn)?.text.printable else {
        continue
      }
      let problem = Problem(
        "{{\(column)}} is not filled in a value, and would stay as it is typed",
        fix: "To take the column, use --map \("\(one.name)=\(column)".quoted).",
        at: flags.given[one.name]?.place)
      binder.findings.add(problem.asError(.cell))
    }
  }
}
