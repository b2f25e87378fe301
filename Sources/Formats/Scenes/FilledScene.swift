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
  /// Nil unless the run is that of `textfx captions`.
  let captions: CaptionsRequest?
  /// Nil unless the scene is shown with its samples, for lack of any value.
  package let problemOfSamples: Problem?
  private let channel: Channel?
  /// How cells write numbers, if that is said.
  private var numberLocale: Language?
  private var isLocaleOfTable = false

  /// `row` holds a batch's cells, and `size` is the one of the row's sizes to use.
  package init(
    flags: Settings, row: Variables = Variables(), size: Setting? = nil,
    captions: CaptionsRequest? = nil, presets: PresetStore, findings: Findings
  ) throws {
    self.captions = captions
    var flags = flags
    let namesInSizes = flags.filter { $0 == .clip.size }.placeholders
    if let size {
      flags.replace(.clip.size, with: [Setting(Template.escaping(size.text), at: size.place)])
    }
    let choice = try SceneChoice(flags: flags, row: row, presets: presets, findings: findings)
    scene = choice.scene
    usage = choice.usage
    // `size` comes filled.
    for name in namesInSizes + scene.clip.filter({ $0 == .clip.size }).placeholders {
      usage.noteUse(ofVariable: name)
    }
    channel = choice.channel
    variables = Self.variables(for: choice)
    problemOfSamples = choice.problemOfSamples
    for file in scene.namedFiles + flags.namedFiles { file.protect(with: variables) }

    let locale = clip(under: flags).filter { $0 == .clip.numberLocale }
    numberLocale = try fill(locale).value(of: Option.clip.numberLocale)
    isLocaleOfTable = locale.placeholders.isEmpty
    variables?.numberLocale = numberLocale
    try applyRules(flags: flags)
    scene = try LayerFiller.filledLayers(
      of: self, flags: flags, encoding: presets.encoding, findings: findings)
    scene.clip = try fill(clip(under: flags))
    let runFlags = flags.filter { !$0.isForLayer && !$0.isForClip }
    run = try fill(runFlags.without(.run.set, .run.map, .run.scene))
  }

  private static func variables(for choice: SceneChoice) -> Variables? {
    var variables = choice.variables
    if variables.isEmpty { variables.given = choice.scene.samples }
    variables.defaults = choice.scene.vars
    return variables.isEmpty && choice.name == nil ? nil : variables
  }

  /// A video to draw over decides the size, the rate, the length and the background, whatever a
  /// scene says. Flags that disagree with it are refused later.
  private func clip(under flags: Settings) -> Settings {
    var own = channel?.applied(to: scene.clip) ?? scene.clip
    if flags.has(.clip.over) {
      own = own.without(.clip.size, .clip.fps, .clip.duration, .clip.background)
    }
    var clip = own.overridden(by: flags.filter(\.isForClip))
    if flags.has(.clip.allow) {
      clip.replace(.clip.allow, with: [own, flags].flatMap { $0.all(.clip.allow) })
    }
    return clip
  }

  private mutating func applyRules(flags: Settings) throws {
    guard let sceneRules = scene.rules, let given = variables else { return }
    let standard = scene.styles[WrittenScene.defaultStyle] ?? Settings()
    let facts = try ClipFacts(
      for: scene, clip: fill(clip(under: flags).filter { $0 == .clip.size || $0 == .clip.over }),
      flags: flags, numbers: numbers(for: standard.overridden(by: flags)), usage: usage)
    var rules = RuleApplier(sceneRules, facts: facts, variables: given, usage: usage)
    scene = try rules.apply(to: scene)
    variables = rules.variables
  }

  /// Covers every setting but the texts.
  package var digestOfLook: Digest {
    var digest = Digest()
    for settings in [scene.clip] + (scene.allLayers + scene.cards).map(\.settings) {
      for option in settings.options where !option.holdsText {
        digest.add(Digest(of: option.name))
        for setting in settings.all(option) { digest.add(Digest(of: setting.text)) }
      }
    }
    return digest
  }

  /// The scene with the variables that `layer` sees.
  func seen(from layer: WrittenLayer) -> FilledScene {
    guard let own = layer.variables else { return self }
    var scoped = self
    scoped.variables = own
    return scoped
  }

  /// Refuses the values that a layer's keys cannot do with: a counter's in another currency than it
  /// shows, and an empty one for a file that the scene needs.
  func checkValues(in written: Settings, filled: Settings, findings: Findings) throws {
    guard let variables else { return }
    func names(in options: Option...) -> [String] {
      options.compactMap { written[$0] }.flatMap { Template.names(in: $0.text) }
    }
    var problems = names(in: .layer.image, .layer.video, .layer.captions).compactMap { name in
      let value = scene.samples[name] == nil ? nil : variables.emptyValueWithoutDefault(of: name)
      return value.map { Problem.needed(name, butEmpty: $0) }
    }
    if case .currency(let currency) = try? filled.value(of: Option.layer.countFormat) {
      let numbers = try numbers(for: written)
      let values = names(in: .layer.count).compactMap { variables[$0] }
      problems += values.compactMap { numbers.mismatch(of: $0, with: currency) }
    }
    for problem in problems where !filled.allows(problem.code) { findings.add(problem) }
  }

  /// How the values in a layer's settings are read as numbers. A wrong language is reported later.
  func numbers(for settings: Settings) throws -> CellNumbers {
    func filled(_ option: Option) throws -> Setting? {
      guard let variables, let written = settings[option] else { return settings[option] }
      return try variables.fill(written, usage: usage)
    }
    let language = try filled(.layer.lang).flatMap(CellNumbers.language)
    var numbers = CellNumbers(locale: numberLocale, language: language)
    numbers.isLocaleOfTable = isLocaleOfTable
    let format = try filled(.layer.countFormat)
    numbers.showsPercent = (try? format?.read(.numberFormat)) == .percent
    return numbers
  }

  /// The settings with their placeholders filled, except in text, and their files found.
  func fill(_ settings: Settings) throws -> Settings {
    let numbers = try numbers(for: settings)
    return try settings.changed { setting, option in
      guard let variables, !option.holdsText else { return setting.findingFile(for: option) }
      if let object = setting.structure {
        let filler = ObjectFiller(variables: variables, numbers: numbers, usage: usage)
        return try setting.holding(filler.fill(object))
      }
      let filled = try variables.fill(setting, usage: usage, for: option, numbers: numbers)
      if let filled { return filled.findingFile(for: option) }
      // Without its picture, a layer is left out rather than taken for text.
      let isFile = [.layer.image, .layer.video, .layer.captions].contains(option)
      return isFile ? Setting("", at: setting.place) : nil
    }
  }

  /// A text of the layer that has the filled `settings`, with the values of its placeholders. Nil
  /// if `{{` means nothing in it.
  func template(of text: Setting, in settings: Settings) throws -> Template? {
    guard variables != nil || settings.has(.layer.count) else { return nil }
    let numbers = try numbers(for: settings)
    var shown = variables ?? Variables()
    shown.numberLocale = numberLocale ?? numbers.language
    let filler = PlaceholderFiller(forTextIn: settings, variables: shown, numbers: numbers)
    return try Template(text, filler: filler, usage: usage)
  }
}

extension Limits {
  /// Room for markup round every character of the longest text.
  static let textBytes = 40 * characters
}
