import Document
import Support
import Typesetting
import Values

/// A scene with its styles and the flags put on its layers, and its placeholders filled.
///
/// Only text is still a template, since what is put into it must be kept from being read as markup.
package struct FilledScene: Sendable {
  private(set) var scene: WrittenScene
  /// The flags that no scene can hold.
  package private(set) var run = Settings()
  /// Nil if there are none, and `{{` means nothing.
  private(set) var variables: Variables?
  let usage: Usage
  /// How cells write numbers, if that is said.
  private var numberLocale: Language?

  /// `row` holds a batch's cells, and `size` is the one of the row's sizes to use.
  package init(
    flags: Settings, row: Variables = Variables(), size: Setting? = nil, presets: PresetStore,
    warnings: Warnings
  ) throws {
    var flags = flags
    if let size {
      flags.replace(.clip.size, with: [Setting(Template.escaping(size.text), at: size.place)])
    }
    let choice = try SceneChoice(flags: flags, row: row, presets: presets, warnings: warnings)
    scene = choice.scene
    usage = choice.usage
    variables = Self.variables(for: choice, warnings: warnings)

    let locale = try fill(clip(under: flags).filter { $0 == .clip.numberLocale })
    numberLocale = try locale.value(of: Option.clip.numberLocale)
    variables?.numberLocale = numberLocale
    scene = try withLayersFilled(flags: flags, warnings: warnings)
    scene.clip = try fill(clip(under: flags))
    for index in scene.cards.indices {
      scene.cards[index].settings = try fill(scene.cards[index].settings)
    }
    let runFlags = flags.filter { !$0.isForLayer && !$0.isForClip }
    run = try fill(runFlags.without(.run.set, .run.map, .run.scene))
  }

  private static func variables(for choice: SceneChoice, warnings: Warnings) -> Variables? {
    let scene = choice.scene
    let sampleNames = scene.samples.keys.sorted()
    var variables = choice.variables
    if variables.isEmpty, !sampleNames.isEmpty {
      variables.given = scene.samples
      let names = sampleNames.map(\.printable).listed(with: "and")
      warnings.add(
        "the scene's samples are shown", fix: "Give your own values with --set: \(names).",
        at: choice.name?.place)
    }
    variables.defaults = scene.vars

    for name in sampleNames where scene.vars[name] == nil {
      guard let cell = variables[name], cell.isCell, cell.text.trimmed.isEmpty else { continue }
      warnings.add(
        "the cell is empty, and the scene has no default for it", fix: "Fill it.", at: cell.place)
    }
    return variables.isEmpty && choice.name == nil ? nil : variables
  }

  /// A video to draw over decides the size, the rate, the length and the background, whatever a
  /// scene says. Flags that disagree with it are refused later.
  private func clip(under flags: Settings) -> Settings {
    var own = scene.clip
    if flags.has(.clip.over) {
      own = own.without(.clip.size, .clip.fps, .clip.duration, .clip.background)
    }
    return own.overridden(by: flags.filter(\.isForClip))
  }

  /// From below: the default style, named styles, the layer's own keys, and the flags.
  private func withLayersFilled(flags: Settings, warnings: Warnings) throws -> WrittenScene {
    var filled = scene
    let hasText = scene.allLayers.contains(where: \.isText)
    if !hasText, scene.allLayers.isEmpty || flags.hasText {
      filled.layers.append(WrittenScene.Layer())
    }

    let standard = scene.styles[WrittenScene.defaultStyle] ?? Settings()
    let mainTextFlags = flags.filter(\.isForLayer)
    let otherTextFlags = mainTextFlags.filter { $0.group != .text || $0 == .layer.markup }
    let mainText = filled.mainText
    try filled.updateLayers { layer, index in
      let styleNames = try fill(layer.settings.filter { $0 == .layer.style })
      let named = try scene.style(namedIn: styleNames)
      layer.settings = named.overridden(by: layer.settings).without(.layer.style)
      if layer.isText {
        let overrides = index == mainText ? mainTextFlags : otherTextFlags
        layer.settings = standard.overridden(by: layer.settings).overridden(by: overrides)
      }
      try requireContent(in: layer)
      let written = layer.settings
      layer.settings = try Self.inliningTextFile(fill(written), warnings: warnings)
      try warnOfOtherCurrency(in: written, filled: layer.settings, warnings: warnings)
    }
    return filled
  }

  /// A counter drops a cell's currency, and shows its own.
  private func warnOfOtherCurrency(in written: Settings, filled: Settings, warnings: Warnings)
    throws
  {
    guard let variables, let count = written[.layer.count],
      case .currency(let currency) = try? filled.value(of: Option.layer.countFormat)
    else { return }
    let numbers = try numbers(for: written)
    for value in Template.names(in: count.text).compactMap({ variables[$0] }) {
      if let problem = numbers.mismatch(of: value, with: currency) { warnings.add(problem) }
    }
  }

  /// How the values in a layer's settings are read as numbers. A wrong language is reported later.
  func numbers(for settings: Settings) throws -> CellNumbers {
    let tag = try settings[.layer.lang].flatMap { try variables?.fill($0, usage: usage) }
    var numbers = CellNumbers(locale: numberLocale, language: try? tag?.read(.language))
    let format = try settings[.layer.countFormat].flatMap { try variables?.fill($0, usage: usage) }
    numbers.showsPercent = (try? format?.read(.numberFormat)) == .percent
    return numbers
  }

  /// A layer of nothing but looks is mostly meant to change another, and has misspelt its id.
  private func requireContent(in layer: WrittenScene.Layer) throws {
    let keys = Option.layer
    let contents = [keys.text, keys.textFile, keys.count, keys.image, keys.shape]
    guard layer.place != nil, !contents.contains(where: layer.settings.mentions) else { return }
    let otherIDs = scene.allLayers.compactMap(\.id).filter { $0 != layer.id }
    let meant = layer.id?.nearest(among: otherIDs)
    throw Problem(
      #"the layer has no "text", "image" or "shape""#,
      fix: meant.map { "Did you mean the id \($0.quoted)?" } ?? "Add one.", at: layer.place)
  }

  /// The settings with their placeholders filled, except in text, and their files found.
  func fill(_ settings: Settings) throws -> Settings {
    // Only a count asks for the language, which is slow to look up.
    let numbers = try numbers(for: settings.has(.layer.count) ? settings : Settings())
    return try settings.changed { setting, option in
      guard let variables, option != .layer.text else { return setting.findingFile(for: option) }
      let isOutput = option == .run.output
      let filled = try variables.fill(setting, usage: usage, isOutput: isOutput) { value in
        try numbers.plainText(of: value, for: option)
      }
      if let filled { return filled.findingFile(for: option) }
      // Without its picture, a layer is left out rather than taken for text.
      return option == .layer.image ? Setting("", at: setting.place) : nil
    }
  }

  /// A layer's text with the values of its placeholders. Nil if `{{` means nothing in it.
  func template(of text: Setting, isCounting: Bool) throws -> Template? {
    guard variables != nil || isCounting else { return nil }
    var variables = variables ?? Variables()
    if isCounting { variables.builtIn["count"] = RichText.countMark }
    return try Template(text, variables: variables, usage: usage)
  }

  /// Blank space at the end of a line or of the file cannot be seen in an editor, so it is not part
  /// of the text.
  private static func inliningTextFile(_ settings: Settings, warnings: Warnings) throws -> Settings
  {
    guard let file = settings[.layer.textFile] else { return settings }
    guard !settings.has(.layer.text) else {
      throw Problem("the text is given twice", fix: "Give either text or a file.", at: file.place)
    }
    let contents = try file.located.use {
      try TextFile.read($0, limit: Limits.textBytes, warnings: warnings)
    }
    let lines = contents.split(separator: "\n", omittingEmptySubsequences: false)
    let text = lines.map(\.trimmedAtEnd).joined(separator: "\n").trimmedAtEnd
    var inlined = settings.without(.layer.textFile)
    inlined.add(Setting(text, at: .named(file.text)), for: .layer.text)
    return inlined
  }
}

extension Limits {
  /// Room for markup round every character of the longest text.
  static let textBytes = 40 * characters
}
