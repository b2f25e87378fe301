import Document
import Support

/// Finds what is wrong in a scene's file whatever its variables will be, also where no clip would
/// ever read it: in a style that nothing uses, or under a value that overrides it.
struct SceneChecker {
  let presets: PresetStore
  let warnings: Warnings

  /// Values with placeholders are checked when they are filled.
  func checkValues(in allSettings: [Settings]) throws {
    for settings in allSettings {
      for option in settings.options {
        let values = Self.fixedValues(of: option, in: settings)
        guard let first = values.first else { continue }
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
    for layer in scene.allLayers {
      let kinds = layer.possibleKinds
      // What else a layer says of its content is refused with a better message.
      guard layer.isText || !layer.settings.hasText else { continue }
      for option in layer.settings.options where !layer.takes(option) {
        guard let setting = layer.settings[option] else { continue }
        let ownKind = kinds.count == 1 ? kinds[0].rawValue : "shape"
        let rightKinds = option.layerKinds.map(\.rawValue).listed(with: "and")
        let problem = Problem(
          "\(option.name.quoted) does not apply to this \(ownKind) layer",
          fix: "Remove it; it is for \(rightKinds) layers.", at: setting.place)
        try report(problem, about: setting)
      }
    }
  }

  /// A brand file may hold variables that a scene has no use for, so only a near miss is reported.
  func warnOfMisspeltVariables(in own: WrittenScene, extending base: WrittenScene) {
    let used = base.placeholders + own.placeholders
    let lacking = used.filter { own.vars[$0] == nil && Variables.mayBeMisspelt($0) }
    for (name, value) in own.vars.sorted(by: { $0.key < $1.key }) where !used.contains(name) {
      guard let meant = name.nearest(among: lacking) else { continue }
      warnings.add(
        "nothing has a {{\(name.printable)}}", fix: "Did you mean \(meant.quoted)?", at: value.place
      )
    }
  }

  private func report(_ problem: Problem, about setting: Setting) throws {
    guard setting.isLenient else { throw problem }
    warnings.add(problem)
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
