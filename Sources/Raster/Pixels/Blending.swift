internal import CKernels
import Support

/// A bitmap moved by whole pixels, so that one cached bitmap serves many places.
package struct Stamp {
  package let bitmap: Bitmap
  private let x: Int
  private let y: Int

  package init(_ bitmap: Bitmap, x: Int = 0, y: Int = 0) {
    self.bitmap = bitmap
    (self.x, self.y) = (x, y)
  }

  package var bounds: PixelRect { bitmap.bounds.offsetBy(dx: x, dy: y) }

  func address(x: Int, y: Int) -> UnsafeMutablePointer<UInt8> {
    bitmap.address(x: x - self.x, y: y - self.y)
  }
}

extension Bitmap {
  /// Draws `stamp` over this colour bitmap inside `limit`: coverage through `shader`, colour as it is.
  package func draw(_ stamp: Stamp, shader: Shader, opacity: Double, within limit: PixelRect) {
    let area = stamp.bounds.intersection(limit)
    guard !area.isEmpty else { return }
    let strength = UInt8(opacity * 255 + 0.5)
    switch (stamp.bitmap.format, shader) {
    case (.color, _):
      withUnsafeTemporaryAllocation(of: UInt8.self, capacity: area.width) { coverage in
        coverage.initialize(repeating: strength)
        for y in area.rows {
          tfx_blend_pixels(
            address(x: area.minX, y: y), stamp.address(x: area.minX, y: y), coverage.baseAddress,
            area.width)
        }
      }
    case (.coverage, .solid(let pixel)):
      var faded: UInt32 = 0
      for shift in Swift.stride(from: 0, to: 32, by: 8) {
        faded |= UInt32(scale(UInt8(truncatingIfNeeded: pixel >> shift), by: strength)) << shift
      }
      tfx_blend_color(
        address(x: area.minX, y: area.minY), stride, stamp.address(x: area.minX, y: area.minY),
        stamp.bitmap.stride,
        area.width, area.height, faded)
    case (.coverage, .gradient(let gradient)):
      let row = Bitmap(PixelRect(maxX: area.width, maxY: 1), format: .color)
      for y in area.rows {
        gradient.shade(
          row.pixels(x: 0, y: 0), x: area.minX, y: y, count: area.width, opacity: opacity)
        tfx_blend_pixels(
          address(x: area.minX, y: y), row.bytes, stamp.address(x: area.minX, y: y), area.width)
      }
    }
  }

  /// Adds a stamp of the same format. Sums, unlike blends, leave no seam where two shapes meet.
  package func add(_ stamp: Stamp) {
    let area = stamp.bounds.intersection(bounds)
    for y in area.rows {
      tfx_add_saturating(
        address(x: area.minX, y: y), stamp.address(x: area.minX, y: y), area.width * format.rawValue
      )
    }
  }

  /// Keeps only what `coverage`, which has the same bounds, covers.
  package func multiply(by coverage: Bitmap) {
    let (bytes, factors) = (bytes, coverage.bytes)
    if format == .coverage {
      for index in 0..<byteCount { bytes[index] = scale(bytes[index], by: factors[index]) }
    } else {
      for index in 0..<byteCount { bytes[index] = scale(bytes[index], by: factors[index >> 2]) }
    }
  }

  /// Coverage that rises smoothly from 0 to 1 as the x given by `fromCanvas` does.
  package static func ramp(_ bounds: PixelRect, fromCanvas: Transform) -> Bitmap {
    let result = Bitmap(bounds, format: .coverage)
    for y in result.bounds.rows {
      let row = result.address(x: bounds.minX, y: y)
      for column in 0..<bounds.width {
        let position = fromCanvas.apply(
          to: Point(x: Double(bounds.minX + column) + 0.5, y: Double(y) + 0.5)
        ).x
        row[column] = position > 0 ? UInt8(smoothstep(position) * 255 + 0.5) : 0
      }
    }
    return result
  }

  /// Takes a letter, `inner`, out of this coverage of the letter with its stroke. Both have the same bounds.
  ///
  /// The letter is drawn later with alpha `innerOpacity` times its coverage f, which lets only 1 − innerOpacity f of the
  /// stroke through. Dividing by that here makes the two passes equal one fade of the finished letter.
  package func knockOut(_ inner: Bitmap, opacity: Double, innerOpacity: Double) {
    let gains = (0...255).map { Float(opacity / max(1 - innerOpacity * Double($0) / 255, 1e-3)) }
    for index in 0..<byteCount {
      let ring = Float(max(Int(bytes[index]) - Int(inner.bytes[index]), 0))
      bytes[index] = UInt8(min(ring * gains[Int(inner.bytes[index])] + 0.5, 255))
    }
  }
}
