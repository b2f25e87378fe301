import Motion
import Support
import Syntax

/// An expression over variables, as `when` and `{{= ... }}` take it.
///
/// Those of effects know only numbers, and run for each letter. This knows text, dates and empty
/// values too, and stops once it has its answer.
struct Rule: Sendable {
  /// An operator, with what stands on its right.
  struct Step: Sendable {
    let function: Expression.Function
    let operand: Node
  }

  /// A variable, and where it stands.
  struct Use: Sendable {
    let name: Name
    let place: Place?
  }

  /// A part of the expression. Runs of one operator are lists, so only brackets add depth.
  indirect enum Node: Sendable {
    case constant(RuleValue)
    case variable(Use)
    /// The number of a list's items.
    case count(Use)
    /// The least or the greatest of a list's numbers.
    case extreme(Expression.Function, Use)
    /// A percentage's points, over the divisor.
    case share(Use, divisor: Double)
    case seconds(from: Node, to: Node)
    /// Whether a date lies in a period.
    case within(Node, Use)
    case not(Node)
    case all([Node])
    case any([Node])
    case choice(Node, then: Node, otherwise: Node)
    case comparison(Node, Step)
    case arithmetic(Node, [Step])
    case call(Expression.Function, [Node])
  }

  static let mostBytes = 2000
  private static let functions: [Expression.Function] = [
    .min, .max, .abs, .round, .floor, .ceil, .clamp,
  ]
  private static let orderings: [ExpressionTree.Operator] = [
    .equal, .unequal, .atMost, .atLeast, .less, .greater,
  ]

  private(set) var root = Node.constant(.empty)
  /// In the order of the text.
  private(set) var uses: [Use] = []
  /// The variables whose items it counts.
  private(set) var lists: [Name] = []
  private let text: String
  private let place: Place

  /// `place` is that of the text's first byte.
  init(_ text: String, at place: Place) throws {
    self.text = text
    self.place = place
    guard text.utf8.count <= Self.mostBytes else {
      throw Limits.exceeded(
        "the expression has \(text.utf8.count.grouped) bytes", limit: Self.mostBytes.grouped,
        at: place)
    }
    root = try node(of: ExpressionTree(parsing: text, at: place))
  }

  var names: [Name] { uses.map(\.name) }

  /// The expression with other names for those variables that `rename` gives one.
  func text(renaming rename: (Name) -> String?) -> String {
    var bytes = Array(text.utf8)
    for use in uses.reversed() {
      guard let new = rename(use.name), case .source(_, let base) = place,
        case .source(_, let offset) = use.place
      else { continue }
      let rest = bytes[(offset - base)...]
      let closing = rest.starts(with: "{{".utf8) ? rest.firstRange(of: "}}".utf8) : nil
      let end = closing?.upperBound ?? rest.startIndex + use.name.text.utf8.count
      bytes.replaceSubrange(rest.startIndex..<end, with: "{{\(new)}}".utf8)
    }
    return String(decoding: bytes, as: UTF8.self)
  }

  private mutating func node(of tree: ExpressionTree) throws -> Node {
    try locating(at: tree.place) {
      switch tree.kind {
      case .number(let number, let unit):
        guard unit.isEmpty else {
          let fix = "Write digits and a point. A name that starts with a digit goes in {{ }}."
          throw Problem("\((number.text(places: 9) + unit).quoted) is not a number", fix: fix)
        }
        try Arithmetic.checkSize(of: number)
        return .constant(.number(number))
      case .text(let text): return .constant(.text(text))
      case .word(let word) where ["and", "or", "not"].contains(word.lowercased()):
        throw Problem("the expression needs a number, a name, 'text' or '(' at \(word.quoted)")
      case .word(let word) where Bool(word.lowercased()) != nil:
        return .constant(.truth(word.lowercased() == "true"))
      case .word(let name), .variable(let name):
        let use = Use(name: Name(name), place: tree.place)
        uses.append(use)
        return .variable(use)
      case .not(let operand): return .not(try node(of: operand))
      case .choice(let condition, let first, let second):
        return try .choice(node(of: condition), then: node(of: first), otherwise: node(of: second))
      case .run(let first, let links): return try run(from: node(of: first), links)
      case .call(let name, let arguments):
        let call = try Self.call(name.lowercased(), with: arguments.map { try node(of: $0) })
        switch call {
        case .count(let use), .extreme(_, let use): lists.append(use.name)
        default: break
        }
        return call
      }
    }
  }

  private mutating func run(from first: Node, _ links: [ExpressionTree.Link]) throws -> Node {
    let steps = try links.map { Step(function: .init($0.sign), operand: try node(of: $0.operand)) }
    if links[0].sign == .and { return .all([first] + steps.map(\.operand)) }
    if links[0].sign == .or { return .any([first] + steps.map(\.operand)) }
    guard Self.orderings.contains(links[0].sign) else { return .arithmetic(first, steps) }
    guard links.count == 1 else {
      throw Problem(
        "comparisons cannot be chained", fix: "Write a < b and b < c.", at: links[1].place)
    }
    return .comparison(first, steps[0])
  }

  private static func onlyVariable(
    in arguments: [Node], of function: String, naming kind: String, like example: String
  ) throws -> Use {
    guard arguments.count == 1, case .variable(let use) = arguments[0] else {
      throw Problem(
        "\(function) takes the name of one \(kind)", fix: "Write it like \(function)(\(example)).")
    }
    return use
  }

  private static func call(_ name: String, with arguments: [Node]) throws -> Node {
    switch name {
    case "count":
      return .count(try onlyVariable(in: arguments, of: name, naming: "list", like: "items"))
    case "min" where arguments.count == 1, "max" where arguments.count == 1:
      let list = try onlyVariable(in: arguments, of: name, naming: "list", like: "values")
      return .extreme(name == "min" ? .min : .max, list)
    case "fraction", "points":
      let use = try onlyVariable(in: arguments, of: name, naming: "percentage", like: "discount")
      return .share(use, divisor: name == "points" ? 1 : 100)
    case "seconds":
      try Expression.check(arguments.count, isIn: 2...2, for: name)
      return .seconds(from: arguments[0], to: arguments[1])
    case "within":
      try Expression.check(arguments.count, isIn: 2...2, for: name)
      let period = try onlyVariable(
        in: [arguments[1]], of: name, naming: "period", like: "@now, sale")
      return .within(arguments[0], period)
    default:
      guard let function = functions.first(where: { $0.rawValue == name }) else {
        let known =
          functions.map(\.rawValue) + ["count", "fraction", "points", "seconds", "within"]
        throw Problem.unknown("function", name, among: known)
      }
      // Here round may be told its decimals.
      let allowed = function == .round ? 1...2 : function.argumentCounts
      try Expression.check(arguments.count, isIn: allowed, for: name)
      return .call(function, arguments)
    }
  }
}

extension Rule.Node {
  /// The variables of which it takes more than whether they are true, if it is itself asked only
  /// that.
  var namesReadForValues: [Name] {
    switch self {
    case .variable: []
    case .not(let operand): operand.namesReadForValues
    case .all(let operands), .any(let operands): operands.flatMap(\.namesReadForValues)
    default: names
    }
  }

  private var names: [Name] {
    switch self {
    case .constant: []
    case .variable(let use), .count(let use), .extreme(_, let use), .share(let use, _): [use.name]
    case .seconds(let from, let to): from.names + to.names
    case .within(let date, let period): date.names + [period.name]
    case .not(let operand): operand.names
    case .all(let operands), .any(let operands), .call(_, let operands): operands.flatMap(\.names)
    case .choice(let condition, let first, let second): condition.names + first.names + second.names
    case .comparison(let first, let step): first.names + step.operand.names
    case .arithmetic(let first, let steps): first.names + steps.flatMap(\.operand.names)
    }
  }
}
