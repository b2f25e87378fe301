import Motion
import Support
import Values

/// What a part of a rule comes to.
enum RuleValue {
  /// Of a variable without text, and of all arithmetic with one.
  case empty
  case truth(Bool)
  case number(Double)
  case text(String)
  /// What it is depends on what it is used for: `007` equals both `7` and `'007'`.
  case variable(Setting)
}

/// Works out a rule for one set of variables.
struct RuleEvaluator {
  let variables: Variables
  let numbers: CellNumbers
  /// The place of a byte of the rule.
  let place: (_ offset: Int) -> Place?

  func holds(_ node: Rule.Node) throws -> Bool {
    switch try value(of: node) {
    case .empty: return false
    case .truth(let truth): return truth
    case .number(let number): return number != 0
    case .text(let text): return !text.isEmpty
    case .variable(let value):
      if let truth = value.truth { return truth }
      // A number with two readings is zero in neither.
      if let number = try? numbers.number(in: value) { return number.value != 0 }
      return value.json?.isEmptyStructure != true
    }
  }

  func value(of node: Rule.Node) throws -> RuleValue {
    switch node {
    case .number(let number): return .number(number)
    case .text(let text): return .text(text)
    case .truth(let truth): return .truth(truth)
    case .variable(let name):
      let value = try variable(name)
      return value.isBlank ? .empty : .variable(value)
    case .count(let name):
      return .number(Double(try ItemList.count(in: variable(name), named: name.text)))
    case .not(let operand): return .truth(try !holds(operand))
    case .all(let operands): return .truth(try operands.allSatisfy(holds))
    case .any(let operands): return .truth(try operands.contains(where: holds))
    case .comparison(let left, let comparison, let right):
      return .truth(try compare(value(of: left), comparison, value(of: right)))
    case .arithmetic(let first, let steps):
      return try calculate(from: first, steps).map(RuleValue.number) ?? .empty
    case .call(let function, let operands):
      let arguments = try operands.compactMap { try number(value(of: $0)) }
      guard arguments.count == operands.count else { return .empty }
      return .number(try Arithmetic.apply(function, to: arguments))
    }
  }

  /// Nil if the value is empty. True is 1.
  func number(_ value: RuleValue) throws -> Double? {
    switch value {
    case .empty: return nil
    case .truth(let truth): return truth ? 1 : 0
    case .number(let number): return number
    case .text(let text):
      throw Problem("\(text.quoted) is text, and a number is needed", fix: "Leave out the quotes.")
    case .variable(let value):
      if let truth = value.truth { return truth ? 1 : 0 }
      let number = try numbers.requiredNumber(in: value).value
      try locating(at: value.place) { try Arithmetic.checkSize(of: number) }
      return number
    }
  }

  private func variable(_ name: Rule.Name) throws -> Setting {
    guard let value = variables[name.text] else {
      var problem = variables.problem(ofUnknown: name.text, isInRule: true)
      problem.place = place(name.offset)
      throw problem
    }
    guard !value.isRunningCount else { throw Problem.runningCount(at: place(name.offset)) }
    return value
  }

  // MARK: Arithmetic

  private func calculate(from first: Rule.Node, _ steps: [Rule.Step]) throws -> Double? {
    var result = try number(value(of: first))
    for step in steps {
      guard let right = try number(value(of: step.operand)), let left = result else {
        result = nil
        continue
      }
      let divides = step.function == .divide || step.function == .remainder
      if divides, right == 0 { throw divisionByZero(step.operand) }
      result = try Arithmetic.apply(step.function, to: [left, right])
    }
    return result
  }

  private func divisionByZero(_ divisor: Rule.Node) -> Problem {
    Problem(
      "the expression divides by zero",
      fix: #"Correct the value, or leave such a layer out with "when"."#,
      at: Place(blaming: divisor.names.compactMap { variables[$0] }))
  }

  // MARK: Comparing

  private func compare(_ left: RuleValue, _ comparison: Expression.Function, _ right: RuleValue)
    throws -> Bool
  {
    if comparison == .equal { return try areEqual(left, right) }
    if comparison == .unequal { return try !areEqual(left, right) }
    if case .empty = left { return false }
    if case .empty = right { return false }
    if let left = try date(left), let right = try date(right) {
      return comparison.apply(to: [left.milliseconds, right.milliseconds]) != 0
    }
    guard let left = try number(left), let right = try number(right) else { return false }
    return comparison.apply(to: [left, right]) != 0
  }

  private func areEqual(_ left: RuleValue, _ right: RuleValue) throws -> Bool {
    switch (left, right) {
    case (.empty, .empty): return true
    case (.empty, .truth(let truth)), (.truth(let truth), .empty): return !truth
    case (.empty, .text(let text)), (.text(let text), .empty): return text.isEmpty
    case (.empty, _), (_, .empty): return false
    case (.text(let one), .text(let other)): return one == other
    case (.text(let text), .variable(let value)), (.variable(let value), .text(let text)):
      if value.text.trimmed == text { return true }
      // Against text a value is never a number, so `1.299` needs no locale here.
      return try isSameDate(.text(text), .variable(value))
    case (.variable(let one), .variable(let other)):
      if one.text.trimmed == other.text.trimmed { return true }
    default: break
    }
    if let left = try numberIfAny(left), let right = try numberIfAny(right) { return left == right }
    return try isSameDate(left, right)
  }

  private func isSameDate(_ left: RuleValue, _ right: RuleValue) throws -> Bool {
    guard let left = try date(left) else { return false }
    return try left.milliseconds == date(right)?.milliseconds
  }

  /// Nil for text, and for a number so long that it is rather an id.
  private func numberIfAny(_ value: RuleValue) throws -> Double? {
    if case .text = value { return nil }
    guard case .variable(let variable) = value, variable.truth == nil else {
      return try number(value)
    }
    guard let number = try numbers.number(in: variable)?.value else { return nil }
    return number.magnitude < Arithmetic.tooLarge ? number : nil
  }

  private func date(_ value: RuleValue) throws -> WrittenDate? {
    switch value {
    case .text(let text): try DateReader(writtenIn: nil).date(in: text)
    case .variable(let value): try numbers.date(in: value)
    default: nil
    }
  }
}

extension Setting {
  /// Nil unless it is true or false, in any letter case.
  fileprivate var truth: Bool? { text.utf8.count < 16 ? Bool(text.trimmed.lowercased()) : nil }
}
