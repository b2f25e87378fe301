import Platform
import Support

extension Expression {
  /// An operator or a built-in function, by the name that expressions use.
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
    case sin, cos, tan, asin, acos, atan, atan2
    case abs, sign, floor, ceil, round, fract
    case sqrt, exp, log, pow, mod, hypot
    case min, max, clamp, mix, lerp, step, smoothstep, `if`
    case random, noise, fbm, cells
  }

  /// Throws if the function called `name` is given a number of arguments that it does not take.
  package static func check(_ count: Int, isIn allowed: ClosedRange<Int>, for name: String) throws {
    if allowed.contains(count) { return }
    let most = allowed.upperBound.counted("argument")
    let wanted = allowed.count == 1 ? most : "\(allowed.lowerBound) to \(most)"
    throw Problem("\(name) takes \(wanted), not \(count)")
  }
}

extension Expression.Function {
  package var argumentCounts: ClosedRange<Int> {
    switch self {
    case .sin, .cos, .tan, .asin, .acos, .atan: 1...1
    case .abs, .sign, .floor, .ceil, .round, .fract, .sqrt, .exp, .log: 1...1
    case .clamp, .mix, .lerp, .smoothstep, .if: 3...3
    case .min, .max: 2...8
    case .random: 0...8
    case .noise: 1...3
    case .fbm: 2...4
    case .cells: 2...3
    default: 2...2
    }
  }

  package var isSeeded: Bool { [.random, .noise, .fbm, .cells].contains(self) }

  package func apply(to arguments: [Double], seed: Digest = Digest()) -> Double {
    arguments.withUnsafeBufferPointer { apply(to: $0, seed: seed) }
  }

  /// The result for one argument or more. Truth is 1, and falsehood is 0.
  func apply(to arguments: UnsafeBufferPointer<Double>, seed: Digest) -> Double {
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
    case .sign: return signum(a)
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
    case .smoothstep: return smoothRise(of: c, from: a, to: b)
    case .if: return a != 0 ? b : c
    case .random: return arguments.reduce(into: seed) { $0.add($1) }.fraction
    case .noise: return Motion.noise(at: SIMD3(a, b, c), seed: seed)
    case .fbm:
      let octaves = arguments.count > 3 ? arguments[3] : GroundNoise.usualOctaves
      return GroundNoise(phase: c, seed: seed).fbm(at: SIMD2(a, b), octaves: octaves)
    case .cells: return GroundNoise(phase: c, seed: seed).cells(at: SIMD2(a, b))
    }
  }
}

/// 1 or -1. Zero and NaN stay as they are.
private func signum(_ value: Double) -> Double {
  if value > 0 { return 1 }
  if value < 0 { return -1 }
  return value
}

/// GLSL's `smoothstep`, which is a sharp step where its edges meet.
private func smoothRise(of value: Double, from start: Double, to end: Double) -> Double {
  if start == end { return value < start ? 0 : 1 }
  return smoothstep((value - start) / (end - start))
}
