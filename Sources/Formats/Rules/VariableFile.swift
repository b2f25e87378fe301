import Platform
import Support

/// A JSON file of one object, whose members are variables.
struct VariableFile: Sendable {
  let values: [String: Setting]

  init(path: String, encoding: TextEncoding?) throws {
    let name = TextFile.name(ofPath: path)
    let json = try JSON(parsing: TextFile.source(Files.read(path), name: name, encoding: encoding))
    guard case .object(let members) = json.value else {
      throw Problem(
        "the variables are not one object",
        fix: #"Write {"name": "Ada"}. For a clip of each row in a list, use batch."#, at: json.place
      )
    }
    // As in a table, a path is looked for in the working folder, and then beside the file.
    let folders = [".", name.folder].uniqued()
    var values: [String: Setting] = [:]
    for member in members {
      var value = Setting(variable: member.value)
      value.folders = folders
      values[member.key] = value
    }
    self.values = values
  }

  /// One file may serve many scenes, so only a near miss of a `wanted` name is reported.
  func warnOfNearMisses(to wanted: [String], findings: Findings) {
    let used = Set(wanted + wanted.flatMap(\.splitsAtDots).map(\.head))
    let lacking = wanted.filter { values[$0] == nil && Variables.mayBeMisspelt($0) }
    guard !lacking.isEmpty else { return }
    for name in values.keys.sorted() where !used.contains(name) {
      guard let meant = name.nearest(among: lacking) else { continue }
      findings.warn(
        "nothing has a {{\(name.printable)}}", fix: "Did you mean \(meant.quoted)?",
        at: values[name]?.place)
    }
  }
}
