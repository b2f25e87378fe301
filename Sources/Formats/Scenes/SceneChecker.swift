import Document
import Support

/// Finds what is wrong in a scene's file whatever its variables will be, also where no clip would
/// ever read it: in a style that nothing uses, or under a value that overrides it.
struct SceneChecker {
  let presets: PresetStore
  let findings: Findings

  /// Values with placeholders are checked when they are filled.
  func checkValues(in allSettings: [Settings]) throws {
    try allSettings.mapGatheringErrors { settings in
      if let rule = settings[.layer.when] { try Condition.check(rule) }
      try settings.options.mapGatheringErrors { option in
        let values = Self.fixedValues(of: option, in: settings)
        guard let first = values.first else { return }
        do {
          try check(values, of: option)
        } catch let problem as Problem {
          try report(problem, about: first)
        }
      }
    }
  }

  /// A key that comes from a style is not the layer's fault, since one style may serve all sorts.
  func checkKeysApply(in scene: WrittenScene) throws {
    try checkKeysApply(to: scene.layers + scene.cards.flatMap { $0.children ?? [] })
    for one in scene.cards.flatMap(\.cases) { try checkKeysApply(to: one.children ?? []) }
    var plain = scene
    plain.cases = []
    for one in scene.cases { try checkKeysApply(in: one.scene.extending(plain)) }
  }

  private func checkKeysApply(to layers: [WrittenLayer]) throws {
    try layers.mapGatheringErrors { layer in
      let variants = [layer] + layer.cases.map(layer.applying)
      // Where a case changes what the layer is, a key need only suit one of its forms.
      let forms = variants.filter(\.hasContent)
      for (variant, own) in zip(variants, [layer] + layer.cases) {
        if variant.hasContent { try checkKeys(of: own.settings, suit: [variant] + forms) }
        try checkKeysApply(to: own.children ?? [])
      }
    }
  }

  private func checkKeys(of settings: Settings, suit forms: [WrittenLayer]) throws {
    // What else a layer says of its content is refused with a better message.
    guard forms[0].isText || !forms[0].settings.hasText else { return }
    for option in settings.options where !forms.contains(where: { $0.takes(option) }) {
      guard let setting = settings[option] else { continue }
      let kinds = forms[0].possibleKinds
      let ownKind = kinds.count == 1 ? kinds[0].rawValue : "shape"
      let cause = "\(option.name.quoted) does not apply to this \(ownKind) layer"
      guard option.layerKinds != [.group] else {
        throw Problem(cause, fix: Self.advice(forGroupKey: option), at: setting.place)
      }
      let rightKinds = option.layerKinds.map(\.rawValue).listed(with: "and")
      let problem = Problem(
        cause, fix: "Remove it; it is for \(rightKinds) layers.", at: setting.place)
      try report(problem, about: setting)
    }
  }

  private static func advice(forGroupKey option: Option) -> String {
    let onGroup = #"on a group, which has "layers"."#
    let isAlsoForClip = ClipKeys.options.contains { $0.name == option.name }
    return isAlsoForClip ? "Put it at the top of the scene, or \(onGroup)" : "Put it \(onGroup)"
  }

  /// A brand file may hold variables that a scene has no use for, so only a near miss is reported.
  func warnOfMisspeltVariables(in own: WrittenScene, extending base: WrittenScene) {
    let used = base.placeholders + own.placeholders
    let lacking = used.filter { own.vars[$0] == nil && Variables.mayBeMisspelt($0) }
    for (name, value) in own.vars.sorted(by: { $0.key < $1.key }) where !used.contains(name) {
      guard let meant = name.nearest(among: lacking) else { continue }
      findings.warn(
        "nothing has a {{\(name.printable)}}", fix: "Did you mean \(meant.quoted)?", at: value.place
      )
    }
  }

  private func report(_ problem: Problem, about setting: Setting) throws {
    if setting.isLenient { return findings.add(problem) }
    guard presets.defersWrongValues else { throw problem }
    findings.add(problem.asError)
  }

  private static func fixedValues(of option: Option, in settings: Settings) -> [Setting] {
    let fixed = settings.all(option).filter { $0.text.firstRange(of: "{{") == nil }
    return fixed.map { $0.findingFile(for: option) }
  }

  private func check(_ values: [Setting], of option: Option) throws {
    guard option == .clip.size else { return try presets.check(values, of: option) }
    for size in values.flatMap(\.listedSizes) { try option.check([size.located]) }
  }
}

extension Setting {
  /// The sizes of a list with commas, as a batch takes it.
  var listedSizes: [Setting] {
    let sizes = text.split(separator: ",", omittingEmptySubsequences: false).map(\.trimmed)
    return sizes.uniqued().map { Setting($0, at: place) }
  }
}
