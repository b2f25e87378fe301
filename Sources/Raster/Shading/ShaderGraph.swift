import Motion

/// A shader's formulas while they are compiled. Equal parts become one node, and what is constant is
/// computed at once.
package final class ShaderGraph {
  /// What a formula can read.
  package enum Input: String, CaseIterable, Sendable {
    case width, height, em, time, frame, phase, progress, period, direction, leaving, level
    /// These differ from pixel to pixel, or from particle to particle.
    case x, y, index, pixel

    package var isOfFrame: Bool { ![.x, .y, .index, .pixel].contains(self) }
  }

  /// What is done to the operands.
  enum Operation: Hashable, Sendable {
    case function(Expression.Function)
    case fbm(octaves: Int)
    case ease(Easing)
    /// The layer's pixel at a point.
    case sample
    /// One of a pixel's four.
    case channel(Int)
    /// The operand, which may be computed on a coarse grid.
    case smooth
  }

  /// One value. Operands are the positions of earlier nodes.
  enum Node: Hashable, Sendable {
    case constant(Double)
    case input(Input)
    case operation(Operation, [Int])

    var operands: [Int] {
      if case .operation(_, let operands) = self { operands } else { [] }
    }
  }

  private(set) var nodes: [Node] = []
  /// For each node, all that it depends on.
  private(set) var inputs: [Set<Input>] = []
  private var positions: [Node: Int] = [:]

  package init() {}

  package var count: Int { nodes.count }

  package func constant(_ value: Double) -> ShaderTerm { term(.constant(value)) }

  package func input(_ input: Input) -> ShaderTerm { term(.input(input)) }

  /// The arguments are as many as the function takes.
  package func call(_ function: Expression.Function, _ arguments: [ShaderTerm]) -> ShaderTerm {
    let constants = arguments.compactMap(\.constant)
    if constants.count == arguments.count, !function.isSeeded {
      return constant(function.apply(to: constants))
    }
    return simplified(function, arguments) ?? apply(.function(function), to: arguments)
  }

  package func fbm(_ arguments: [ShaderTerm], octaves: Double) -> ShaderTerm {
    apply(.fbm(octaves: GroundNoise.octaveCount(octaves)), to: padded(arguments))
  }

  package func ease(_ progress: ShaderTerm, by easing: Easing) -> ShaderTerm {
    progress.constant.map { constant(easing.value(at: $0, window: 1)) }
      ?? apply(.ease(easing), to: [progress])
  }

  /// Only what varies with the position alone can be computed on a grid.
  package func smooth(_ value: ShaderTerm) -> ShaderTerm {
    let varying = value.inputs.filter { !$0.isOfFrame }
    return varying.isEmpty || !varying.isSubset(of: [.x, .y]) ? value : apply(.smooth, to: [value])
  }

  /// The layer's colour at a point.
  package func sample(x: ShaderTerm, y: ShaderTerm) -> ShaderColor {
    let isHere = x == input(.x) && y == input(.y)
    let pixel = isHere ? input(.pixel) : apply(.sample, to: [x, y])
    let channels = (0..<4).map { apply(.channel($0), to: [pixel]) }
    return ShaderColor(light: Array(channels.prefix(3)), alpha: channels[3])
  }

  /// The layer's colour at the pixel that is being computed.
  package var own: ShaderColor { sample(x: input(.x), y: input(.y)) }

  /// Nil if the call has no shorter form.
  private func simplified(_ function: Expression.Function, _ arguments: [ShaderTerm]) -> ShaderTerm?
  {
    let first = arguments[0]
    let second = arguments[min(1, arguments.count - 1)]
    let last = arguments[arguments.count - 1]
    switch function {
    case .add where first.constant == 0, .multiply where first.constant == 1:
      return second
    case .add where second.constant == 0, .subtract where second.constant == 0,
      .multiply where second.constant == 1, .divide where second.constant == 1:
      return first
    // So a speed of 0 makes a shader still.
    case .multiply where first.constant == 0 || second.constant == 0:
      return constant(0)
    case .pow where second.constant == 2:
      return first * first
    case .min where arguments.count > 2, .max where arguments.count > 2:
      return arguments.dropFirst().reduce(first) { call(function, [$0, $1]) }
    case .lerp:
      return call(.mix, arguments)
    case .mix where first == second || last.constant == 0:
      return first
    case .mix where last.constant == 1, .if where second == last:
      return second
    case .if:
      return first.constant.map { $0 != 0 ? second : last }
    case .noise where arguments.count < 3, .cells where arguments.count < 3:
      return call(function, padded(arguments))
    default:
      return nil
    }
  }

  private func padded(_ arguments: [ShaderTerm]) -> [ShaderTerm] {
    Array((arguments + [constant(0), constant(0)]).prefix(3))
  }

  private func apply(_ operation: Operation, to operands: [ShaderTerm]) -> ShaderTerm {
    term(.operation(operation, operands.map(\.position)))
  }

  private func term(_ node: Node) -> ShaderTerm {
    if let known = positions[node] { return ShaderTerm(graph: self, position: known) }
    var read = Set(node.operands.flatMap { inputs[$0] })
    if case .input(let input) = node { read.insert(input) }
    if case .operation(.sample, _) = node { read.insert(.pixel) }
    positions[node] = nodes.count
    nodes.append(node)
    inputs.append(read)
    return ShaderTerm(graph: self, position: nodes.count - 1)
  }
}

/// A number in a graph.
package struct ShaderTerm: Equatable {
  package let graph: ShaderGraph
  let position: Int

  package var constant: Double? {
    if case .constant(let value) = graph.nodes[position] { value } else { nil }
  }

  package var inputs: Set<ShaderGraph.Input> { graph.inputs[position] }

  package static func == (left: Self, right: Self) -> Bool { left.position == right.position }

  /// The function of this term and the others.
  package func applying(_ function: Expression.Function, _ others: ShaderTerm...) -> ShaderTerm {
    graph.call(function, [self] + others)
  }

  package func applying(_ function: Expression.Function, to number: Double, _ more: Double...)
    -> ShaderTerm
  {
    graph.call(function, [self] + ([number] + more).map(graph.constant))
  }

  package static func + (left: Self, right: Self) -> Self { left.applying(.add, right) }
  package static func - (left: Self, right: Self) -> Self { left.applying(.subtract, right) }
  package static func * (left: Self, right: Self) -> Self { left.applying(.multiply, right) }
  package static func / (left: Self, right: Self) -> Self { left.applying(.divide, right) }
  package static func + (left: Self, right: Double) -> Self { left.applying(.add, to: right) }
  package static func * (left: Self, right: Double) -> Self { left.applying(.multiply, to: right) }
}
