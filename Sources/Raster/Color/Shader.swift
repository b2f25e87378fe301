import Support

/// Gives each pixel of the canvas its colour.
package enum Shader: Sendable {
  /// A premultiplied pixel.
  case solid(UInt32)
  case gradient(PlacedGradient)

  package var isOpaque: Bool {
    switch self {
    case .solid(let pixel): pixel >> 24 == 255
    case .gradient(let placed): placed.gradient.leastAlpha == 1
    }
  }

  package var digest: Digest {
    switch self {
    case .solid(let pixel): Digest(UInt64(pixel))
    case .gradient(let placed): placed.digest
    }
  }
}

/// A gradient at its place on the canvas.
package final class PlacedGradient: Sendable {
  let gradient: Gradient
  let digest: Digest
  private let fromCanvas: Transform

  init(_ gradient: Gradient, fromCanvas: Transform) {
    self.gradient = gradient
    self.fromCanvas = fromCanvas
    var digest = gradient.digest
    digest.add(fromCanvas)
    digest.add(gradient.isRadial ? 1 : 0)
    self.digest = digest
  }

  /// Writes `count` pixels from (x, y) onwards, dithered so that slow ramps show no bands.
  func shade(_ target: UnsafeMutablePointer<UInt32>, x: Int, y: Int, count: Int, opacity: Double) {
    let (stops, isRadial) = (gradient.stops, gradient.isRadial)
    var span = 0.0..<0.0
    var (base, slope) = (SIMD4<Float>.zero, SIMD4<Float>.zero)
    for column in 0..<count {
      let point = fromCanvas.apply(to: Point(x: Double(x + column) + 0.5, y: Double(y) + 0.5))
      let raw = isRadial ? (point.x * point.x + point.y * point.y).squareRoot() : point.x
      let position = raw > -1e6 ? min(raw, 1e6) : -1e6
      if !span.contains(position) {
        let next = stops.firstIndex { $0.position > position } ?? stops.count
        let (low, high) = (stops[max(next - 1, 0)], stops[min(next, stops.count - 1)])
        span = (next == 0 ? -2e6 : low.position)..<(next == stops.count ? 2e6 : high.position)
        base = SIMD4(low.color.premultiplied * (255 * opacity))
        slope = SIMD4((high.color.premultiplied - low.color.premultiplied) * (255 * opacity))
        slope /= Float(span.upperBound - span.lowerBound)
      }
      let value =
        base + slope * Float(position - span.lowerBound) + ditherThreshold(x: x + column, y: y)
      target[column] = packPixel(value)
    }
  }
}

/// Bayer's 8 x 8 matrix, between 0 and 1. It depends on the position alone, so still areas stay still and compress.
@inlinable package func ditherThreshold(x: Int, y: Int) -> Float {
  let mixed = x ^ y
  let high = (mixed & 1) << 5 | (y & 1) << 4 | (mixed & 2) << 2
  let low = (y & 2) << 1 | (mixed & 4) >> 1 | (y & 4) >> 2
  return (Float(high | low) + 0.5) / 64
}

/// Truncates premultiplied channels from 0 to 255 to a pixel, with no colour above its alpha.
@inline(__always) func packPixel(_ value: SIMD4<Float>) -> UInt32 {
  let alpha = value.w > 0 ? min(value.w, 255) : 0
  func byte(_ channel: Float) -> UInt32 {
    UInt32(truncatingIfNeeded: Int32(channel > 0 ? min(channel, alpha) : 0))
  }
  return byte(value.x) | byte(value.y) << 8 | byte(value.z) << 16 | byte(alpha) << 24
}
