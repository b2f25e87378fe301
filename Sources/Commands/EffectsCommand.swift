import Authoring
import Rendering
import Support

extension Command {
  static let effects = Command(
    name: "effects", argument: "[NAME]", summary: "Lists the effects, or shows one with its parameters.",
    options: [.source, .json],
    examples: ["textfx effects", "textfx effects wave --source"], run: runEffects)

  static let schema = Command(
    name: "schema", argument: "effect", summary: "Prints the JSON Schema of effect presets.", options: [],
    examples: ["textfx schema effect"]
  ) { invocation, _ in
    guard let name = invocation.argument else { throw Problem("which schema?", fix: "Write 'textfx schema effect'.") }
    guard name == "effect" else { throw Problem.unknown("schema", name, among: ["effect"]) }
    try Console.print(EffectSchema.json.written())
  }
}

private func runEffects(_ invocation: Invocation, warnings: Warnings) throws {
  let library = try PresetLibrary(searchPath: Machine.variable("TEXTFX_PRESETS"), warnings: warnings)
  let presets = try (invocation.argument.map { [$0] } ?? library.names).map(library.preset)
  try Console.report(warnings, isStrict: false)
  if try invocation.settings.isOn(.source) {
    guard invocation.argument != nil else {
      throw Problem("this needs an effect's name", fix: "Write 'textfx effects wave --source'.", at: .named("--source"))
    }
    return try Console.print(String(decoding: presets[0].source.bytes, as: UTF8.self).trimmed)
  }
  // Showing one effect also checks all of it, which is what its author wants to know.
  if invocation.argument != nil { _ = try presets[0].effect(canvas: Defaults.canvas) }
  if try invocation.settings.isOn(.json) { return try Console.print(JSON.array(presets.map(json)).written()) }
  if let name = invocation.argument { return try Console.print(page(of: presets[0], named: name)) }
  let rows = Effect.Kind.allCases.flatMap { kind in presets.filter { $0.kind == kind } }.map {
    [$0.name, $0.kind.rawValue, $0.description.printable]
  }
  try Console.print(Console.table(rows))
}

private func json(of preset: Preset) -> JSON {
  let parameters: [(String, JSON)] = preset.parameters.map {
    ($0.name, ["default": $0.standard, "type": .string($0.kind.rawValue), "help": .string($0.help)])
  }
  return [
    "name": .string(preset.name), "kind": .string(preset.kind.rawValue), "description": .string(preset.description),
    "params": .object(parameters),
  ]
}

private func page(of preset: Preset, named name: String) -> String {
  func shellWord(_ text: String) -> String {
    text.allSatisfy { $0.isLetter || $0.isNumber || "=./-_".contains($0) }
      ? text : "'\(text.replacing("'", with: #"'\''"#))'"
  }
  let rows = preset.parameters.map { [$0.name, $0.standard.text ?? $0.standard.written(), $0.help.printable] }
  let example =
    ["textfx render", preset.needsCount ? "--count 0..25" : "'Your text here'", "--effect", shellWord(name)]
    + rows.prefix(1).flatMap { ["--param", shellWord("\($0[0])=\($0[1])")] } + ["-o", shellWord("\(preset.name).gif")]
  let parameters = rows.isEmpty ? [] : ["Parameters, with their defaults:\n" + Console.table(rows, indent: "  ")]
  return
    (["\(preset.name) (\(preset.kind.rawValue)): \(preset.description.printable)"] + parameters + [
      "Example:\n  " + example.joined(separator: " ")
    ])
    .joined(separator: "\n\n")
}
