extension Expression {
  /// A magnitude that the value never exceeds, given the same for each variable. Infinite if none
  /// is known.
  package func bound(variables: [Double]) -> Double {
    var stack: [Operand] = []
    for step in steps {
      switch step {
      case .constant(let value):
        stack.append(Operand(bound: abs(value), isConstant: true))
      case .variable(let slot):
        stack.append(Operand(bound: variables[slot]))
      case .ease(let easing):
        stack[stack.count - 1] = Operand(bound: easing.bound)
      case .call(let function, let count):
        let bound = function.bound(of: Array(stack.suffix(count)))
        stack.removeLast(count)
        stack.append(Operand(bound: bound.isNaN ? .infinity : bound))
      }
    }
    return stack[0].bound
  }
}

/// What is known of a value on the stack.
private struct Operand {
  let bound: Double
  /// Whether the magnitude is exactly the bound.
  var isConstant = false
}

extension Expression.Function {
  fileprivate func bound(of operands: [Operand]) -> Double {
    let bounds = operands.map(\.bound)
    return switch self {
    case .less, .atMost, .greater, .atLeast, .equal, .unequal, .and, .or: 1
    case .sin, .cos, .sign, .fract, .step, .smoothstep, .random, .fbm, .cells: 1
    case .asin, .acos, .atan, .atan2, .noise: .pi
    case .add, .subtract, .hypot: bounds[0] + bounds[1]
    case .multiply: bounds[0] * bounds[1]
    case .remainder, .mod: bounds[1]
    case .abs, .min, .max: bounds.reduce(0, Swift.max)
    case .floor, .ceil, .round, .sqrt: bounds[0] + 1
    case .clamp, .if: Swift.max(bounds[1], bounds[2])
    case .mix, .lerp: bounds[0] + (bounds[0] + bounds[1]) * bounds[2]
    case .divide: operands[1].isConstant ? bounds[0] / bounds[1] : .infinity
    case .tan, .exp, .log, .pow: .infinity
    }
  }
}
