import Motion
import Support

/// A recursive descent through a rule, from the loosest binding to the tightest.
struct RuleParser {
  private typealias Function = Expression.Function

  /// Longer spellings come first, so that `<=` is not read as `<`.
  private static let comparisons: [Function] = [
    .equal, .unequal, .atMost, .atLeast, .less, .greater,
  ]
  private static let functions: [Function] = [.min, .max, .abs, .round, .floor, .ceil, .clamp]
  private static let operatorWords = ["and", "or", "not"]

  private var scanner: ExpressionScanner
  /// The whole expression is at depth 0.
  private var depth = 0

  init(_ text: String, at place: Place?) { scanner = ExpressionScanner(text, at: place) }

  /// A variable's name as a rule must spell it.
  static func spelling(of name: String) -> String {
    name.unicodeScalars.allSatisfy(\.continuesName) ? name : "{{\(name)}}"
  }

  mutating func parseAll() throws -> Rule.Node {
    let root = try parseAny()
    guard scanner.peek() != nil else { return root }
    var problem = scanner.unexpected("an operator")
    if scanner.isAt({ $0 == "=" }) { problem.fix = "Write == to compare." }
    if scanner.isAt(\.isLetter) { problem.fix = "Put text in 'quotes', and a {{long name}} so." }
    throw problem
  }

  private mutating func parseAny() throws -> Rule.Node {
    var operands = [try parseEach()]
    while scanner.take("||") || take(word: "or") { operands.append(try parseEach()) }
    return operands.count == 1 ? operands[0] : .any(operands)
  }

  private mutating func parseEach() throws -> Rule.Node {
    var operands = [try parseNegation()]
    while scanner.take("&&") || take(word: "and") { operands.append(try parseNegation()) }
    return operands.count == 1 ? operands[0] : .all(operands)
  }

  /// `not` takes in a comparison, as in SQL and Python; `!` only an operand, as in C.
  private mutating func parseNegation() throws -> Rule.Node {
    guard take(word: "not") else { return try parseComparison() }
    return .not(try nested { try $0.parseNegation() })
  }

  private mutating func parseComparison() throws -> Rule.Node {
    let left = try parseSum()
    guard let comparison = take(oneOf: Self.comparisons) else { return left }
    let right = try parseSum()
    let place = scanner.place
    guard take(oneOf: Self.comparisons) == nil else {
      throw Problem("comparisons cannot be chained", fix: "Write a < b and b < c.", at: place)
    }
    return .comparison(left, comparison, right)
  }

  private mutating func parseSum() throws -> Rule.Node {
    try parseRun(of: [.add, .subtract]) { try $0.parseProduct() }
  }

  private mutating func parseProduct() throws -> Rule.Node {
    try parseRun(of: [.multiply, .divide, .remainder]) { try $0.parseUnary() }
  }

  private mutating func parseRun(
    of operators: [Function], parseOperand: (inout RuleParser) throws -> Rule.Node
  ) throws -> Rule.Node {
    let first = try parseOperand(&self)
    var steps: [Rule.Step] = []
    while let function = take(oneOf: operators) {
      steps.append(Rule.Step(function: function, operand: try parseOperand(&self)))
    }
    return steps.isEmpty ? first : .arithmetic(first, steps)
  }

  private mutating func parseUnary() throws -> Rule.Node {
    if scanner.take("!") { return .not(try nested { try $0.parseUnary() }) }
    guard let sign = take(oneOf: [.add, .subtract]) else { return try parseOperand() }
    let operand = try nested { try $0.parseUnary() }
    return .arithmetic(.number(0), [Rule.Step(function: sign, operand: operand)])
  }

  // MARK: Operands

  private mutating func parseOperand() throws -> Rule.Node {
    if scanner.take("(") {
      let inside = try nested { try $0.parseAny() }
      try scanner.expect(")")
      return inside
    }
    if let text = try takeEnclosed(by: "'", "'") ?? takeEnclosed(by: "\"", "\"") {
      return .text(text)
    }
    if scanner.isAt({ $0.isNumber || $0 == "." }) { return try parseNumber() }
    return try parseBracedName() ?? parseWord()
  }

  private mutating func parseNumber() throws -> Rule.Node {
    let place = scanner.place
    let digits = scanner.takeScalars(while: \.continuesName)
    guard let number = Double(decimal: digits) else {
      let fix = "Write digits and a point. A name that starts with a digit goes in {{ }}."
      throw Problem("\(digits.quoted) is not a number", fix: fix, at: place)
    }
    try locating(at: place) { try Arithmetic.checkSize(of: number) }
    return .number(number)
  }

  private mutating func parseBracedName() throws -> Rule.Node? {
    let offset = scanner.offset
    let place = scanner.place
    guard let name = try takeEnclosed(by: "{{", "}}")?.trimmed else { return nil }
    guard !name.hasPrefix("="), !name.contains("|") else {
      throw Problem(
        "in an expression, {{ }} holds only a name", fix: "Leave out the filter or the =.",
        at: place)
    }
    return .variable(Rule.Name(text: name, offset: offset))
  }

  private mutating func parseWord() throws -> Rule.Node {
    let start = scanner
    let word = scanner.takeScalars(while: \.continuesName)
    let lowercased = word.lowercased()
    guard !word.isEmpty, !Self.operatorWords.contains(lowercased) else {
      throw start.unexpected("a number, a name, 'text' or '('")
    }
    if let truth = Bool(lowercased) { return .truth(truth) }
    guard scanner.take("(") else { return .variable(Rule.Name(text: word, offset: start.offset)) }
    let arguments = try nested { try $0.parseArguments() }
    return try locating(at: start.place) { try Self.call(of: lowercased, with: arguments) }
  }

  /// Reads past the closing bracket.
  private mutating func parseArguments() throws -> [Rule.Node] {
    var arguments: [Rule.Node] = []
    while !scanner.take(")") {
      if !arguments.isEmpty, !scanner.take(",") { throw scanner.unexpected("',' or ')'") }
      arguments.append(try parseAny())
    }
    return arguments
  }

  private static func call(of name: String, with arguments: [Rule.Node]) throws -> Rule.Node {
    if name == "count" {
      guard arguments.count == 1, case .variable(let list) = arguments[0] else {
        throw Problem("count takes the name of one list", fix: "Write it like count(items).")
      }
      return .count(list)
    }
    guard let function = functions.first(where: { $0.rawValue == name }) else {
      throw Problem.unknown("function", name, among: functions.map(\.rawValue) + ["count"])
    }
    // Here round may be told its decimals.
    let allowed = function == .round ? 1...2 : function.argumentCounts
    try Expression.check(arguments.count, isIn: allowed, for: name)
    return .call(function, arguments)
  }

  // MARK: Tokens

  private mutating func nested<Result>(_ parse: (inout RuleParser) throws -> Result) throws
    -> Result
  {
    depth += 1
    defer { depth -= 1 }
    try Limits.checkNesting(depth, of: "the expression", at: scanner.place)
    return try parse(&self)
  }

  private mutating func take(oneOf operators: [Function]) -> Function? {
    operators.first { scanner.take($0.rawValue) }
  }

  /// Moves past a whole word in any letter case, if it comes next.
  private mutating func take(word: String) -> Bool {
    guard scanner.isAt(\.isLetter) else { return false }
    var ahead = scanner
    guard ahead.takeScalars(while: \.continuesName).lowercased() == word else { return false }
    scanner = ahead
    return true
  }

  /// Nil unless `opening` comes next.
  private mutating func takeEnclosed(by opening: String, _ closing: String) throws -> String? {
    let start = scanner
    guard scanner.take(opening) else { return nil }
    guard let inside = scanner.take(through: closing) else {
      throw Problem("this \(opening) is never closed", fix: "Add \(closing).", at: start.place)
    }
    return inside
  }
}

extension Unicode.Scalar {
  /// Letters of any script with their marks, digits, `_`, and the signs in `@width` and `item.id`.
  fileprivate var continuesName: Bool { properties.isXIDContinue || self == "." || self == "@" }
}
