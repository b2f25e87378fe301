import Assets
import Composer
import Document
import Templates

extension Command {
  static let shaders = Command(
    name: "shaders",
    argument: "[NAME]",
    summary: "Lists the shaders, or shows one with its parameters.",
    options: [.run.source, .run.json],
    examples: ["textfx shaders", "textfx shaders aurora --source"],
    run: { invocation, _ in try invocation.list(.shaders, summary: summarize(shader:)) })
}

private func summarize(shader file: PresetLibrary.File) throws -> PresetSummary {
  let preset = try ShaderPreset(file)
  _ = try preset.shader(canvas: Defaults.canvas)
  return PresetSummary(
    name: preset.name, sort: preset.kind.rawValue, description: preset.description,
    parameters: preset.parameters.listed, facts: ["kind": .string(preset.kind.rawValue)],
    rank: ShaderKind.allCases.firstIndex(of: preset.kind) ?? 0
  ) { name in
    let use =
      preset.kind == .paint
      ? "--background \("shader(\(name))".shellWord)" : "--shader \(name.shellWord)"
    return "Example:\n  textfx render 'Your text here' \(use) -o \("\(preset.name).mp4".shellWord)"
  }
}
