import Assets
import Composer
import Syntax
import Templates

extension Command {
  static let transitions = Command(
    name: "transitions",
    argument: "[NAME]",
    summary: "Lists the transitions between cards, or shows one.",
    options: [.run.source, .run.json],
    examples: ["textfx transitions", "textfx transitions wipe --source"],
    run: { invocation, _ in try invocation.list(.transitions, summary: summarize(transition:)) })
}

private func summarize(transition file: PresetLibrary.File) throws -> PresetSummary {
  let preset = try TransitionPreset(file)
  let duration = try preset.transition(canvas: Defaults.canvas).duration
  return PresetSummary(
    name: preset.name, sort: "\(duration.text()) s", description: preset.description,
    parameters: preset.parameters.listed, facts: ["duration": .number(duration)]
  ) { argument in
    let name = JSON.string(argument).written()
    let example = #""transition": {"name": \#(name), "duration": "\#(duration.text())s"}"#
    return "Example, on a card:\n  " + example
  }
}
