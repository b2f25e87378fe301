import Document
import Support

/// Finds values that would be drawn without fault, and not as they were meant.
struct ValueChecks {
  let filled: FilledScene
  /// Those of the text's layer, filled.
  let settings: Settings

  /// Errors that the layer does not waive.
  func problems(in template: Template) throws -> [Problem] {
    let found = try template.insertions.flatMap { insertion in
      try problems(ofCellsIn: insertion) + problems(ofEmptyValuesIn: insertion, of: template)
    }
    return found.filter { !settings.allows($0.code) }
  }

  private func problems(ofCellsIn insertion: Insertion) throws -> [Problem] {
    let filters = insertion.placeholder.filters
    var problems: [Problem] = []
    if let currency = filters.number?.currency {
      let numbers = try filled.numbers(for: settings)
      problems += insertion.sources.compactMap { numbers.mismatch(of: $0, with: currency) }
    }
    guard case .variable = insertion.placeholder.subject, !filters.wantsNumber,
      let value = insertion.sources.first, let cell = value.cell
    else { return problems }
    // A workbook shows a number as its author has chosen.
    guard cell.storedNumber == nil else { return problems }
    return problems
      + CellDebris.problems(in: insertion.text, at: value.place, isFromHTML: filters.dropsHTML)
  }

  private func problems(ofEmptyValuesIn insertion: Insertion, of template: Template) -> [Problem] {
    guard let variables = filled.variables, insertion.text.isBlank else {
      return []
    }
    return insertion.placeholder.names.compactMap { name in
      guard let value = variables.emptyValueWithoutDefault(of: name) else { return nil }
      if filled.scene.samples[name] != nil { return .needed(name, butEmpty: value) }
      guard !template.filled.isBlank else { return nil }
      return Problem(
        "\(name.quoted) is empty, so the text would read \(template.filled.text.quoted(limit: 40))",
        fix: #"Fill it, give it a default in "vars", or leave the layer out with "when"."#,
        at: value.place
      ).asError(.emptyValue)
    }
  }
}

extension Problem {
  /// Of a variable that has a sample and no default.
  static func needed(_ name: String, butEmpty value: Setting) -> Problem {
    Problem(
      "\(name.quoted) is empty, and the scene needs it", fix: "Fill it.", at: value.place
    ).asError(.emptyValue)
  }
}

extension Settings {
  /// Whether a layer's `allow` waives a finding.
  func allows(_ code: FindingCode?) -> Bool {
    guard let code, has(.layer.allow) else { return false }
    let codes = try? Option.layer.allow.values(of: all(.layer.allow).map(\.located))
    return codes?.contains { $0.value == code } == true
  }
}
