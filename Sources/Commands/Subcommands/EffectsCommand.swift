import Composer
import Document
import Templates

extension Command {
  static let effects = Command(
    name: "effects",
    argument: "[NAME]",
    summary: "Lists the effects, or shows one with its parameters.",
    options: [.run.source, .run.json],
    examples: ["textfx effects", "textfx effects wave --source"],
    run: { invocation, _ in try invocation.list(.effects) { try summarize(effect: Preset($0)) } })

  static let styles = Command(
    name: "styles",
    argument: "[NAME]",
    summary: "Lists the caption styles, or shows one.",
    options: [.run.source, .run.json],
    examples: ["textfx styles karaoke --source"],
    run: { invocation, _ in
      try invocation.list(.captions) { try summarize(effect: Preset($0, followsSpeech: true)) }
    })
}

private func summarize(effect preset: Preset) throws -> PresetSummary {
  _ = try preset.effect(canvas: Defaults.canvas)
  let kind = preset.followsSpeech ? "captions" : preset.kind.rawValue
  return PresetSummary(
    name: preset.name, sort: kind, description: preset.description,
    parameters: preset.parameters.listed,
    facts: ["kind": .string(kind)], rank: Effect.Kind.allCases.firstIndex(of: preset.kind) ?? 0
  ) { argument in
    var words = [preset.startOfExample, argument.shellWord]
    if let parameter = preset.parameters.first {
      words += ["--param", "\(parameter.name)=\(parameter.defaultText)".shellWord]
    }
    words += ["-o", "\(preset.name).gif".shellWord]
    return "Example:\n  " + words.joined(separator: " ")
  }
}

extension Preset {
  /// Up to the preset's name.
  fileprivate var startOfExample: String {
    if followsSpeech { return "textfx captions talk.srt --style" }
    let subject = needsCount ? "--count 0..25" : "'Your text here'"
    return "textfx render \(subject) --effect"
  }
}
