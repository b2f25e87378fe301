import Document
import Support

/// The expression of a `when`.
enum Condition {
  static func holds(
    _ setting: Setting, variables: Variables, numbers: CellNumbers, usage: Usage
  ) throws -> Bool {
    let rule = try rule(in: setting)
    for name in rule.names { usage.noteUse(ofVariable: name) }
    usage.refuseFormulaErrors(in: rule.names.compactMap { variables.unobserved[$0] })
    let evaluator = RuleEvaluator(variables: variables, numbers: numbers) { offset in
      .source(setting.source, offset: offset)
    }
    return try locating(at: setting.place) { try evaluator.holds(rule.root) }
  }

  /// Throws if it is no expression, whatever the variables will be.
  static func check(_ setting: Setting) throws { _ = try rule(in: setting) }

  /// The variables that it may read. None if it is no expression.
  static func names(in text: String) -> [String] { (try? Rule.parse(text, at: nil))?.names ?? [] }

  private static func rule(in setting: Setting) throws -> Rule {
    try Rule.parse(setting.text, at: .source(setting.source, offset: 0))
  }
}
