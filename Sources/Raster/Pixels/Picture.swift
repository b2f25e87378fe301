import Support

/// A colour bitmap that can be drawn cleanly at any size and angle.
package final class Picture: Sendable {
  package let bitmap: Bitmap
  package let digest: Digest
  private let halvings = Memo<Int, Bitmap>()

  /// `bitmap` has its top left corner at the origin.
  package init(_ bitmap: Bitmap) {
    self.bitmap = bitmap
    var digest = Digest(UInt64(bitmap.stride))
    let pixels = bitmap.pixels(x: 0, y: 0)
    for index in 0..<bitmap.byteCount / 4 { digest.add(bits: UInt64(pixels[index])) }
    self.digest = digest
  }

  private func halved(times: Int) -> Bitmap {
    guard times > 0 else { return bitmap }
    return halvings.value(for: times) {
      let larger = halved(times: times - 1)
      return larger.resized(
        width: (larger.bounds.width + 1) / 2, height: (larger.bounds.height + 1) / 2)
    }
  }

  /// Paints the picture, stretched over `rect` and then transformed, into a clear bitmap.
  package func draw(in rect: Rect, transform: Transform, into target: Bitmap) {
    let placement = transform * .translation(x: rect.minX, y: rect.minY)
    let scale = transform.meanScale * rect.width / Double(bitmap.bounds.width)
    guard scale > 1e-6 else { return }
    // From the level that is at most twice too large, the filter needs no more than 8 x 8 pixels.
    let source = halved(times: scale >= 0.5 ? 0 : min(Int(-scale.exponent) - 1, 14))
    let (width, height) = (source.bounds.width, source.bounds.height)
    let toCanvas =
      placement * .scale(x: rect.width / Double(width), y: rect.height / Double(height))
    guard let toSource = toCanvas.inverse else { return }
    let spread = Float((1 / toCanvas.meanScale).clamped(to: 1...2))
    let (across, down) = (FilterTaps(spread: spread), FilterTaps(spread: spread))
    let density = SIMD2(
      (toCanvas.a * toCanvas.a + toCanvas.b * toCanvas.b).squareRoot(),
      (toCanvas.c * toCanvas.c + toCanvas.d * toCanvas.d).squareRoot())
    for y in target.bounds.rows {
      let row = target.pixels(x: 0, y: y)
      for x in target.bounds.minX..<target.bounds.maxX {
        let point = toSource.apply(to: Point(x: Double(x) + 0.5, y: Double(y) + 0.5))
        // The picture's edge is as sharp as any shape's, however far the picture is enlarged.
        let insideX = min(point.x, Double(width) - point.x) * density.x + 0.5
        let insideY = min(point.y, Double(height) - point.y) * density.y + 0.5
        guard insideX > 0, insideY > 0 else { continue }
        across.center(on: point.x, limit: width)
        down.center(on: point.y, limit: height)
        var sum = SIMD4<Float>.zero
        for tap in 0..<down.count {
          sum += across.sum(source.pixels(x: 0, y: down.first + tap)) * down.weights[tap]
        }
        row[x] = packPixel(sum * Float(min(insideX, 1) * min(insideY, 1)) + 0.5)
      }
    }
  }
}

extension Bitmap {
  /// The middle of a colour bitmap at the origin, enlarged or shrunk until it covers a size.
  package func covering(width: Int, height: Int) -> Bitmap {
    if bounds.width == width, bounds.height == height { return self }
    let whole = bounds.rect
    let scale = min(whole.width / Double(width), whole.height / Double(height))
    let crop = whole.insetBy(
      dx: (whole.width - Double(width) * scale) / 2, dy: (whole.height - Double(height) * scale) / 2
    )
    return resized(width: width, height: height, crop: crop)
  }

  /// A colour bitmap at the origin with its corners cut round.
  package func withRoundedCorners(_ radius: Double) -> Bitmap {
    guard radius > 0 else { return self }
    let (result, coverage) = (Bitmap(bounds, format: .color), Bitmap(bounds, format: .coverage))
    result.copy(bounds, from: self)
    Rasterizer().fill(Path(roundedRect: bounds.rect, cornerRadius: radius), into: coverage)
    result.multiply(by: coverage)
    return result
  }

  /// The part `crop` of a colour bitmap at the origin, or all of it, resampled to a new size.
  package func resized(width: Int, height: Int, crop: Rect? = nil) -> Bitmap {
    let crop = crop ?? bounds.rect
    let result = Bitmap(PixelRect(maxX: width, maxY: height), format: .color)
    let (stepX, stepY) = (crop.width / Double(width), crop.height / Double(height))
    let columns = (0..<width).map { x in
      let taps = FilterTaps(spread: Float(max(stepX, 1)))
      taps.center(on: crop.minX + (Double(x) + 0.5) * stepX, limit: bounds.width)
      return taps
    }
    let down = FilterTaps(spread: Float(max(stepY, 1)))
    let line = UnsafeMutablePointer<SIMD4<Float>>.allocate(capacity: bounds.width)
    defer { line.deallocate() }
    let floats = UnsafeMutableRawPointer(line).assumingMemoryBound(to: Float.self)
    for y in 0..<height {
      down.center(on: crop.minY + (Double(y) + 0.5) * stepY, limit: bounds.height)
      line.initialize(repeating: .zero, count: bounds.width)
      for tap in 0..<down.count {
        let (source, weight) = (address(x: 0, y: down.first + tap), down.weights[tap])
        for index in 0..<stride { floats[index] += Float(source[index]) * weight }
      }
      let row = result.pixels(x: 0, y: y)
      for (x, taps) in columns.enumerated() {
        var sum = SIMD4<Float>(repeating: 0.5)
        for tap in 0..<taps.count { sum += line[taps.first &+ tap] * taps.weights[tap] }
        row[x] = packPixel(sum)
      }
    }
    return result
  }
}

/// The weights of a Catmull-Rom filter along one axis. It copies exactly when centred on a pixel, and stays sharp.
private final class FilterTaps {
  private let spread: Float
  let weights: UnsafeMutablePointer<Float>
  private(set) var first = 0
  private(set) var count = 0

  /// `spread` widens the filter for shrinking: it is the number of source pixels to one of the result.
  init(spread: Float) {
    self.spread = spread
    weights = .allocate(capacity: Int(4 * spread) + 3)
  }

  deinit { weights.deallocate() }

  func center(on position: Double, limit: Int) {
    let middle = position.clamped(to: 0.5...Double(limit) - 0.5) - 0.5
    first = max(Int((middle - 2 * Double(spread)).rounded(.up)), 0)
    count = min(Int(middle + 2 * Double(spread)), limit - 1) - first + 1
    var total: Float = 0
    for tap in 0..<count {
      let x = abs(Float(Double(first + tap) - middle)) / spread
      weights[tap] = x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((2.5 - 0.5 * x) * x - 4) * x + 2
      total += weights[tap]
    }
    for tap in 0..<count { weights[tap] /= total }
  }

  func sum(_ row: UnsafeMutablePointer<UInt32>) -> SIMD4<Float> {
    var sum = SIMD4<Float>.zero
    for tap in 0..<count {
      let pixel = row[first &+ tap]
      sum +=
        SIMD4(
          Float(pixel & 255), Float(pixel >> 8 & 255), Float(pixel >> 16 & 255), Float(pixel >> 24))
        * weights[tap]
    }
    return sum
  }
}
