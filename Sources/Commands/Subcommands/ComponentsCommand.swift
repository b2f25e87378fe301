import Assets
import Syntax
import Templates

extension Command {
  static let components = Command(
    name: "components",
    argument: "[NAME]",
    summary: "Lists the components of scenes, or shows one with its variables.",
    options: [.run.source, .run.json],
    examples: ["textfx components", "textfx components rating --source"],
    run: { invocation, _ in try invocation.list(.components, summary: summarize(component:)) })
}

private func summarize(component file: PresetLibrary.File) throws -> PresetSummary {
  let component = try PresetStore().component(in: file)
  let variables = component.variables.all
  let parameters = variables.map {
    ListedParameter(
      name: $0.name, type: $0.kind.rawValue, standard: $0.defaultText.map(JSON.string),
      help: $0.help)
  }
  return PresetSummary(
    name: file.name, sort: "component", description: component.description,
    parameters: parameters, facts: ["kind": "component"]
  ) { name in
    let needed = variables.filter { $0.defaultText == nil }.map(\.name)
    let given = JSON.object(needed.map { ($0, .string("{{\($0)}}")) })
    let layer: JSON = ["use": .string(name), "vars": given]
    return "Example, as a scene's layer:\n  \(layer.written(.oneLine))"
  }
}
