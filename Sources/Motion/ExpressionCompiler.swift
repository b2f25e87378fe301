import Support
import Syntax

extension Expression {
  /// Compiles `text`.
  ///
  /// `names` gives what each name stands for; `em` among them also gives that unit its size.
  package init(parsing text: String, names: [String: Expression], at place: Place?) throws {
    try self.init(ExpressionTree(parsing: text, at: place), names: names)
  }

  package init(_ tree: ExpressionTree, names: [String: Expression]) throws {
    var compiler = ExpressionCompiler(names: names)
    try compiler.add(tree)
    self.init(steps: compiler.steps)
  }
}

extension Expression {
  /// Whether the name is one such as `pi`.
  package static func isConstant(_ name: String) -> Bool {
    ExpressionCompiler.constants[name] != nil
  }
}

extension Expression.Function {
  package init(_ sign: ExpressionTree.Operator) { self = Self(rawValue: sign.rawValue) ?? .pow }
}

extension Expression.Step {
  /// A message about an unknown function offers `others` too.
  package static func calling(_ name: String, arguments count: Int, besides others: [String] = [])
    throws -> Self
  {
    if let function = Expression.Function(rawValue: name) {
      try Expression.check(count, isIn: function.argumentCounts, for: name)
      return .call(function, arguments: count)
    }
    if let easing = Easing(named: name) {
      try Expression.check(count, isIn: 1...1, for: name)
      return .ease(easing)
    }
    let functions = Expression.Function.names.filter { $0.first?.isLetter == true }
    let easings = ["easeIn", "easeOut", "easeInOut"]
    throw Problem.unknown("function", name, among: functions + easings + others)
  }
}

/// Turns a tree of numbers into steps.
private struct ExpressionCompiler {
  static let constants: [String: Double] = ["pi": .pi, "tau": 2 * .pi, "true": 1, "false": 0]
  static let units: [String: Double] = ["": 1, "px": 1, "s": 1, "ms": 0.001, "deg": 1]

  let names: [String: Expression]
  var steps: [Expression.Step] = []

  mutating func add(_ tree: ExpressionTree) throws {
    switch tree.kind {
    case .number(let value, let unit):
      try locating(at: tree.place) { try add(value, unit: unit) }
    case .text, .variable:
      throw Problem("the expression needs a number, a name or '(' here", at: tree.place)
    case .word(let name):
      guard let meaning = names[name]?.steps ?? Self.constants[name].map({ [.constant($0)] }) else {
        let known = Array(names.keys) + Self.constants.keys
        throw Problem.unknown("name", name, among: known.sorted(), at: tree.place)
      }
      steps += meaning
    case .call(let name, let arguments):
      for argument in arguments { try add(argument) }
      steps.append(try locating(at: tree.place) { try .calling(name, arguments: arguments.count) })
    case .not(let operand):
      steps.append(.constant(0))
      try add(operand)
      steps.append(.call(.equal, arguments: 2))
    case .run(let first, let links):
      try add(first)
      for link in links {
        try add(link.operand)
        steps.append(.call(Expression.Function(link.sign), arguments: 2))
      }
    case .choice(let condition, let first, let second):
      for part in [condition, first, second] { try add(part) }
      steps.append(.call(.if, arguments: 3))
    }
  }

  private mutating func add(_ value: Double, unit: String) throws {
    if unit == "em", let em = names["em"] {
      steps += [.constant(value)] + em.steps + [.call(.multiply, arguments: 2)]
    } else if let scale = Self.units[unit] {
      steps.append(.constant(value * scale))
    } else {
      let fix = "Use px, em, s, ms or deg, or * to multiply."
      throw Problem("unknown unit \(unit.quoted)", fix: fix)
    }
  }

}
