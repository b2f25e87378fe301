import Support
import Syntax
import Templates

extension Command {
  static let channels = Command(
    name: "channels",
    argument: "[NAME]",
    summary: "Lists the channels, or shows one with its rules.",
    options: [.run.source, .run.json],
    examples: ["textfx channels", "textfx channels tiktok"],
    run: listChannels)
}

private func listChannels(_ invocation: Invocation, findings: Findings) throws {
  let files = try invocation.presets(of: .channels)
  let channels = try files.map(Channel.init)
  try Console.report(findings, isStrict: false)
  if try invocation.printsSource(of: files) { return }

  if try invocation.isOn(\.json) {
    try Console.print(JSON.array(channels.map { try $0.listed }).written())
  } else if invocation.argument != nil {
    try Console.print(channels[0].page)
  } else {
    try Console.print(Console.table(channels.map { [$0.rules.name, $0.description.printable] }))
  }
}

extension Channel {
  /// Its file's keys, after its name.
  fileprivate var listed: JSON {
    get throws {
      .object([("name", .string(rules.name))] + (try json.members().map { ($0.key, $0.value) }))
    }
  }

  fileprivate var page: String {
    let keys = Channel.fields.map(\.name).filter { $0 != "description" && $0 != "sources" }
    let rows = keys.compactMap { key in json[key].map { [key, $0.inWords] } }
    var sections = ["\(rules.name): \(description.printable)"]
    if !rows.isEmpty { sections.append(Console.table(rows, indent: "  ")) }
    if let sources = try? json["sources"]?.elements() {
      sections.append("Sources:\n" + sources.map { "  \($0.inWords)" }.joined(separator: "\n"))
    }
    return sections.joined(separator: "\n\n")
  }
}

extension JSON {
  fileprivate var inWords: String {
    switch value {
    case .array(let elements): elements.map(\.inWords).joined(separator: ", ")
    case .object(let members):
      members.map { "\($0.key.printable): \($0.value.inWords)" }.joined(separator: ", ")
    default: (text ?? written()).printable
    }
  }
}
