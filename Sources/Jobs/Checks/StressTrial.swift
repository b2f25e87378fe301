import Platform
import Templates
import Typesetting

/// Hard values for a template's texts, of kinds that real data will bring.
package enum StressTrial: Hashable, Sendable {
  /// German, at twice the length.
  case long
  /// Arabic.
  case rightToLeft
  /// Japanese, which needs about half as many characters.
  case cjk
  case empty(variable: String)

  package var name: String {
    switch self {
    case .long: "long"
    case .rightToLeft: "rtl"
    case .cjk: "cjk"
    case .empty(let variable): "empty \(variable)"
    }
  }

  private var language: String? {
    switch self {
    case .long: "de"
    case .rightToLeft: "ar"
    case .cjk: "ja"
    case .empty: nil
    }
  }

  private var growth: Double {
    switch self {
    case .long: 2
    case .cjk: 0.6
    case .rightToLeft, .empty: 1
    }
  }

  func inspect(
    _ maker: ClipMaker, values: Row, of variables: TemplateVariables, size: Setting?
  ) throws -> ClipInspection {
    var maker = maker
    var values = values
    if case .empty(let variable) = self { values.attempt("", for: variable) }
    if let language {
      var flags = maker.flags
      flags.replace(.layer.lang, with: [Setting(language, at: nil)])
      maker = ClipMaker(flags: flags, store: maker.store)
      let text = OrdinaryText(in: try Language(parsing: language))
      for (name, wording) in variables.wordings {
        values.attempt(value(insteadOf: wording, from: text), for: name)
      }
    }
    return try ClipInspection(maker, values: values, size: size)
  }

  private func value(insteadOf wording: String, from text: OrdinaryText) -> String {
    let isNumber = !wording.isEmpty && !wording.contains(where: \.isLetter)
    if isNumber { return self == .long ? wording + wording.filter(\.isNumber) : wording }
    let length = wording.isEmpty ? OrdinaryText.standInLength : wording.count
    return text.cut(to: min(Int((Double(length) * growth).rounded(.up)), CopyBudget.most))
  }
}

extension Inspector {
  /// What the trials find in the first row, and its own values do not.
  package func stress(besides known: [Finding]) throws -> [Finding] {
    guard let variables, let sizes = try? maker.sizes(for: values(ofRow: 0)) else { return [] }
    // To refuse an empty value that it needs is what a scene should do.
    let optional = variables.wordings.keys.filter { !variables.needed.contains($0) }
    let empties = optional.sorted().map(StressTrial.empty)
    let trials = variables.wordings.isEmpty ? [] : [.long, .rightToLeft, .cjk] + empties
    let found = try Crew.map(trials.count * sizes.count, size: jobs) { number in
      let trial = trials[number / sizes.count]
      let size = sizes[number % sizes.count]
      return Swift.Result {
        let inspection = try trial.inspect(
          maker, values: values(ofRow: 0), of: variables, size: size)
        return inspection.findings.map { $0.found(by: trial, at: maker.name(of: size)) }
      }
    }
    let old = known.filter { $0.row?.index ?? 0 == 0 }
    return try found.flatMap { try $0.get() }.filter { finding in
      !old.contains { finding.repeats($0) }
    }
  }
}

extension Finding {
  fileprivate func found(by trial: StressTrial, at size: String) -> Finding {
    var found = self
    found.trial = trial
    found.size = size
    // A template may well need a variable.
    if case .empty = trial { found.severity = .warning }
    return found
  }

  fileprivate func repeats(_ other: Finding) -> Bool {
    guard other.size == nil || other.size == size else { return false }
    guard let layer = problem.details.layer else { return problem.cause == other.problem.cause }
    return code == other.code && layer == other.problem.details.layer
  }
}
