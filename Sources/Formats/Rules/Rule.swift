import Motion
import Support

/// An expression over variables, as `when` and `{{= ... }}` take it.
///
/// It shares its scanner and its functions with the expressions of effects. Those know only numbers
/// and run for each letter; this knows text and empty values too, and stops once it has its answer.
struct Rule: Sendable {
  /// An operator of arithmetic, with what stands on its right.
  struct Step: Sendable {
    let function: Expression.Function
    let operand: Node
  }

  /// A variable's name, and where it stands in the expression.
  struct Name: Sendable {
    let text: String
    let offset: Int
  }

  /// A part of the expression. Runs of one operator are lists, so only brackets add depth.
  indirect enum Node: Sendable {
    case number(Double)
    case text(String)
    case truth(Bool)
    case variable(Name)
    /// The number of a list's items.
    case count(Name)
    case not(Node)
    case all([Node])
    case any([Node])
    case comparison(Node, Expression.Function, Node)
    case arithmetic(Node, [Step])
    case call(Expression.Function, [Node])
  }

  static let mostBytes = 2000
  private static let parsed = Memo<String, Rule>(capacity: 4096)

  let root: Node
  /// The variables that it may read.
  let names: [String]

  /// `place` is that of the text's first byte.
  static func parse(_ text: String, at place: @autoclosure () -> Place?) throws -> Rule {
    guard text.utf8.count <= mostBytes else {
      throw Limits.exceeded(
        "the expression has \(text.utf8.count.grouped) bytes", limit: mostBytes.grouped, at: place()
      )
    }
    return try parsed.value(for: text) {
      var parser = RuleParser(text, at: place())
      let root = try parser.parseAll()
      return Rule(root: root, names: root.names.uniqued())
    }
  }
}

extension Rule.Node {
  var names: [String] {
    switch self {
    case .number, .text, .truth: []
    case .variable(let name), .count(let name): [name.text]
    case .not(let operand): operand.names
    case .all(let operands), .any(let operands), .call(_, let operands): operands.flatMap(\.names)
    case .comparison(let left, _, let right): left.names + right.names
    case .arithmetic(let first, let steps): first.names + steps.flatMap(\.operand.names)
    }
  }
}
