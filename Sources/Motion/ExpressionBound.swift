extension Expression {
  /// A magnitude that the value never exceeds, given the same for each variable. Infinite if none is known.
  package func bound(variables: [Double]) -> Double {
    var stack: [(bound: Double, isConstant: Bool)] = []
    for step in steps {
      switch step {
      case .constant(let value): stack.append((abs(value), true))
      case .variable(let slot): stack.append((variables[slot], false))
      case .ease(let easing): stack[stack.count - 1] = (easing.bound, false)
      case .call(let function, let count):
        let arguments = Array(stack.suffix(count))
        stack.removeLast(count)
        let bound =
          function == .divide && arguments[1].isConstant
          ? arguments[0].bound / arguments[1].bound : function.bound(of: arguments.map(\.bound))
        stack.append((bound.isNaN ? .infinity : bound, false))
      }
    }
    return stack[0].bound
  }
}

extension Expression.Function {
  fileprivate func bound(of arguments: [Double]) -> Double {
    switch self {
    case .less, .atMost, .greater, .atLeast, .equal, .unequal, .and, .or, .sin, .cos, .sign, .fract,
      .step, .smoothstep,
      .random:
      1
    case .asin, .acos, .atan, .atan2, .noise: .pi
    case .add, .subtract, .hypot: arguments[0] + arguments[1]
    case .multiply: arguments[0] * arguments[1]
    case .remainder, .mod: arguments[1]
    case .abs, .min, .max: arguments.reduce(0, Swift.max)
    case .floor, .ceil, .round, .sqrt: arguments[0] + 1
    case .clamp, .if: Swift.max(arguments[1], arguments[2])
    case .mix, .lerp: arguments[0] + (arguments[0] + arguments[1]) * arguments[2]
    case .divide, .tan, .exp, .log, .pow: .infinity
    }
  }
}
