/// The mean of up to 257 colour bitmaps, inside some rectangles.
package final class BitmapAverage {
  private let areas: [PixelRect]
  private var sums: [UInt16]
  private var count = 0

  package init(areas: [PixelRect]) {
    self.areas = areas
    sums = Array(repeating: 0, count: areas.reduce(0) { $0 + $1.width * $1.height * 4 })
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
        bytes[index] = UInt8(truncatingIfNeeded: Int32(Float(sums[index]) * scale + 0.5))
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
          body(
            UnsafeMutableBufferPointer(rebasing: sums[start..<start + area.width * 4]),
            bitmap.address(x: area.minX, y: y))
          start += area.width * 4
        }
      }
    }
  }
}
