import Support

/// A document with its flags and styles put on its layers, and its placeholders filled.
///
/// Only text is still a template, since what is put into it must be kept from being read as markup.
package struct FilledScene: Sendable {
  package private(set) var document: SceneDocument
  /// Nil if there are none, and `{{` means nothing.
  let variables: Variables?
  let usage = Usage()

  /// `row` holds a batch's cells.
  package init(flags: Settings, row: Variables = Variables(), store: Store, warnings: Warnings)
    throws
  {
    var variables = row
    let chosen: Setting?
    (document, chosen) = try Self.load(
      flags, variables: &variables, usage: usage, store: store, warnings: warnings)
    if variables.isEmpty, !document.samples.isEmpty {
      variables.given = document.samples
      warnings.add(
        "the scene's samples are shown",
        fix:
          "Give your own values with --set: \(document.samples.keys.sorted().map(\.printable).listed(with: "and")).",
        at: chosen?.place)
    }
    variables.defaults = document.vars
    for name in document.samples.keys.sorted() where document.vars[name] == nil {
      guard let cell = variables[name], cell.isCell, cell.text.trimmed.isEmpty else { continue }
      warnings.add(
        "the cell is empty, and the scene has no default for it", fix: "Fill it.", at: cell.place)
    }
    self.variables = variables.isEmpty && chosen == nil ? nil : variables
    document = try filledDocument(flags: flags, warnings: warnings)
  }

  /// A scene of no layers, for captions to be drawn on.
  package init(clip: Settings) {
    (document, variables) = (SceneDocument(clip: clip.filter { !$0.isForLayer }), nil)
  }

  /// Adds `--set` to the variables, and reads the scene that the flags name.
  private static func load(
    _ flags: Settings, variables: inout Variables, usage: Usage, store: Store, warnings: Warnings
  ) throws -> (SceneDocument, name: Setting?) {
    for setting in flags.all(.set) {
      let (name, value) = try setting.read { try Parse.assignment($0, like: "name=Ada") }
      variables.given[name] = Setting(value, at: .named("--set \(name.printable)"))
      usage.noteNoUse(
        of: "{{\(name)}}", Problem("nothing has a {{\(name.printable)}}", at: setting.place))
    }
    let name =
      try variables.isEmpty
      ? flags[.scene] : flags[.scene].flatMap { try variables.fill($0, usage: usage) }
    return (try name?.read { try store.scene($0, warnings: warnings) } ?? SceneDocument(), name)
  }

  /// The sizes that a row is wanted in, from a list with commas. None if no size is named.
  package static func sizes(flags: Settings, row: Variables, store: Store, warnings: Warnings)
    throws -> [Setting]
  {
    var (variables, usage) = (row, Usage())
    let (document, _) = try load(
      flags, variables: &variables, usage: usage, store: store, warnings: warnings)
    variables.defaults = document.vars
    let lists =
      flags[.size] != nil || flags[.over] != nil ? flags.all(.size) : document.clip.all(.size)
    return try lists.compactMap { try variables.fill($0, usage: usage) }.flatMap { list in
      list.text.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed).uniqued().map
      {
        Setting($0, at: list.place)
      }
    }
  }

  /// The names of all placeholders in the flags, and in their scene unless that differs from row to row.
  package static func placeholders(flags: Settings, store: Store, warnings: Warnings) throws
    -> [String]
  {
    let fixed = flags[.scene].flatMap { Template.names(in: $0.text).isEmpty ? $0 : nil }
    let scene = try fixed?.read { try store.scene($0, warnings: warnings) } ?? SceneDocument()
    return (flags.placeholders + scene.placeholders).uniqued().sorted()
  }

  private func filledDocument(flags: Settings, warnings: Warnings) throws -> SceneDocument {
    var scene = document
    if !scene.allLayers.contains(where: \.isText), scene.allLayers.isEmpty || flags.hasText {
      scene.layers.append(.init())
    }
    let overrides = flags.filter(\.isForLayer)
    let (standard, mainText, ids) = (
      scene.styles[SceneDocument.defaultStyle] ?? Settings(), scene.mainText,
      scene.allLayers.compactMap(\.id)
    )
    try scene.updateLayers { layer, index in
      let named = try document.style(namedIn: fill(layer.settings.filter { $0 == .style }))
      layer.settings = named.overridden(by: layer.settings).filter { $0 != .style }
      if layer.isText {
        layer.settings = standard.overridden(by: layer.settings).overridden(
          by: overrides.filter { index == mainText || $0.group != .text || $0 == .markup })
      }
      if layer.place != nil,
        ![.text, .textFile, .count, .image, .shape].contains(where: layer.settings.mentions)
      {
        let meant = layer.id?.nearest(among: ids.filter { $0 != layer.id })
        throw Problem(
          #"the layer has no "text", "image" or "shape""#,
          fix: meant.map { "Did you mean the id \($0.quoted)?" } ?? "Add one.", at: layer.place)
      }
      layer.settings = try Self.inliningTextFile(fill(layer.settings), warnings: warnings)
    }
    // The video decides these, whatever a scene says. Flags that disagree with it are refused later.
    let clip =
      flags[.over] == nil
      ? scene.clip : scene.clip.filter { ![.size, .fps, .duration, .background].contains($0) }
    scene.clip = try fill(
      clip.overridden(by: flags.filter { !$0.isForLayer && $0 != .set && $0 != .scene }))
    for index in scene.cards.indices {
      scene.cards[index].settings = try fill(scene.cards[index].settings)
    }
    return scene
  }

  func fill(_ settings: Settings) throws -> Settings {
    try settings.changed { setting, option in
      guard let variables, option != .text else { return setting.located(as: option) }
      // Without its picture, a layer is left out rather than taken for text.
      let filled =
        try variables.fill(setting, usage: usage, isOutput: option == .output)
        ?? (option == .image ? Setting("", at: setting.place) : nil)
      return filled?.located(as: option)
    }
  }

  /// Blank space at the end of a line or of the file cannot be seen in an editor, so it is not part of the text.
  private static func inliningTextFile(_ settings: Settings, warnings: Warnings) throws -> Settings
  {
    guard let file = settings[.textFile] else { return settings }
    guard settings[.text] == nil else {
      throw Problem("the text is given twice", fix: "Give either text or a file.", at: file.place)
    }
    let lines = try file.read {
      try TextFile.read($0, limit: 40 * Limits.characters, warnings: warnings)
    }.split(
      separator: "\n", omittingEmptySubsequences: false)
    var inlined = settings.filter { $0 != .textFile }
    inlined.add(
      Setting(
        lines.map(\.trimmedAtEnd).joined(separator: "\n").trimmedAtEnd, at: .named(file.text)),
      for: .text)
    return inlined
  }
}

extension Settings {
  var placeholders: [String] { options.flatMap(all).flatMap { Template.names(in: $0.text) } }

  package var hasText: Bool { self[.text] != nil || self[.textFile] != nil || self[.count] != nil }
}
