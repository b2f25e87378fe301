import Document
import Support
import Values

/// The scene that flags name, with the variables that the flags and a row bring to it.
package struct SceneChoice {
  let flags: Settings
  /// Empty if none is named.
  let scene: WrittenScene
  /// What `--scene` says, once it is filled.
  let name: Setting?
  /// Without the scene's own defaults.
  let variables: Variables
  let usage = Usage()
  private(set) var channel: Channel?

  package init(flags: Settings, row: Variables, presets: PresetStore, findings: Findings) throws {
    var variables = row
    for mapping in try flags.assignments(of: Option.run.map) {
      try mapping.use { try variables.map($0.name, to: $0.value) }
    }
    for assignment in try flags.assignments(of: Option.run.set) {
      let name = assignment.value.name
      let value = Setting(assignment.value.value, at: .named("--set \(name.printable)"))
      variables.given[name] = value
      Self.refuseColumn(in: value, for: name, variables: variables, findings: findings)
    }
    for path in flags.all(.run.vars) {
      // Without any other variable, `{{` means nothing.
      guard
        let filled = variables.isEmpty
          ? path : try variables.fill(path, usage: usage, for: .run.vars)
      else {
        continue
      }
      let found = filled.findingFile(for: .run.vars).located
      variables.files.append(try found.use { try presets.variableFile($0) })
    }

    var name = try Self.waitsForSize(flags, variables: variables) ? nil : flags[.run.scene]
    if let template = name, !variables.isEmpty {
      name = try variables.fill(template, usage: usage, for: .run.scene)
    }
    scene = try name?.located.use { try presets.scene($0, findings: findings) } ?? WrittenScene()
    if let name, PresetLibrary.isPath(name.text) { variables.sceneFolder = name.text.folder }
    self.flags = flags
    self.name = name
    self.variables = variables

    try refuseUnusedValues()

    var named = flags[.clip.channel] ?? scene.clip[.clip.channel]
    var known = variables
    known.defaults = scene.vars
    if let template = named, !known.isEmpty {
      named = try known.fill(template, usage: usage, for: .clip.channel)
    }
    channel = try presets.channel(
      named?.findingFile(for: .clip.channel).located, findings: findings)

    // A batch looks once, and not for each row.
    guard variables.builtIn["row"] == nil else { return }
    for file in variables.files {
      file.warnOfNearMisses(to: flags.placeholders + scene.placeholders, findings: findings)
    }
  }

  /// Nil unless the scene is shown with its samples, for lack of any value.
  var problemOfSamples: Problem? {
    guard !samplesInUse.isEmpty else { return nil }
    let names = samplesInUse.keys.sorted().map(\.printable).listed(with: "and")
    return Problem(
      "the scene's samples are shown", fix: "Give your own values with --set: \(names).",
      at: name?.place)
  }

  /// A value that nothing takes is most likely misspelt, and would be missing from the clip.
  private func refuseUnusedValues() throws {
    // Where each row has a scene of its own, not all of them need use a value.
    let isOneScene = flags[.run.scene]?.isSameForAllRows ?? true
    for assignment in try [Option.run.map, Option.run.set].flatMap(flags.assignments) {
      let name = assignment.value.name
      usage.noteNoUse(of: "{{\(name)}}") { [flags, scene] in
        let meant = name.nearest(among: (flags.placeholders + scene.placeholders).uniqued())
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
  private static func refuseColumn(
    in value: Setting, for name: String, variables: Variables, findings: Findings
  ) {
    let columns = Template.names(in: value.text).filter { variables.cell(inColumn: $0) != nil }
    guard let column = columns.first?.printable else { return }
    let problem = Problem(
      "{{\(column)}} is not filled in a value, and would stay as it is typed",
      fix: "To take the column, use --map \("\(name)=\(column)".quoted).", at: value.place)
    findings.add(problem.asError(.cell))
  }

  /// Whether the scene is named after a size of a row whose sizes are still to be found.
  private static func waitsForSize(_ flags: Settings, variables: Variables) throws -> Bool {
    guard let name = flags[.run.scene], variables.builtIn["row"] != nil else { return false }
    let lacking = Template.names(in: name.text).filter { variables[$0] == nil }
    guard lacking.contains("size") || lacking.contains("@size") else { return false }
    guard flags.has(.clip.size) || flags.has(.clip.over) else {
      throw Problem(
        "the scene's name needs the size, so the size cannot come from the scene",
        fix: "Add --size, such as --size 300x250,728x90.", at: name.place)
    }
    return true
  }

  /// The sizes that a row is wanted in, from a list with commas. None if no size is named.
  package func sizes() throws -> [Setting] {
    var variables = variables
    variables.defaults = scene.vars
    let isUpToFlags = flags.has(.clip.size) || flags.has(.clip.over)
    let lists = (isUpToFlags ? flags : scene.clip).all(.clip.size)
    let filled = try lists.compactMap { try variables.fill($0, usage: usage, for: .clip.size) }
    let own = filled.flatMap(\.listedSizes)
    guard let channel, !isUpToFlags, !scene.clip.has(.clip.over) else { return own }
    return channel.sizes(insteadOf: own)
  }

  /// The names in the placeholders of the flags, and of their scene unless that differs from row to
  /// row. A name that is mapped gives way to its column.
  package struct Placeholders {
    package let names: [String]
    /// Those that a column may be meant for: nothing gives them a value, or only the scene gives
    /// them stock words.
    package let lackingValues: [String]
  }

  package static func placeholders(
    flags: Settings, presets: PresetStore, findings: Findings
  ) throws -> Placeholders {
    var names = flags.placeholders
    var valued = Set(try flags.assignments(of: Option.run.set).map(\.value.name))
    if let name = flags[.run.scene], name.isSameForAllRows {
      let scene = try name.located.use { try presets.scene($0, findings: findings) }
      names += scene.placeholders
      let drawn = ([flags] + scene.allSettings).flatMap { $0.filter(\.holdsText).placeholders }
      valued.formUnion(Set(scene.vars.filter { !$1.isBlank }.keys).subtracting(drawn))
    }
    for path in flags.all(.run.vars) where path.isSameForAllRows {
      let file = try path.located.use { try presets.variableFile($0) }
      file.warnOfNearMisses(to: names, findings: findings)
      valued.formUnion(file.values.keys)
    }
    let mappings = try flags.assignments(of: Option.run.map).map(\.value)
    let mapped = Set(mappings.map(\.name))
    let wanted = (names.filter { !mapped.contains($0) } + mappings.map(\.value)).uniqued().sorted()
    return Placeholders(names: wanted, lackingValues: wanted.filter { !valued.contains($0) })
  }
}

extension Setting {
  fileprivate var isSameForAllRows: Bool { text.firstRange(of: "{{") == nil }
}

extension Settings {
  fileprivate func assignments(of key: ListKey<Assignment>) throws -> [Located<Assignment>] {
    try key.values(of: all(key).map(\.located))
  }
}
