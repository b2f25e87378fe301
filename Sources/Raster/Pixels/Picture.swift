import Support

/// A colour bitmap that can be drawn cleanly at any size and angle.
package final class Picture: Sendable {
  private static let mostHalvings = 14

  private let pixels: @Sendable () -> Bitmap
  package let digest: Digest
  private let halvings = Memo<Int, Bitmap>()

  /// `bitmap` has its top left corner at the origin.
  package init(_ bitmap: Bitmap) {
    self.pixels = { bitmap }
    var digest = Digest(UInt64(bitmap.stride))
    let pixels = bitmap.pixels(x: 0, y: 0)
    for index in 0..<bitmap.byteCount / 4 { digest.add(bits: UInt64(pixels[index])) }
    self.digest = digest
  }

  /// A picture that is loaded when it is first painted. `digest` stands for its pixels.
  package init(digest: Digest, load: @escaping @Sendable () -> Bitmap) {
    let loaded = Memo<Int, Bitmap>()
    self.digest = digest
    pixels = { loaded.value(for: 0, make: load) }
  }

  package var bitmap: Bitmap { pixels() }

  private func halved(times: Int) -> Bitmap {
    guard times > 0 else { return bitmap }
    return halvings.value(for: times) {
      let larger = halved(times: times - 1)
      let width = (larger.bounds.width + 1) / 2
      let height = (larger.bounds.height + 1) / 2
      return larger.resized(width: width, height: height)
    }
  }

  /// The halving that is at most twice too large. From it, the filter needs 8 x 8 pixels at most.
  private func source(forScale scale: Double) -> Bitmap {
    if scale >= 0.5 { return bitmap }
    return halved(times: min(Int(-scale.exponent) - 1, Self.mostHalvings))
  }

  /// Paints the picture, stretched over `rect` and then transformed, into a clear bitmap.
  package func draw(in rect: Rect, transform: Transform, into target: Bitmap) {
    let scale = transform.meanScale * rect.width / Double(bitmap.bounds.width)
    guard scale > 1e-6 else { return }
    let source = source(forScale: scale)
    let size = source.bounds.rect
    let stretch = Transform.scale(x: rect.width / size.width, y: rect.height / size.height)
    let toCanvas = transform * .translation(x: rect.minX, y: rect.minY) * stretch
    Self.resample(source, by: toCanvas, into: target)
  }

  private static func resample(_ source: Bitmap, by toCanvas: Transform, into target: Bitmap) {
    guard let toSource = toCanvas.inverse else { return }
    let width = source.bounds.width
    let height = source.bounds.height
    let spread = Float((1 / toCanvas.meanScale).clamped(to: 1...2))
    let across = FilterTaps(spread: spread)
    let down = FilterTaps(spread: spread)
    // The pixels of the canvas to one of the source.
    let densityX = (toCanvas.a * toCanvas.a + toCanvas.b * toCanvas.b).squareRoot()
    let densityY = (toCanvas.c * toCanvas.c + toCanvas.d * toCanvas.d).squareRoot()

    for y in target.bounds.rows {
      let row = target.pixels(x: 0, y: y)
      for x in target.bounds.minX..<target.bounds.maxX {
        let point = toSource.apply(to: Point(centerOfPixelX: x, y: y))
        // The picture's edge is as sharp as any shape's, however far the picture is enlarged.
        let insideX = min(point.x, Double(width) - point.x) * densityX + 0.5
        let insideY = min(point.y, Double(height) - point.y) * densityY + 0.5
        guard insideX > 0, insideY > 0 else { continue }
        across.center(on: point.x, limit: width)
        down.center(on: point.y, limit: height)
        var sum = SIMD4<Float>.zero
        for tap in 0..<down.count {
          sum += across.sum(source.pixels(x: 0, y: down.first + tap)) * down.weights[tap]
        }
        let coverage = Float(min(insideX, 1) * min(insideY, 1))
        row[x] = packPixel(sum * coverage + 0.5)
      }
    }
  }
}
