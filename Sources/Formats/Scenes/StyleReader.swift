import Document
import Support

/// Reads the settings of one layer and of its spans, and keeps what is wrong with them until it is
/// known whether the layer is shown.
struct StyleReader {
  /// A value that its key refused.
  private struct Fault {
    let option: Option
    let setting: Setting
    let problem: Problem
  }

  private let presets: PresetStore
  private var faults: [Fault] = []
  private var mentioned: Set<Option> = []

  init(presets: PresetStore) { self.presets = presets }

  /// The style without its wrong values.
  mutating func style(_ settings: Settings) -> Style {
    var style = Style()
    for option in settings.options {
      mentioned.insert(option)
      let values = settings.all(option).map { $0.migrated(as: option) }
      do {
        try presets.requirePresets(namedBy: values, of: option)
        try style.read(objectsOrTexts: values, for: option)
      } catch {
        let problem = Problem(error)
        let culprit = values.last { $0.place == problem.place } ?? values[values.count - 1]
        faults.append(Fault(option: option, setting: culprit, problem: problem))
      }
    }
    return style
  }

  /// Throws the first fault that counts, and warns of those that version 1 lets pass.
  func reportFaults(of layer: Layer, isShown: Bool, to findings: Findings) throws {
    try faults.mapGatheringErrors { fault in
      let isRead = fault.option.isReadInVersion1(of: layer, isShown: isShown, mentioned: mentioned)
      // A row without a badge need not say what colour the badge has.
      if !isRead, !isShown, fault.setting.text.trimmed.isEmpty { return }
      guard !isRead, fault.setting.isLenient else { throw fault.problem }
      findings.add(fault.problem)
    }
  }
}
