/// New sizes and shapes for a colour bitmap whose top left corner is at the origin.
extension Bitmap {
  /// A part of the bitmap, enlarged or shrunk until it covers a size. `focus`, in fractions of the
  /// bitmap, comes as near to the middle as the edges allow.
  package func covering(width: Int, height: Int, focus: Point = Point(x: 0.5, y: 0.5)) -> Bitmap {
    if bounds.width == width, bounds.height == height { return self }
    let whole = bounds.rect
    let scale = min(whole.width / Double(width), whole.height / Double(height))
    if scale > 2, whole.width * whole.height > 500_000 {
      // Halving uses the vector kernel, which is ten times as fast as one wide filter. A small
      // picture, such as a logo, gets that filter, since it is a little sharper.
      let half = resized(width: (bounds.width + 1) / 2, height: (bounds.height + 1) / 2)
      return half.covering(width: width, height: height, focus: focus)
    }
    let spareWidth = whole.width - Double(width) * scale
    let spareHeight = whole.height - Double(height) * scale
    let middle = whole.insetBy(dx: spareWidth / 2, dy: spareHeight / 2)
    let crop = middle.offsetBy(
      dx: shift((focus.x - 0.5) * whole.width, within: spareWidth),
      dy: shift((focus.y - 0.5) * whole.height, within: spareHeight))
    return resized(width: width, height: height, crop: crop)
  }

  /// As much of a move away from the middle as there is room for.
  private func shift(_ wanted: Double, within spare: Double) -> Double {
    // Rounding may leave a hair less than nothing to spare.
    let reach = max(spare / 2, 0)
    return min(max(wanted, -reach), reach)
  }

  /// The bitmap with its corners cut round.
  package func withRoundedCorners(_ radius: Double) -> Bitmap {
    guard radius > 0 else { return self }
    let coverage = Bitmap(bounds, format: .coverage)
    Rasterizer().fill(Path(roundedRect: bounds.rect, cornerRadius: radius), into: coverage)
    let result = Bitmap(bounds, format: .color)
    result.copy(bounds, from: self)
    result.multiply(by: coverage)
    return result
  }

  /// The part `crop` of the bitmap, or all of it, resampled to a new size.
  package func resized(width: Int, height: Int, crop: Rect? = nil) -> Bitmap {
    let crop = crop ?? bounds.rect
    let stepX = crop.width / Double(width)
    let stepY = crop.height / Double(height)
    let result = Bitmap(unfilled: PixelRect(maxX: width, maxY: height), format: .color)
    let toResult =
      Transform.scale(x: 1 / stepX, y: 1 / stepY) * .translation(x: -crop.minX, y: -crop.minY)
    // The vector kernel has too few taps for more than halving.
    if let resampler = Resampler(self, by: toResult, spread: SIMD2(max(stepX, 1), max(stepY, 1))) {
      resampler.fill(result.bounds, of: result)
      return result
    }

    let columns = (0..<width).map { x in
      let taps = FilterTaps(spread: Float(max(stepX, 1)))
      taps.center(on: crop.minX + (Double(x) + 0.5) * stepX, limit: bounds.width)
      return taps
    }
    let down = FilterTaps(spread: Float(max(stepY, 1)))
    let line = UnsafeMutablePointer<SIMD4<Float>>.allocate(capacity: bounds.width)
    defer { line.deallocate() }

    for y in 0..<height {
      down.center(on: crop.minY + (Double(y) + 0.5) * stepY, limit: bounds.height)
      sumRows(under: down, into: line)
      let row = result.pixels(x: 0, y: y)
      for (x, taps) in columns.enumerated() {
        // The half makes truncating round.
        var sum = SIMD4<Float>(repeating: 0.5)
        for tap in 0..<taps.count { sum += line[taps.first &+ tap] * taps.weights[tap] }
        row[x] = packPixel(sum)
      }
    }
    return result
  }

  private func sumRows(under taps: FilterTaps, into line: UnsafeMutablePointer<SIMD4<Float>>) {
    line.initialize(repeating: .zero, count: bounds.width)
    let channels = UnsafeMutableRawPointer(line).assumingMemoryBound(to: Float.self)
    for tap in 0..<taps.count {
      let row = address(x: 0, y: taps.first + tap)
      let weight = taps.weights[tap]
      for index in 0..<stride { channels[index] += Float(row[index]) * weight }
    }
  }
}
