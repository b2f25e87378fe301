internal import CKernels

/// A bitmap moved by whole pixels, so that one cached bitmap serves many positions.
package struct Stamp {
  package let bitmap: Bitmap
  private let x: Int
  private let y: Int

  package init(_ bitmap: Bitmap, x: Int = 0, y: Int = 0) {
    self.bitmap = bitmap
    self.x = x
    self.y = y
  }

  package var bounds: PixelRect { bitmap.bounds.offsetBy(dx: x, dy: y) }

  /// The bitmap itself, moved to the stamp's place. Nobody else may hold it.
  package func takingBitmap() -> Bitmap {
    bitmap.move(dx: x, dy: y)
    return bitmap
  }

  func address(x: Int, y: Int) -> UnsafeMutablePointer<UInt8> {
    bitmap.address(x: x - self.x, y: y - self.y)
  }
}

extension Bitmap {
  /// Draws `stamp` over this colour bitmap inside `limit`: coverage through `brush`, and colour as
  /// it is.
  package func draw(_ stamp: Stamp, brush: Brush, opacity: Double, within limit: PixelRect) {
    let area = stamp.bounds.intersection(limit)
    guard !area.isEmpty else { return }
    let strength = UInt8(opacity * 255 + 0.5)
    if stamp.bitmap.format == .color {
      blend(colorsOf: stamp, strength: strength, in: area)
      return
    }
    switch brush {
    case .solid(let pixel): blend(fadePixel(pixel, by: strength), through: stamp, in: area)
    case .gradient(let gradient): blend(gradient.stages(opacity: opacity), through: stamp, in: area)
    case .shader(let shader): blend(shader.stages(opacity: opacity), through: stamp, in: area)
    }
  }

  private func blend(colorsOf stamp: Stamp, strength: UInt8, in area: PixelRect) {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: area.width) { coverage in
      coverage.initialize(repeating: strength)
      for y in area.rows {
        let target = address(x: area.minX, y: y)
        let colors = stamp.address(x: area.minX, y: y)
        tfx_blend_pixels(target, colors, coverage.baseAddress, area.width)
      }
    }
  }

  private func blend(_ pixel: UInt32, through stamp: Stamp, in area: PixelRect) {
    let target = address(x: area.minX, y: area.minY)
    let coverage = stamp.address(x: area.minX, y: area.minY)
    tfx_blend_color(target, stride, coverage, stamp.bitmap.stride, area.width, area.height, pixel)
  }

  private func blend(
    _ shade: Brush.Stages, through stamp: Stamp, in area: PixelRect
  ) {
    let colors = Bitmap(forRunIn: .color)
    defer { withExtendedLifetime(colors) {} }

    PixelRun.forEach(in: area) { run in
      guard run.trim(to: stamp.address(x: run.x, y: run.y)) else { return }
      shade(run, colors.pixels(x: 0, y: 0))
      tfx_blend_pixels(address(of: run), colors.bytes, stamp.address(x: run.x, y: run.y), run.count)
    }
  }

  /// Adds a stamp of the same format. Sums, unlike blends, leave no seam where two shapes meet.
  package func add(_ stamp: Stamp) {
    let area = stamp.bounds.intersection(bounds)
    let rowBytes = area.width * format.rawValue
    for y in area.rows {
      tfx_add_saturating(address(x: area.minX, y: y), stamp.address(x: area.minX, y: y), rowBytes)
    }
  }

  /// Keeps only what `coverage`, which has the same bounds, covers.
  package func multiply(by coverage: Bitmap) {
    let bytes = bytes
    let factors = coverage.bytes
    if format == .coverage {
      for index in 0..<byteCount { bytes[index] = scale(bytes[index], by: factors[index]) }
    } else {
      tfx_scale_pixels(bytes, factors, byteCount / 4)
    }
  }

  /// Coverage that rises smoothly from 0 to 1 as the x given by `fromCanvas` does.
  package static func ramp(_ bounds: PixelRect, fromCanvas: Transform) -> Bitmap {
    let result = Bitmap(unfilled: bounds, format: .coverage)
    PixelRun.forEach(in: result.bounds) { run in
      run.map(by: fromCanvas)
      run.smooth(from: 0, over: 1, into: result.address(of: run))
    }
    return result
  }

  /// Takes a letter, `inner`, out of this coverage of the letter with its stroke. Both have the
  /// same bounds.
  ///
  /// The letter is drawn later with alpha `innerOpacity` times its coverage f, which lets only
  /// 1 − innerOpacity f of the stroke through. Dividing by that here makes the two passes equal one
  /// fade of the finished letter.
  package func knockOut(_ inner: Bitmap, opacity: Double, innerOpacity: Double) {
    let gains = (0...255).map { covered in
      let letThrough = 1 - innerOpacity * Double(covered) / 255
      return Float(opacity / max(letThrough, 1e-3))
    }
    for index in 0..<byteCount {
      let letter = Int(inner.bytes[index])
      let ring = Float(max(Int(bytes[index]) - letter, 0))
      bytes[index] = UInt8(min(ring * gains[letter] + 0.5, 255))
    }
  }
}
