import Assets
import Document
import Support
import Syntax
import Templates

/// What the commands that list presets share.
extension Invocation {
  /// The preset that the argument names, or else all of the kind.
  func presets(of kind: PresetKind) throws -> [PresetLibrary.File] {
    let library = try PresetLibrary(kind)
    let names = argument.map { [$0] } ?? library.names
    return try names.map { try library.file($0) }
  }

  /// Answers a command that lists presets with parameters. `summary` also checks all of a file, which
  /// is what its author wants to know.
  func list(_ kind: PresetKind, summary: (PresetLibrary.File) throws -> PresetSummary) throws {
    let files = try presets(of: kind)
    if try printsSource(of: files) { return }
    let summaries = try files.map(summary)
    if try isOn(\.json) {
      try Console.print(JSON.array(summaries.map(\.json)).written())
    } else if let argument {
      try Console.print(summaries[0].page(calledBy: argument))
    } else {
      try Console.print(Console.table(summaries.sorted { $0.rank < $1.rank }.map(\.row)))
    }
  }

  /// Answers `--source`, if it is given.
  func printsSource(of files: [PresetLibrary.File]) throws -> Bool {
    guard try isOn(\.source) else { return false }
    guard argument != nil else {
      let fix = "Add one, such as \(files[0].name)."
      throw Problem("this needs a name", fix: fix, at: .named("--source"))
    }
    try Console.print(String(decoding: files[0].source.bytes, as: UTF8.self).trimmed)
    return true
  }
}

/// A preset as it is shown to someone who wants to use it.
struct PresetSummary {
  let name: String
  /// What stands beside the name: its kind, or its length.
  let sort: String
  let description: String
  let parameters: [ListedParameter]
  /// The same as `sort`, for programs.
  let facts: KeyValuePairs<String, JSON>
  /// A list is ordered by this, and then by name.
  var rank = 0
  /// The last section of its page, for the name or path that the user gave.
  let example: (String) -> String

  fileprivate var row: [String] { [name, sort, description.printable] }

  fileprivate var json: JSON {
    var members: [(String, JSON)] = [("name", .string(name))]
    members += facts.map { ($0.key, $0.value) }
    members.append(("description", .string(description)))
    members.append(("params", .object(parameters.map { ($0.name, $0.json) })))
    return .object(members)
  }

  fileprivate func page(calledBy argument: String) -> String {
    let sections = [
      "\(name) (\(sort)): \(description.printable)", parameters.table, example(argument),
    ]
    return sections.compactMap(\.self).joined(separator: "\n\n")
  }
}

/// A preset's parameter, or a component's variable.
struct ListedParameter {
  let name: String
  let type: String
  /// Nil if it must be given.
  let standard: JSON?
  let help: String

  var json: JSON { ["default": standard, "type": .string(type), "help": .string(help)] }

  fileprivate var defaultText: String {
    guard let standard else { return "(must be given)" }
    return standard == "" ? "(empty)" : (standard.text ?? standard.written()).printable
  }
}

extension [PresetParameter] {
  var listed: [ListedParameter] {
    map {
      ListedParameter(name: $0.name, type: $0.kind.rawValue, standard: $0.standard, help: $0.help)
    }
  }
}

extension [ListedParameter] {
  /// The section of a preset's page. Nil if there are none.
  var table: String? {
    let rows = map { [$0.name, $0.defaultText, $0.help.printable] }
    return isEmpty ? nil : "Parameters, with their defaults:\n" + Console.table(rows, indent: "  ")
  }
}
