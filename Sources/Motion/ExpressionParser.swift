import Support

extension Expression {
  /// Compiles `text`. `names` gives what each name stands for; `em` among them also gives that unit its size.
  package init(parsing text: String, names: [String: Expression], at place: Place?) throws {
    var parser = ExpressionParser(bytes: Array(text.utf8), names: names, place: place)
    try parser.parseConditional()
    guard parser.peek() == nil else { throw parser.unexpected("an operator") }
    self.init(steps: parser.steps)
  }
}

/// Precedence climbing, with the operators of C and `^` for powers.
private struct ExpressionParser {
  let bytes: [UInt8]
  let names: [String: Expression]
  let place: Place?
  var steps: [Expression.Step] = []
  var offset = 0
  var depth = -1

  /// From the loosest binding to the tightest. Longer spellings come first, so that `<=` is not read as `<`.
  static let operators: [[Expression.Function]] = [
    [.or], [.and], [.equal, .unequal], [.atMost, .atLeast, .less, .greater], [.add, .subtract],
    [.multiply, .divide, .remainder],
  ]
  static let constants: [String: Double] = ["pi": .pi, "tau": 2 * .pi, "true": 1, "false": 0]
  static let units: [String: Double] = ["": 1, "px": 1, "s": 1, "ms": 0.001, "deg": 1]

  mutating func peek() -> Character? {
    while offset < bytes.count, bytes[offset] <= 32 { offset += 1 }
    return offset < bytes.count ? Character(Unicode.Scalar(bytes[offset])) : nil
  }

  mutating func take(_ token: String) -> Bool {
    guard peek() != nil, bytes[offset...].starts(with: token.utf8) else { return false }
    offset += token.utf8.count
    return true
  }

  mutating func take(while belongs: (Character) -> Bool) -> String {
    let run = bytes[offset...].prefix { $0 < 128 && belongs(Character(Unicode.Scalar($0))) }
    offset += run.count
    return String(decoding: run, as: UTF8.self)
  }

  mutating func expect(_ token: String) throws {
    guard take(token) else { throw unexpected(token.quoted) }
  }

  func unexpected(_ wanted: String) -> Problem {
    let found =
      offset < bytes.count
      ? String(decoding: bytes[offset...], as: UTF8.self).prefix(12).quoted : "its end"
    return Problem("the expression needs \(wanted) at \(found)", at: place?.advanced(by: offset))
  }

  mutating func nested(_ parse: (inout Self) throws -> Void) throws {
    depth += 1
    try Limits.checkNesting(depth, of: "the expression", at: place?.advanced(by: offset))
    try parse(&self)
    depth -= 1
  }

  mutating func parseConditional() throws {
    try nested { parser in
      try parser.parseBinary(level: 0)
      guard parser.take("?") else { return }
      try parser.parseConditional()
      try parser.expect(":")
      try parser.parseConditional()
      parser.steps.append(.call(.if, arguments: 3))
    }
  }

  mutating func parseBinary(level: Int) throws {
    guard level < Self.operators.count else { return try parseUnary() }
    try parseBinary(level: level + 1)
    while let function = Self.operators[level].first(where: { take($0.rawValue) }) {
      try parseBinary(level: level + 1)
      steps.append(.call(function, arguments: 2))
    }
  }

  mutating func parseUnary() throws {
    for (sign, function) in [("-", Expression.Function.subtract), ("+", .add), ("!", .equal)]
    where take(sign) {
      steps.append(.constant(0))
      try nested { try $0.parseUnary() }
      return steps.append(.call(function, arguments: 2))
    }
    try parseOperand()
    guard take("^") else { return }
    try nested { try $0.parseUnary() }
    steps.append(.call(.pow, arguments: 2))
  }

  mutating func parseOperand() throws {
    if take("(") {
      try parseConditional()
      return try expect(")")
    }
    guard let first = peek(), first.isASCII,
      first.isLetter || first.isNumber || first == "." || first == "_"
    else {
      throw unexpected("a number, a name or '('")
    }
    let start = place?.advanced(by: offset)
    if first.isNumber || first == "." { return try parseNumber(at: start) }
    let name = take { $0.isLetter || $0.isNumber || $0 == "_" }
    if take("(") { return try parseCall(of: name, at: start) }
    guard let meaning = names[name] ?? Self.constants[name].map(Expression.init(constant:)) else {
      throw Problem.unknown(
        "name", name, among: (Array(names.keys) + Self.constants.keys).sorted(), at: start)
    }
    steps += meaning.steps
  }

  mutating func parseNumber(at start: Place?) throws {
    var digits = take { $0.isNumber || $0 == "." }
    var unit = take(while: \.isLetter)
    if unit.lowercased() == "e" {
      digits += "e" + take { $0 == "-" || $0 == "+" } + take(while: \.isNumber)
      unit = take(while: \.isLetter)
    }
    guard let value = Double(decimal: digits) else {
      throw Problem("\(digits.quoted) is not a number", at: start)
    }
    if unit == "em", let em = names["em"] {
      steps += [.constant(value)] + em.steps + [.call(.multiply, arguments: 2)]
    } else if let scale = Self.units[unit] {
      steps.append(.constant(value * scale))
    } else {
      throw Problem(
        "unknown unit \(unit.quoted)", fix: "Use px, em, s, ms or deg, or * to multiply.", at: start
      )
    }
  }

  mutating func parseCall(of name: String, at start: Place?) throws {
    var count = 0
    while !take(")") {
      if count > 0, !take(",") { throw unexpected("',' or ')'") }
      try parseConditional()
      count += 1
    }
    let function = Expression.Function(rawValue: name)
    let easing = Easing.named.first { $0.name.folded == name.folded }?.easing
    guard
      let step = function.map({ Expression.Step.call($0, arguments: count) })
        ?? easing.map({ .ease($0) })
    else {
      let known =
        Expression.Function.names.filter { $0.first?.isLetter == true } + [
          "easeIn", "easeOut", "easeInOut",
        ]
      throw Problem.unknown("function", name, among: known, at: start)
    }
    let counts = function?.argumentCounts ?? 1...1
    guard counts.contains(count) else {
      let range = counts.count == 1 ? "" : "\(counts.lowerBound) to "
      throw Problem(
        "\(name) takes \(range)\(counts.upperBound.counted("argument")), not \(count)", at: start)
    }
    steps.append(step)
  }
}
