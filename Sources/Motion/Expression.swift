import Platform
import Support

/// Arithmetic compiled to steps of a stack machine, so that evaluating it neither allocates nor recurses.
package struct Expression: Sendable {
  package enum Step: Sendable {
    case constant(Double)
    case variable(Int)
    case call(Function, arguments: Int)
    case ease(Easing)
  }

  package enum Function: String, CaseIterable, Sendable {
    case add = "+"
    case subtract = "-"
    case multiply = "*"
    case divide = "/"
    case remainder = "%"
    case less = "<"
    case atMost = "<="
    case greater = ">"
    case atLeast = ">="
    case equal = "=="
    case unequal = "!="
    case and = "&&"
    case or = "||"
    case sin, cos, tan, asin, acos, atan, atan2, abs, sign, floor, ceil, round, fract, sqrt, exp,
      log, pow, mod, hypot
    case min, max, clamp, mix, lerp, step, smoothstep, `if`, random, noise

    var argumentCounts: ClosedRange<Int> {
      switch self {
      case .sin, .cos, .tan, .asin, .acos, .atan, .abs, .sign, .floor, .ceil, .round, .fract, .sqrt,
        .exp, .log:
        1...1
      case .clamp, .mix, .lerp, .smoothstep, .if: 3...3
      case .min, .max: 2...8
      case .random: 0...8
      case .noise: 1...3
      default: 2...2
      }
    }
  }

  package let steps: [Step]
  private let stackSize: Int

  package init(steps: [Step]) {
    self.steps = steps
    var (depth, deepest) = (0, 1)
    for step in steps {
      switch step {
      case .constant, .variable: depth += 1
      case .call(_, let arguments): depth += 1 - arguments
      case .ease: break
      }
      deepest = max(deepest, depth)
    }
    stackSize = deepest
  }

  package init(constant: Double) { self.init(steps: [.constant(constant)]) }

  package func reads(variable slot: Int) -> Bool {
    steps.contains { if case .variable(slot) = $0 { true } else { false } }
  }

  /// `seed` varies `random` and `noise`. `subject` tells apart the things for which `random()` is asked.
  package func evaluate(_ variables: [Double], seed: Digest = Digest(), subject: Int = 0) -> Double
  {
    withUnsafeTemporaryAllocation(of: Double.self, capacity: stackSize) { stack in
      var top = 0
      for position in steps.indices {
        switch steps[position] {
        case .constant(let value): stack[top] = value
        case .variable(let slot): stack[top] = variables[slot]
        case .ease(let easing):
          top -= 1
          stack[top] = easing.value(at: stack[top], window: 1)
        case .call(.random, 0):
          var digest = seed
          digest.add(position)
          digest.add(subject)
          stack[top] = digest.fraction
        case .call(let function, let count):
          top -= count
          stack[top] = function.apply(
            to: UnsafeBufferPointer(rebasing: stack[top..<top + count]), seed: seed)
        }
        top += 1
      }
      return stack[0]
    }
  }
}

extension Expression.Function {
  fileprivate func apply(to arguments: UnsafeBufferPointer<Double>, seed: Digest) -> Double {
    let a = arguments[0]
    let b = arguments.count > 1 ? arguments[1] : 0
    let c = arguments.count > 2 ? arguments[2] : 0
    switch self {
    case .add: return a + b
    case .subtract: return a - b
    case .multiply: return a * b
    case .divide: return a / b
    case .remainder, .mod: return a - b * (a / b).rounded(.down)
    case .less: return a < b ? 1 : 0
    case .atMost: return a <= b ? 1 : 0
    case .greater: return a > b ? 1 : 0
    case .atLeast: return a >= b ? 1 : 0
    case .equal: return a == b ? 1 : 0
    case .unequal: return a != b ? 1 : 0
    case .and: return a != 0 && b != 0 ? 1 : 0
    case .or: return a != 0 || b != 0 ? 1 : 0
    case .sin: return Platform.sin(a)
    case .cos: return Platform.cos(a)
    case .tan: return Platform.tan(a)
    case .asin: return Platform.asin(a)
    case .acos: return Platform.acos(a)
    case .atan: return Platform.atan(a)
    case .atan2: return Platform.atan2(a, b)
    case .abs: return a.magnitude
    case .sign: return a > 0 ? 1 : a < 0 ? -1 : a
    case .floor: return a.rounded(.down)
    case .ceil: return a.rounded(.up)
    case .round: return a.rounded()
    case .fract: return a - a.rounded(.down)
    case .sqrt: return a.squareRoot()
    case .exp: return Platform.exp(a)
    case .log: return Platform.log(a)
    case .pow: return Platform.pow(a, b)
    case .hypot: return Platform.hypot(a, b)
    case .min: return arguments.reduce(a, Swift.min)
    case .max: return arguments.reduce(a, Swift.max)
    case .clamp: return Swift.min(Swift.max(a, b), c)
    case .mix, .lerp: return Support.mix(a, b, c)
    case .step: return b < a ? 0 : 1
    case .smoothstep: return a == b ? (c < a ? 0 : 1) : Support.smoothstep((c - a) / (b - a))
    case .if: return a != 0 ? b : c
    case .random: return arguments.reduce(into: seed) { $0.add($1) }.fraction
    case .noise: return Motion.noise(at: SIMD3(a, b, c), seed: seed)
    }
  }
}
