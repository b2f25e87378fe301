import Platform
import Support

/// The noise that grounds are made of. It is quick enough for every pixel, and it loops: each point
/// of a lattice has an arrow, which turns once as the phase goes from 0 to 1.
package struct GroundNoise {
  package static let octaveCounts = 1.0...8
  package static let usualOctaves = 4.0

  private let seed: UInt32
  private let turn: SIMD2<Double>

  init(phase: Double, seed: Digest) {
    self.seed = UInt32(truncatingIfNeeded: seed.value)
    turn = SIMD2(cos(2 * .pi * phase), sin(2 * .pi * phase))
  }

  package static func octaveCount(_ wanted: Double) -> Int {
    wanted.isNaN ? 1 : Int(wanted.clamped(to: octaveCounts))
  }

  /// Clouds from -1 to 1: a sum of octaves, each twice as fine and half as strong as the last.
  func fbm(at start: SIMD2<Double>, octaves: Double) -> Double {
    // The noise is 0 on the lattice, where whole numbers would put all octaves at once.
    var point = start + SIMD2(0.37, 0.61)
    var weight = 1.5
    var sum = 0.0
    for _ in 0..<Self.octaveCount(octaves) {
      sum += weight * octave(at: point)
      point = SIMD2(1.6 * point.x + 1.2 * point.y + 17.3, 1.6 * point.y - 1.2 * point.x + 5.1)
      weight /= 2
    }
    return sum.clamped(to: -1...1)
  }

  /// The distance to the nearest of the points of which each cell has one, up to 1.
  func cells(at point: SIMD2<Double>) -> Double {
    var nearest = 1.0
    for neighbour in 0..<9 {
      let cell = point.rounded(.down) + SIMD2(Double(neighbour % 3 - 1), Double(neighbour / 3 - 1))
      let way = cell + 0.5 + 0.35 * arrow(at: cell) - point
      nearest = min(nearest, hypot(way.x, way.y))
    }
    return nearest
  }

  private func octave(at point: SIMD2<Double>) -> Double {
    let cell = point.rounded(.down)
    func slope(from corner: SIMD2<Double>) -> Double {
      (arrow(at: cell + corner) * (point - cell - corner)).sum()
    }
    let across = quintic(point.x - cell.x)
    let upper = mix(slope(from: [0, 0]), slope(from: [1, 0]), across)
    let lower = mix(slope(from: [0, 1]), slope(from: [1, 1]), across)
    return mix(upper, lower, quintic(point.y - cell.y))
  }

  private func arrow(at corner: SIMD2<Double>) -> SIMD2<Double> {
    func word(_ value: Double) -> UInt32 {
      UInt32(truncatingIfNeeded: Int(value.held(within: 1e9)))
    }
    var mixed = word(corner.x) &* 0x9E37_79B1 &+ word(corner.y) &* 0x85EB_CA77 &+ seed
    mixed = (mixed ^ (mixed >> 15)) &* 0x2C1B_3C6D
    mixed = (mixed ^ (mixed >> 13)) &* 0x297A_2D39
    mixed ^= mixed >> 16
    let x = Double(Int16(truncatingIfNeeded: mixed)) * 0x1p-15
    let y = Double(Int16(truncatingIfNeeded: mixed >> 16)) * 0x1p-15
    return SIMD2(x * turn.x - y * turn.y, x * turn.y + y * turn.x)
  }
}
