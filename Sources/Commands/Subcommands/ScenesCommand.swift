import Support
import Syntax
import Templates

extension Command {
  static let scenes = Command(
    name: "scenes",
    argument: "[NAME]",
    summary: "Lists the scenes, or shows one with its variables.",
    options: [.run.source, .run.json],
    examples: ["textfx scenes", "textfx scenes lower-third --source"],
    run: listScenes)
}

private func listScenes(_ invocation: Invocation, findings: Findings) throws {
  let files = try invocation.presets(of: .scenes)
  let presets = PresetStore()
  let scenes = try files.map { file in
    SceneSummary(name: file.name, scene: try presets.scene(in: file, findings: findings))
  }
  try Console.report(findings, isStrict: false)
  if try invocation.printsSource(of: files) { return }

  if try invocation.isOn(\.json) {
    try Console.print(JSON.array(scenes.map(\.json)).written())
  } else if let argument = invocation.argument {
    try Console.print(scenes[0].page(calledBy: argument))
  } else {
    try Console.print(Console.table(scenes.map(\.row)))
  }
}

/// A scene as it is shown to someone who wants to use it.
private struct SceneSummary {
  let name: String
  let scene: WrittenScene

  /// Its line in the list.
  var row: [String] { [name, scene.description.printable] }

  var json: JSON {
    [
      "name": .string(name),
      "kind": "scene",
      "description": .string(scene.description),
      "params": .object(variables.map { variable in (variable, json(ofVariable: variable)) }),
    ]
  }

  /// `argument` is the name or path that the user gave, which the example repeats.
  func page(calledBy argument: String) -> String {
    var sections = ["\(name): \(scene.description.printable)"]
    let rows = variables.map { [$0.printable, defaultText(of: $0)] }
    if !rows.isEmpty {
      sections.append("Variables, with their defaults:\n" + Console.table(rows, indent: "  "))
    }
    sections.append("Example:\n  " + example(calledBy: argument))
    return sections.joined(separator: "\n\n")
  }

  /// Those that must be given come first.
  private var variables: [String] {
    let required = scene.samples.keys.filter { scene.vars[$0] == nil }
    return required.sorted() + scene.vars.keys.sorted()
  }

  private func json(ofVariable variable: String) -> JSON {
    var members: [(String, JSON)] = []
    if let standard = scene.vars[variable] { members.append(("default", .string(standard.text))) }
    if let sample = scene.samples[variable] { members.append(("sample", .string(sample.text))) }
    return .object(members)
  }

  private func defaultText(of variable: String) -> String {
    guard let text = scene.vars[variable]?.text else { return "(must be given)" }
    return text.isEmpty ? "(empty)" : text.printable
  }

  private func example(calledBy argument: String) -> String {
    var words = ["textfx render --scene", argument.shellWord]
    for variable in variables {
      guard let sample = scene.samples[variable] else { continue }
      words += ["--set", "\(variable)=\(sample.text)".shellWord]
    }
    words += ["-o", "\(name).webm".shellWord]
    return words.joined(separator: " ")
  }
}
