import Jobs
import Support
import Templates

/// Findings as lines of text. One that many rows or sizes have word for word is said once.
struct FindingMessages {
  /// What findings share if they are said once.
  private struct Wording: Hashable {
    let summary: String
    let severity: Grade
    let trial: StressTrial?
  }

  private let groups: [[Finding]]
  private let rowCount: Int

  init(_ findings: [Finding], rowCount: Int) {
    let wordings = findings.map {
      Wording(summary: $0.problem.summary, severity: $0.severity, trial: $0.trial)
    }
    let indices = Dictionary(grouping: findings.indices) { wordings[$0] }
    groups = wordings.uniqued().map { wording in (indices[wording] ?? []).map { findings[$0] } }
    self.rowCount = rowCount
  }

  var forPeople: [String] {
    groups.map { group in
      let first = group[0]
      return "\(first.severity)[\(first.code.rawValue)]: \(Self.scope(of: group))\(first.problem)"
    }
  }

  /// For what is no fault.
  func asNotes(in format: MessageFormat) -> [String] {
    groups.map { group in
      let text = Self.scope(of: group) + group[0].problem.summary
      return format == .human ? "note: \(text)" : "::notice title=textfx::\(Self.escaped(text))"
    }
  }

  /// Such as "rows 1-3, 320x50: ".
  private static func scope(of group: [Finding]) -> String {
    let rows = group.compactMap(\.row?.label).uniqued().sorted()
    var parts = rows.isEmpty ? [] : [rows.asRowNumbers]
    if let trial = group[0].trial { parts.append("trial \(trial.name.quoted)") }
    parts += group.compactMap(\.size?.printable).uniqued()
    return parts.isEmpty ? "" : parts.joined(separator: ", ") + ": "
  }

  // MARK: GitHub Actions

  /// What most rows have is the scene's fault. Anything else is marked at its rows.
  var annotations: [String] {
    groups.flatMap { group -> [String] in
      let rows = group.compactMap(\.row).uniqued()
      // With one row, nothing tells whether its cell or the layer is to blame.
      let ownLine = group[0].problem.place?.line ?? (rows.count == 1 ? nil : group[0].lineOfLayer)
      let isCommon = rows.count * 2 > rowCount && ownLine != nil
      if rows.isEmpty || isCommon || (rows.count == rowCount && rowCount > 1) {
        return [Self.annotation(of: group, at: ownLine ?? rows.first?.line)]
      }
      let byRow = Dictionary(grouping: group, by: \.row)
      return rows.map { Self.annotation(of: byRow[$0] ?? group, at: $0.line) }
    }
  }

  private static func annotation(of group: [Finding], at line: Place.Line?) -> String {
    let first = group[0]
    var properties = ["title=textfx \(first.code.rawValue)"]
    if let line {
      let file = escaped(line.file, also: [":": "%3A", ",": "%2C"])
      properties = ["file=\(file)", "line=\(line.number)"] + properties
    }
    let message = escaped(scope(of: group) + first.problem.summary)
    return "::\(first.severity) \(properties.joined(separator: ","))::\(message)"
  }

  static func annotation(of changes: LikeChanges) -> String {
    let levels: [Happening.Gravity: String] = [
      .error: "error", .loss: "warning", .warning: "warning",
    ]
    return
      "::\(levels[changes.happening.gravity] ?? "notice") title=textfx diff::\(escaped(line(of: changes)))"
  }

  /// It opens with a number, so no user's text can make it a workflow command.
  static func line(of changes: LikeChanges) -> String {
    "\(changes.scope): \(changes.happening.words)".withoutSecrets.printable.replacing(
      "##[", with: "## [")
  }

  /// By scalars, since a combining mark would hide a sign from a search by characters.
  private static func escaped(_ text: String, also more: [Unicode.Scalar: String] = [:]) -> String {
    let codes: [Unicode.Scalar: String] = ["%": "%25", "\r": "%0D", "\n": "%0A"]
    return text.unicodeScalars.map { codes[$0] ?? more[$0] ?? String($0) }.joined()
  }

  /// A name that can open a line of output, and still not be read as a workflow command.
  static func disarmed(_ name: String) -> String {
    let isPlain = name.allSatisfy { $0.isLetter || $0.isNumber || " -_.".contains($0) }
    return isPlain ? name : name.replacing("##[", with: "## [").quoted
  }
}
