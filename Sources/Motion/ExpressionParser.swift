import Support

extension Expression {
  /// Compiles `text`.
  ///
  /// `names` gives what each name stands for; `em` among them also gives that unit its size.
  package init(parsing text: String, names: [String: Expression], at place: Place?) throws {
    var parser = ExpressionParser(scanner: ExpressionScanner(text, at: place), names: names)
    try parser.parseAll()
    self.init(steps: parser.steps)
  }
}

/// Precedence climbing, with the operators of C and `^` for powers.
private struct ExpressionParser {
  typealias Function = Expression.Function

  /// From the loosest binding to the tightest. Longer spellings come first, so that `<=` is not
  /// read as `<`.
  static let operators: [[Function]] = [
    [.or],
    [.and],
    [.equal, .unequal],
    [.atMost, .atLeast, .less, .greater],
    [.add, .subtract],
    [.multiply, .divide, .remainder],
  ]
  static let constants: [String: Double] = ["pi": .pi, "tau": 2 * .pi, "true": 1, "false": 0]
  static let units: [String: Double] = ["": 1, "px": 1, "s": 1, "ms": 0.001, "deg": 1]

  var scanner: ExpressionScanner
  let names: [String: Expression]
  var steps: [Expression.Step] = []
  /// The whole expression is at depth 0.
  var depth = -1

  mutating func parseAll() throws {
    try parseConditional()
    guard scanner.peek() == nil else { throw scanner.unexpected("an operator") }
  }

  private mutating func descend() throws {
    depth += 1
    try Limits.checkNesting(depth, of: "the expression", at: scanner.place)
  }

  private mutating func parseConditional() throws {
    try descend()
    defer { depth -= 1 }
    try parseBinary(level: 0)
    guard scanner.take("?") else { return }
    try parseConditional()
    try scanner.expect(":")
    try parseConditional()
    steps.append(.call(.if, arguments: 3))
  }

  private mutating func parseBinary(level: Int) throws {
    guard level < Self.operators.count else {
      try parseUnary()
      return
    }
    try parseBinary(level: level + 1)
    while let function = Self.operators[level].first(where: { scanner.take($0.rawValue) }) {
      try parseBinary(level: level + 1)
      steps.append(.call(function, arguments: 2))
    }
  }

  private mutating func parseUnary() throws {
    if let function = takePrefixOperator() {
      steps.append(.constant(0))
      try parseRightSide(of: function)
    } else {
      try parseOperand()
      if scanner.take("^") { try parseRightSide(of: .pow) }
    }
  }

  /// The operator that does the same with 0 on its left: `-x` is `0 - x`, and `!x` is `0 == x`.
  private mutating func takePrefixOperator() -> Function? {
    if scanner.take("-") { return .subtract }
    if scanner.take("+") { return .add }
    if scanner.take("!") { return .equal }
    return nil
  }

  private mutating func parseRightSide(of function: Function) throws {
    try descend()
    defer { depth -= 1 }
    try parseUnary()
    steps.append(.call(function, arguments: 2))
  }

  private mutating func parseOperand() throws {
    if scanner.take("(") {
      try parseConditional()
      try scanner.expect(")")
    } else if scanner.isAt(\.isPartOfNumber) {
      try parseNumber()
    } else if scanner.isAt(\.isPartOfName) {
      try parseNameOrCall()
    } else {
      throw scanner.unexpected("a number, a name or '('")
    }
  }

  private mutating func parseNumber() throws {
    let start = scanner.place
    var digits = scanner.take(while: \.isPartOfNumber)
    var unit = scanner.take(while: \.isLetter)
    if unit.lowercased() == "e" {
      let sign = scanner.take { $0 == "-" || $0 == "+" }
      let exponent = scanner.take(while: \.isNumber)
      digits += "e" + sign + exponent
      unit = scanner.take(while: \.isLetter)
    }
    guard let value = Double(decimal: digits) else {
      throw Problem("\(digits.quoted) is not a number", at: start)
    }
    if unit == "em", let em = names["em"] {
      steps.append(.constant(value))
      steps += em.steps
      steps.append(.call(.multiply, arguments: 2))
    } else if let scale = Self.units[unit] {
      steps.append(.constant(value * scale))
    } else {
      let fix = "Use px, em, s, ms or deg, or * to multiply."
      throw Problem("unknown unit \(unit.quoted)", fix: fix, at: start)
    }
  }

  private mutating func parseNameOrCall() throws {
    let start = scanner.place
    let name = scanner.take(while: \.isPartOfName)
    if scanner.take("(") {
      let count = try parseArguments()
      steps.append(try locating(at: start) { try Self.call(of: name, arguments: count) })
    } else if let meaning = names[name] {
      steps += meaning.steps
    } else if let value = Self.constants[name] {
      steps.append(.constant(value))
    } else {
      let known = Array(names.keys) + Self.constants.keys
      throw Problem.unknown("name", name, among: known.sorted(), at: start)
    }
  }

  /// Reads past the closing bracket, and returns how many arguments there were.
  private mutating func parseArguments() throws -> Int {
    var count = 0
    while !scanner.take(")") {
      if count > 0, !scanner.take(",") { throw scanner.unexpected("',' or ')'") }
      try parseConditional()
      count += 1
    }
    return count
  }

  private static func call(of name: String, arguments count: Int) throws -> Expression.Step {
    if let function = Function(rawValue: name) {
      try Expression.check(count, isIn: function.argumentCounts, for: name)
      return .call(function, arguments: count)
    }
    if let easing = Easing(named: name) {
      try Expression.check(count, isIn: 1...1, for: name)
      return .ease(easing)
    }
    let functions = Function.names.filter { $0.first?.isLetter == true }
    throw Problem.unknown("function", name, among: functions + ["easeIn", "easeOut", "easeInOut"])
  }
}

extension Character {
  fileprivate var isPartOfNumber: Bool { isNumber || self == "." }
  fileprivate var isPartOfName: Bool { isLetter || isNumber || self == "_" }
}
