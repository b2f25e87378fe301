import Support

/// Arithmetic compiled to steps of a stack machine, so that evaluating it neither allocates nor
/// recurses.
package struct Expression: Sendable {
  /// One instruction. It takes its arguments off the stack, and puts one value on it.
  package enum Step: Sendable {
    case constant(Double)
    case variable(Int)
    case call(Function, arguments: Int)
    case ease(Easing)
  }

  package let steps: [Step]
  private let stackSize: Int

  package init(steps: [Step]) {
    self.steps = steps
    var depth = 0
    var deepest = 1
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
    for case .variable(slot) in steps { return true }
    return false
  }

  /// The value for these variables.
  ///
  /// `seed` varies `random` and `noise`. `subject` tells apart the things for which `random()` is
  /// asked.
  package func evaluate(
    _ variables: [Double], seed: Digest = Digest(), subject: Int = 0
  ) -> Double {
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
          let arguments = UnsafeBufferPointer(rebasing: stack[top..<top + count])
          stack[top] = function.apply(to: arguments, seed: seed)
        }
        top += 1
      }
      return stack[0]
    }
  }
}
