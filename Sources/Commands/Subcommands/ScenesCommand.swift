import Authoring
import Support

extension Command {
  static let scenes = Command(
    name: "scenes", argument: "[NAME]",
    summary: "Lists the scenes, or shows one with its variables.",
    options: [.source, .json],
    examples: ["textfx scenes", "textfx scenes lower-third --source"]
  ) { invocation, warnings in
    let files = try invocation.presets(of: .scenes, warnings: warnings)
    var reader = SceneReader(library: try PresetLibrary(.scenes), warnings: warnings)
    let scenes = try files.map { SceneSummary(name: $0.name, scene: try reader.scene(in: $0)) }
    try Console.report(warnings, isStrict: false)
    if try invocation.printsSource(of: files) { return }
    if try invocation.settings.isOn(.json) {
      return try Console.print(JSON.array(scenes.map(\.json)).written())
    }
    if let name = invocation.argument { return try Console.print(scenes[0].page(named: name)) }
    try Console.print(Console.table(scenes.map { [$0.name, $0.scene.description.printable] }))
  }
}

private struct SceneSummary {
  let name: String
  let scene: SceneDocument

  /// Those that must be given come first.
  private var variables: [String] {
    Set(scene.samples.keys).union(scene.vars.keys).sorted {
      (scene.vars[$0] == nil ? 0 : 1, $0) < (scene.vars[$1] == nil ? 0 : 1, $1)
    }
  }

  var json: JSON {
    let parameters = variables.map { name in
      let values = [("default", scene.vars[name]), ("sample", scene.samples[name])].compactMap {
        key, value in
        value.map { (key, JSON.string($0.text)) }
      }
      return (name, JSON.object(values))
    }
    return [
      "name": .string(name), "kind": "scene", "description": .string(scene.description),
      "params": .object(parameters),
    ]
  }

  func page(named argument: String) -> String {
    let rows = variables.map {
      [
        $0.printable,
        scene.vars[$0].map { $0.text.isEmpty ? "(empty)" : $0.text.printable } ?? "(must be given)",
      ]
    }
    let values = variables.compactMap { name in
      scene.samples[name].map { "--set " + shellWord("\(name)=\($0.text)") }
    }
    let example =
      ["textfx render --scene", shellWord(argument)] + values + ["-o", shellWord("\(name).webm")]
    let table =
      rows.isEmpty ? [] : ["Variables, with their defaults:\n" + Console.table(rows, indent: "  ")]
    return
      (["\(name): \(scene.description.printable)"] + table + [
        "Example:\n  " + example.joined(separator: " ")
      ])
      .joined(separator: "\n\n")
  }
}
