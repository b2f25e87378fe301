import Document
import Support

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

  package init(flags: Settings, row: Variables, presets: PresetStore, warnings: Warnings) throws {
    var variables = row
    for assignment in try Option.run.set.values(of: flags.all(.run.set).map(\.located)) {
      let name = assignment.value.name
      variables.given[name] = Setting(assignment.value.value, at: .named("--set \(name.printable)"))
      let unused = Problem("nothing has a {{\(name.printable)}}", at: assignment.place)
      usage.noteNoUse(of: "{{\(name)}}", unused)
    }

    var name = flags[.run.scene]
    if let template = name, !variables.isEmpty { name = try variables.fill(template, usage: usage) }
    scene = try name?.located.use { try presets.scene($0, warnings: warnings) } ?? WrittenScene()
    self.flags = flags
    self.name = name
    self.variables = variables
  }

  /// The sizes that a row is wanted in, from a list with commas. None if no size is named.
  package func sizes() throws -> [Setting] {
    var variables = variables
    variables.defaults = scene.vars
    let isUpToFlags = flags.has(.clip.size) || flags.has(.clip.over)
    let lists = (isUpToFlags ? flags : scene.clip).all(.clip.size)
    return try lists.compactMap { try variables.fill($0, usage: usage) }.flatMap(\.listedSizes)
  }

  /// The names of all placeholders in the flags, and in their scene unless that differs from row
  /// to row.
  package static func placeholders(
    flags: Settings, presets: PresetStore, warnings: Warnings
  ) throws -> [String] {
    var names = flags.placeholders
    if let name = flags[.run.scene], Template.names(in: name.text).isEmpty {
      names += try name.located.use { try presets.scene($0, warnings: warnings) }.placeholders
    }
    return names.uniqued().sorted()
  }
}
