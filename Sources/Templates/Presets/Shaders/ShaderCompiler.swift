import Motion
import Raster
import Support
import Syntax
import Values

/// Compiles a shader's formulas into one graph. They are those of effects, with colours besides
/// numbers.
struct ShaderCompiler {
  /// What a formula gives.
  enum Value {
    case number(ShaderTerm)
    case color(ShaderColor)
  }

  /// What the formulas are for.
  enum Subject {
    case paint, layer, particles
  }

  /// No parameter may have one of these names. One may hide `level`, which few shaders read.
  static let variableNames =
    ShaderGraph.Input.allCases.filter { $0 != .pixel && $0 != .level }.map(\.rawValue) + [
      "u", "v", "own",
    ]
    + channelNames
  static let channelNames = ["r", "g", "b", "a"]
  private static let mostNames = 256
  /// With those that nothing uses.
  private static let mostNodes = 20_000

  let graph = ShaderGraph()
  let subject: Subject
  /// Those that are named outright.
  private(set) var colors: [Color] = []
  private let formulas: FormulaReader
  private var names: [String: Value] = [:]

  /// `lets` is the object of named formulas, each of which may use those before it.
  init(for subject: Subject, formulas: FormulaReader, lets: JSON?) throws {
    self.subject = subject
    self.formulas = formulas
    addVariables()
    try addParameters()
    let members = try lets?.members() ?? []
    guard members.count <= Self.mostNames else {
      throw Limits.exceeded(
        "\"let\" has \(members.count.grouped) names", limit: "\(Self.mostNames)", at: lets?.place)
    }
    for member in members {
      let taken = names.keys.filter { $0 != ShaderGraph.Input.level.rawValue }
      try PresetParameter.check(name: member.key, at: member.place, besides: taken)
      define(member.key, as: try value(of: member.value))
    }
  }

  private mutating func addParameters() throws {
    // In one order, so that the graph is the same in every run.
    for (name, expression) in formulas.numberParameters.sorted(by: { $0.key < $1.key }) {
      names[name] = .number(term(of: expression))
    }
    for parameter in formulas.colorParameters {
      define(parameter.name, as: .color(try parameter.setting.use { try color(written: $0) }))
    }
  }

  private mutating func addVariables() {
    for input in ShaderGraph.Input.allCases where input != .pixel {
      if input != .index || subject == .particles {
        names[input.rawValue] = .number(graph.input(input))
      }
    }
    names["u"] = .number(graph.input(.x) / graph.input(.width))
    names["v"] = .number(graph.input(.y) / graph.input(.height))
    guard subject != .paint else { return }
    define("own", as: .color(graph.own))
    for channel in Self.channelNames { names[channel] = names["own.\(channel)"] }
  }

  private mutating func define(_ name: String, as value: Value) {
    names[name] = value
    guard case .color(let color) = value else { return }
    for (channel, term) in zip(Self.channelNames, color.straight + [color.alpha]) {
      names["\(name).\(channel)"] = .number(term)
    }
  }

  // MARK: Whole formulas

  mutating func number(_ json: JSON) throws -> ShaderTerm {
    try locating(at: json.place) { try value(of: json).number() }
  }

  mutating func color(_ json: JSON) throws -> ShaderColor { color(of: try value(of: json)) }

  private mutating func value(of json: JSON) throws -> Value {
    let text = try json.plainText().trimmed
    if text.hasPrefix("#") {
      return .color(try locating(at: json.place) { try color(written: text) })
    }
    if json.text == nil || Dimension(text)?.isRelative == true || text.hasSuffix("%") {
      let length = try formulas.formula(json, percentOf: formulas.canvas?.shorterSide)
      return .number(term(of: length.expression))
    }
    return try value(of: ExpressionTree(parsing: text, at: json.place?.advanced(by: 1)))
  }

  // MARK: Their parts

  private mutating func value(of tree: ExpressionTree) throws -> Value {
    guard graph.count <= Self.mostNodes else {
      throw Limits.exceeded(
        "the shader's formulas have too many parts", limit: Self.mostNodes.grouped, at: tree.place)
    }
    switch tree.kind {
    case .text(let text):
      return .color(try locating(at: tree.place) { try color(written: text) })
    case .word(let name) where names[name] != nil:
      return names[name] ?? .number(graph.constant(0))
    case .number, .word, .variable:
      // An unknown name is told by the compiler of effects, among the names that are known here.
      let em = Expression(steps: [.variable(0)])
      let isUnknown =
        if case .word(let name) = tree.kind { !Expression.isConstant(name) } else { false }
      let known = isUnknown ? names.mapValues { _ in em } : ["em": em]
      return .number(term(of: try Expression(tree, names: known)))
    case .call(let name, let arguments):
      let values = try arguments.map { try value(of: $0) }
      return try locating(at: tree.place) { try call(name, values) }
    case .not(let operand):
      let operand = try value(of: operand)
      return try locating(at: tree.place) {
        try apply(.equal, to: [operand, .number(graph.constant(0))])
      }
    case .run(let first, let links):
      return try links.reduce(value(of: first)) { left, link in
        let right = try value(of: link.operand)
        return try locating(at: link.place) { try apply(.init(link.sign), to: [left, right]) }
      }
    case .choice(let condition, let first, let second):
      let values = try [condition, first, second].map { try value(of: $0) }
      return try locating(at: tree.place) { try apply(.if, to: values) }
    }
  }

  /// A length or a constant, whose only variable is the em.
  private func term(of expression: Expression) -> ShaderTerm {
    var stack: [ShaderTerm] = []
    for step in expression.steps {
      switch step {
      case .constant(let value): stack.append(graph.constant(value))
      case .variable: stack.append(graph.input(.em))
      case .ease(let easing): stack.append(graph.ease(stack.removeLast(), by: easing))
      case .call(let function, let count):
        let result = graph.call(function, stack.suffix(count))
        stack.replaceSubrange((stack.count - count)..., with: [result])
      }
    }
    return stack[0]
  }

  private mutating func color(written text: String) throws -> ShaderColor {
    switch try Grammar.paintOrOwn.read(text) {
    case nil where subject != .paint:
      return graph.own
    case .color(let color):
      colors.append(color)
      return withinLayer(ShaderColor(color, in: graph))
    default:
      throw Problem.wrong(
        text, is: "one colour", fix: "A shader takes one such as gold or #FFD700.")
    }
  }

  /// A number stands for its grey.
  func color(of value: Value) -> ShaderColor {
    switch value {
    case .color(let color): color
    case .number(let grey): withinLayer(ShaderColor(rgb: [grey, grey, grey]))
    }
  }

  /// A colour that is named takes the layer's opacity, so that the layer keeps its shape.
  func withinLayer(_ color: ShaderColor) -> ShaderColor {
    guard subject == .layer else { return color }
    return ShaderColor(straight: color.straight, alpha: color.alpha * graph.own.alpha)
  }
}

extension ShaderCompiler.Value {
  func number() throws -> ShaderTerm {
    guard case .number(let term) = self else {
      throw Problem(
        "a number is needed here, and this is a colour",
        fix: #"Use luma(), or name the colour under "let" and read its NAME.r, .g, .b or .a."#)
    }
    return term
  }

  var color: ShaderColor? {
    if case .color(let color) = self { color } else { nil }
  }
}
