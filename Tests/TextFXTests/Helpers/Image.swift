import Raster

/// RGBA pixels to measure.
struct Image: Equatable, CustomStringConvertible {
  let width: Int
  let height: Int
  let bytes: [UInt8]

  var description: String { "\(width)x\(height) image" }

  static func split(_ raw: [UInt8], width: Int, height: Int) -> [Image] {
    let size = width * height * 4
    return stride(from: 0, to: raw.count, by: size).map {
      Image(width: width, height: height, bytes: Array(raw[$0..<$0 + size]))
    }
  }

  func pixel(_ x: Int, _ y: Int) -> [Int] {
    bytes[(y * width + x) * 4..<(y * width + x + 1) * 4].map(Int.init)
  }
  func alpha(_ x: Int, _ y: Int) -> Int { Int(bytes[(y * width + x) * 4 + 3]) }

  var pixels: [SIMD4<Int>] {
    bytes.withUnsafeBytes {
      $0.bindMemory(to: SIMD4<UInt8>.self).map { SIMD4<Int>(truncatingIfNeeded: $0) }
    }
  }

  var isClear: Bool { bytes == [UInt8](repeating: 0, count: bytes.count) }

  struct Ink {
    /// The sum of alpha, in whole pixels.
    var area = 0.0
    var center = Point.zero
    /// The variance of y.
    var spreadY = 0.0
    var peak = 0
    var bounds = PixelRect.empty
  }

  /// Measures alpha inside `rect`.
  func ink(in rect: Rect? = nil) -> Ink {
    let whole = PixelRect(maxX: width, maxY: height)
    let area = rect.map { PixelRect(covering: $0).intersection(whole) } ?? whole
    var (ink, sumX, sumY, sumYY) = (Ink(), 0.0, 0.0, 0.0)
    bytes.withUnsafeBufferPointer { bytes in
      for y in area.rows {
        // A plain loop, since ranges are slow in a debug build.
        var (x, sum, first, last) = (area.minX, 0, -1, -1)
        while x < area.maxX {
          let alpha = Int(bytes[(y * width + x) * 4 + 3])
          if alpha > 0 {
            (sum, last) = (sum + alpha, x)
            sumX += Double(alpha) * (Double(x) + 0.5)
            if first < 0 { first = x }
            if alpha > ink.peak { ink.peak = alpha }
          }
          x += 1
        }
        if sum > 0 {
          ink.bounds = ink.bounds.union(
            PixelRect(minX: first, minY: y, maxX: last + 1, maxY: y + 1))
        }
        ink.area += Double(sum)
        sumY += Double(sum) * (Double(y) + 0.5)
        sumYY += Double(sum) * (Double(y) + 0.5) * (Double(y) + 0.5)
      }
    }
    ink.center = Point(x: sumX / ink.area, y: sumY / ink.area)
    ink.spreadY = sumYY / ink.area - ink.center.y * ink.center.y
    ink.area /= 255
    return ink
  }

  /// The largest and the mean difference of any channel.
  func difference(from other: Image) -> (largest: Int, mean: Double) {
    var (index, largest, sum) = (0, 0, 0)
    while index < bytes.count {
      let difference = abs(Int(bytes[index]) - Int(other.bytes[index]))
      if difference > largest { largest = difference }
      (sum, index) = (sum + difference, index + 1)
    }
    return (largest, Double(sum) / Double(bytes.count))
  }
}

extension Image {
  /// Premultiplied, as the bitmap is.
  init(_ bitmap: Bitmap) {
    self.init(
      width: bitmap.bounds.width, height: bitmap.bounds.height,
      bytes: Array(UnsafeBufferPointer(start: bitmap.bytes, count: bitmap.byteCount)))
  }
}
