import Support

/// A random number generator that gives the same numbers for the same seed and frame.
public struct SeededGenerator: RandomNumberGenerator, Sendable {
  private var state: Digest

  package init(seed: UInt64, frame: Int) {
    state = Digest(seed)
    state.add(0)
    state.add(frame)
  }

  /// The next 64 random bits.
  public mutating func next() -> UInt64 {
    state.add(1)
    return state.value
  }
}

/// Smooth value noise from -1 to 1, with about one turn for each unit of distance.
package func noise(at point: SIMD3<Double>, seed: Digest) -> Double {
  let cell = point.rounded(.down)
  let offset = point - cell
  let blend = SIMD3(quintic(offset.x), quintic(offset.y), quintic(offset.z))
  var sum = 0.0
  for corner in 0..<8 {
    var digest = seed
    var weight = 1.0
    for axis in 0..<3 {
      let isFar = (corner >> axis) & 1 == 1
      digest.add(cell[axis] + (isFar ? 1 : 0))
      weight *= isFar ? blend[axis] : 1 - blend[axis]
    }
    let cornerValue = 2 * digest.fraction - 1
    sum += weight * cornerValue
  }
  return sum
}

/// Perlin's quintic, whose first two derivatives vanish at the lattice, so motion has no jerks.
func quintic(_ share: Double) -> Double {
  share * share * share * (share * (share * 6 - 15) + 10)
}
