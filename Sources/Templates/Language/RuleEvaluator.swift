import Motion
import Support
import Syntax
import Tables
import Values

/// What a part of a rule comes to.
enum RuleValue: Sendable {
  /// Of a variable without text, and of all arithmetic with one.
  case empty
  case truth(Bool)
  case number(Double)
  case text(String)
  /// What it is depends on what it is used for: `007` equals both `7` and `'007'`.
  indirect case variable(RowValue, Name)
}

/// Works out rules in one scope.
extension Scope {
  func holds(_ node: Rule.Node) throws -> Bool {
    switch try value(of: node) {
    case .empty: return false
    case .truth(let truth): return truth
    case .number(let number): return number != 0
    case .text(let text): return !text.isEmpty
    case .variable(let value, _):
      if let truth = value.truth { return truth }
      // A number with two readings is zero in neither.
      if let number = try? reader.number(in: value) { return number.value != 0 }
      return value.json?.isEmptyStructure != true
    }
  }

  func value(of node: Rule.Node) throws -> RuleValue {
    switch node {
    case .constant(let value): return value
    case .variable(let use):
      let value = try value(of: use)
      return value.isBlank ? .empty : .variable(value, use.name)
    case .count(let use):
      return .number(Double(try ItemList.elements(of: value(of: use), named: use.name.text).count))
    case .extreme(let function, let use):
      let whole = try value(of: use)
      let numbers = try ItemList.elements(of: whole, named: use.name.text).compactMap {
        try number(.variable(whole.part($0), use.name))
      }
      return (function == .min ? numbers.min() : numbers.max()).map(RuleValue.number) ?? .empty
    case .share(let use, let divisor):
      guard let points = try points(in: value(of: use)) else { return .empty }
      return .number(try Arithmetic.apply(.divide, to: [points, divisor]))
    case .seconds(let from, let to):
      guard let first = try requiredDate(value(of: from)),
        let last = try requiredDate(value(of: to))
      else { return .empty }
      return .number(first.seconds(until: last))
    case .within(let moment, let use):
      let period = try value(of: use)
      guard !period.isBlank, let date = try requiredDate(value(of: moment)) else { return .empty }
      return .truth(try isDate(date, within: period))
    case .not(let operand): return .truth(try !holds(operand))
    case .all(let operands): return .truth(try operands.allSatisfy(holds))
    case .any(let operands): return .truth(try operands.contains(where: holds))
    case .choice(let condition, let first, let second):
      return try value(of: holds(condition) ? first : second)
    case .comparison(let left, let step):
      return .truth(try compare(value(of: left), step.function, value(of: step.operand)))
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
    case .variable(let value, let name):
      if let truth = value.truth { return truth ? 1 : 0 }
      let number = try reader.requiredNumber(in: value)
      guard !number.isPercentage else { throw Self.problem(ofPercentage: number, in: value, name) }
      try locating(at: value.place) { try Arithmetic.checkSize(of: number.value) }
      return number.value
    }
  }

  private func value(of use: Rule.Use) throws -> RowValue {
    if let value = try self[use.name] { return value }
    var problem = problem(ofUnknown: use.name, isInRule: true)
    problem.place = use.place
    throw problem
  }

  // MARK: Arithmetic

  private func calculate(from first: Rule.Node, _ steps: [Rule.Step]) throws -> Double? {
    var result = try number(value(of: first))
    for step in steps {
      let operand = try value(of: step.operand)
      guard let right = try number(operand), let left = result else {
        result = nil
        continue
      }
      if step.function == .divide || step.function == .remainder, right == 0 {
        var problem = Problem(
          "the expression divides by zero",
          fix: #"Correct the value, or leave such a layer out with "when"."#)
        if case .variable(let value, _) = operand { problem.place = value.place }
        throw problem
      }
      result = try Arithmetic.apply(step.function, to: [left, right])
    }
    return result
  }

  /// Nil if the value is empty. Only a zero needs no sign to say what it is.
  private func points(in value: RowValue) throws -> Double? {
    guard !value.isBlank else { return nil }
    let number = try reader.requiredNumber(in: value)
    guard number.isPercentage || number.value == 0 else {
      throw Problem(
        "\(value.text.quoted) is not a percentage, so it may be points or a fraction",
        fix: "Write it like 15%, or format the cell as a percentage.", at: value.place)
    }
    return number.value
  }

  private static func problem(ofPercentage number: WrittenNumber, in value: RowValue, _ name: Name)
    -> Problem
  {
    let spelled = ExpressionTree.spelling(of: name.text).printable
    let fraction = (number.value / 100).text(places: 9)
    return Problem(
      "\(value.text.quoted) is a percentage, which may mean \(fraction) or \(number.plainText)",
      fix: "Write fraction(\(spelled)) or points(\(spelled)) in the expression.", at: value.place)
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
      return comparison.apply(to: [0, left.seconds(until: right)]) != 0
    }
    try requireOneCurrency(left, right)
    guard let left = try number(left), let right = try number(right) else { return false }
    return comparison.apply(to: [left, right]) != 0
  }

  private func requireOneCurrency(_ left: RuleValue, _ right: RuleValue) throws {
    guard case .variable(let one, _) = left, case .variable(let other, _) = right else { return }
    let amounts = try [one, other].compactMap(reader.number).filter { $0.currencySign != nil }
    guard amounts.count == 2, amounts[0].currencySign != amounts[1].currencySign,
      (try? NumberFormat.currency(nil).settled(for: amounts, in: nil)) == nil
    else { return }
    throw Problem(
      "\(one.text.quoted) and \(other.text.quoted) cannot be compared",
      fix: "Give both in one currency.", at: Place(blaming: [one, other]))
  }

  /// `period` is two dates with a slash, as in ISO 8601. An end without a time is the day's.
  private func isDate(_ date: WrittenDate, within period: RowValue) throws -> Bool {
    let ends = try period.text.split(separator: "/").map {
      try DateReader(writtenIn: nil).date(in: $0.trimmed)
    }
    guard ends.count == 2, let start = ends[0], let end = ends[1] else {
      throw Problem(
        "\(period.text.quoted) is not a period",
        fix: "Write it like 2027-01-05/2027-01-12, or with times.", at: period.place)
    }
    let secondsLeft = date.seconds(until: end)
    let hasEnded = end.hasTime ? secondsLeft < 0 : secondsLeft <= -86_400
    return start.seconds(until: date) >= 0 && !hasEnded
  }

  private func areEqual(_ left: RuleValue, _ right: RuleValue) throws -> Bool {
    switch (left, right) {
    case (.empty, .empty): return true
    case (.empty, .truth(let truth)), (.truth(let truth), .empty): return !truth
    case (.empty, .text(let text)), (.text(let text), .empty): return text.isEmpty
    case (.empty, _), (_, .empty): return false
    case (.text(let one), .text(let other)): return one == other
    case (.text(let text), .variable(let value, _)), (.variable(let value, _), .text(let text)):
      // Against text a value is never a number, so `1.299` needs no locale here.
      if value.text.trimmed == text { return true }
      guard let date = try date(.text(text)) else { return false }
      return try reader.date(in: value)?.seconds(until: date) == 0
    case (.variable(let one, _), .variable(let other, _)):
      if one.text.trimmed == other.text.trimmed { return true }
    default: break
    }
    if let left = try numberIfAny(left), let right = try numberIfAny(right) { return left == right }
    guard let first = try date(left) else { return false }
    return try date(right)?.seconds(until: first) == 0
  }

  /// Nil for text, and for a number so long that it is rather an id.
  private func numberIfAny(_ value: RuleValue) throws -> Double? {
    if case .text = value { return nil }
    if case .variable(let variable, _) = value, variable.truth == nil {
      guard let read = try reader.number(in: variable), read.value.magnitude < Arithmetic.tooLarge
      else { return nil }
    }
    return try number(value)
  }

  private func date(_ value: RuleValue) throws -> WrittenDate? {
    switch value {
    case .text(let text): try DateReader(writtenIn: nil).date(in: text)
    case .variable(let value, _): try reader.date(in: value)
    default: nil
    }
  }

  /// Nil if the value is empty.
  private func requiredDate(_ value: RuleValue) throws -> WrittenDate? {
    switch value {
    case .empty: nil
    case .variable(let value, _): try reader.requiredDate(in: value)
    case .text(let text): try ValueReader().requiredDate(in: RowValue(text, from: .program))
    case .truth, .number:
      throw Problem("seconds takes two dates", fix: "Write it like seconds(@now, '2026-12-24').")
    }
  }
}

extension RowValue {
  /// Nil unless it is a word for true or false.
  fileprivate var truth: Bool? {
    if case .typed = content { Bool(word: text) } else { nil }
  }
}

extension ValueReader {
  func requiredNumber(in value: RowValue) throws -> WrittenNumber {
    if let number = try number(in: value) { return number }
    let fix =
      value.isCell
      ? "Write it without words or units, or leave the cell empty."
      : "Write it like 1299.50, without words or units."
    var problem = Self.problem(of: value, notBeing: "a number", fix: fix)
    if !value.formatted.isEven { problem.cause += ", since some of it is a superscript or struck" }
    throw problem
  }

  func requiredDate(in value: RowValue) throws -> WrittenDate {
    if let date = try date(in: value) { return date }
    let other = locale.map { "or as \($0.tag.quoted) does" } ?? "or add --number-locale"
    throw Self.problem(of: value, notBeing: "a date", fix: "Write it like 2026-12-24, \(other).")
  }

  /// No waiver could make a number of a formula's error.
  private static func problem(of value: RowValue, notBeing what: String, fix: String) -> Problem {
    guard let error = CellDebris.formulaError(in: value.text, at: value.place) else {
      return Problem("\(value.text.quoted) is not \(what)", fix: fix, at: value.place)
    }
    return Problem(error.cause, fix: error.fix, at: error.place).coded(.cell)
  }
}
