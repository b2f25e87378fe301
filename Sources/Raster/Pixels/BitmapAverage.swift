/// The mean of up to 257 colour bitmaps, inside some rectangles.
///
/// 257 times 255 is the most that a 16-bit sum holds.
package final class BitmapAverage {
  private let areas: [PixelRect]
  private var sums: [UInt16]
  private var count = 0

  package init(areas: [PixelRect]) {
    self.areas = areas
    let pixelCount = areas.reduce(0) { $0 + $1.width * $1.height }
    sums = Array(repeating: 0, count: pixelCount * 4)
  }

  package func add(_ bitmap: Bitmap) {
    count += 1
    forEachRow(of: bitmap) { sums, bytes in
      for index in sums.indices { sums[index] &+= UInt16(bytes[index]) }
    }
  }

  package func write(to bitmap: Bitmap) {
    let scale = 1 / Float(max(count, 1))
    forEachRow(of: bitmap) { sums, bytes in
      for index in sums.indices {
        let mean = Float(sums[index]) * scale
        bytes[index] = UInt8(truncatingIfNeeded: Int32(mean + 0.5))
      }
    }
  }

  private func forEachRow(
    of bitmap: Bitmap,
    _ body: (UnsafeMutableBufferPointer<UInt16>, UnsafeMutablePointer<UInt8>) -> Void
  ) {
    sums.withUnsafeMutableBufferPointer { sums in
      var start = 0
      for area in areas {
        for y in area.rows {
          let end = start + area.width * 4
          let rowSums = UnsafeMutableBufferPointer(rebasing: sums[start..<end])
          body(rowSums, bitmap.address(x: area.minX, y: y))
          start = end
        }
      }
    }
  }
}
