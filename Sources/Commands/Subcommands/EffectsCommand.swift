import Authoring
import Effects
import Rendering
import Support

extension Command {
  static let effects = Command(
    name: "effects", argument: "[NAME]",
    summary: "Lists the effects, or shows one with its parameters.",
    options: [.source, .json],
    examples: ["textfx effects", "textfx effects wave --source"],
    run: { try list(.effects, $0, warnings: $1) })

  static let styles = Command(
    name: "styles", argument: "[NAME]", summary: "Lists the caption styles, or shows one.",
    options: [.source, .json],
    examples: ["textfx styles karaoke --source"], run: { try list(.captions, $0, warnings: $1) })

}

private func list(_ kind: PresetLibrary.Kind, _ invocation: Invocation, warnings: Warnings) throws {
  let files = try invocation.presets(of: kind, warnings: warnings)
  let presets = try files.map { try Preset($0, followsSpeech: kind == .captions) }
  try Console.report(warnings, isStrict: false)
  if try invocation.printsSource(of: files) { return }
  // Showing one effect also checks all of it, which is what its author wants to know.
  if invocation.argument != nil { _ = try presets[0].effect(canvas: Defaults.canvas) }
  if try invocation.settings.isOn(.json) {
    return try Console.print(JSON.array(presets.map(json)).written())
  }
  if let name = invocation.argument { return try Console.print(page(of: presets[0], named: name)) }
  let rows = Effect.Kind.allCases.flatMap { kind in presets.filter { $0.kind == kind } }.map {
    [$0.name, $0.kindName, $0.description.printable]
  }
  try Console.print(Console.table(rows))
}

private func json(of preset: Preset) -> JSON {
  let parameters: [(String, JSON)] = preset.parameters.map {
    (
      $0.name,
      ["default": $0.standard, "type": .string($0.kind.rawValue), "help": .string($0.help)]
    )
  }
  return [
    "name": .string(preset.name), "kind": .string(preset.kindName),
    "description": .string(preset.description),
    "params": .object(parameters),
  ]
}

private func page(of preset: Preset, named name: String) -> String {
  let rows = preset.parameters.map {
    [$0.name, $0.standard.text ?? $0.standard.written(), $0.help.printable]
  }
  let command =
    preset.followsSpeech
    ? "textfx captions talk.srt --style"
    : "textfx render \(preset.needsCount ? "--count 0..25" : "'Your text here'") --effect"
  let example =
    [command, shellWord(name)]
    + rows.prefix(1).flatMap { ["--param", shellWord("\($0[0])=\($0[1])")] } + [
      "-o", shellWord("\(preset.name).gif"),
    ]
  let parameters =
    rows.isEmpty ? [] : ["Parameters, with their defaults:\n" + Console.table(rows, indent: "  ")]
  return
    (["\(preset.name) (\(preset.kindName)): \(preset.description.printable)"] + parameters + [
      "Example:\n  " + example.joined(separator: " ")
    ])
    .joined(separator: "\n\n")
}

extension Preset {
  fileprivate var kindName: String { followsSpeech ? "captions" : kind.rawValue }
}
