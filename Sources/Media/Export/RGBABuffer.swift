internal import CKernels
import Raster

/// R, G, B and straight alpha.
final class RGBABuffer: FrameBuffer {
  private let isOpaque: Bool
  private let underClear: UInt32?
  private var pixels: Bitmap?

  /// With `underClear`, clear pixels take the colour of the ink near them, or else that colour, and not black.
  init(isOpaque: Bool, underClear: Color? = nil) {
    self.isOpaque = isOpaque
    self.underClear = underClear.map {
      Color(red: $0.red, green: $0.green, blue: $0.blue).pixel & 0xFF_FFFF
    }
  }

  func update(from bitmap: Bitmap, damage: Damage) {
    // Opaque pixels are the same premultiplied or not, and the painter keeps them until they are written.
    guard !isOpaque else { return pixels = bitmap }
    let straight = pixels ?? Bitmap(bitmap.bounds, format: .color)
    pixels = straight
    for band in damage.bands where !band.isEmpty {
      for y in band.rows {
        tfx_unpremultiply(
          straight.address(x: band.minX, y: y), bitmap.address(x: band.minX, y: y), band.width)
      }
      guard let underClear else { continue }
      for left in stride(
        from: band.minX & ~(Damage.bandHeight - 1), to: band.maxX, by: Damage.bandHeight)
      {
        colorClearPixels(
          in: PixelRect(
            minX: left, minY: band.minY, maxX: left + Damage.bandHeight,
            maxY: band.minY + Damage.bandHeight),
          of: bitmap, straight, underClear)
      }
    }
  }

  /// Works down from a square to its quarters, each taking the mean of its own ink if it has any.
  private func colorClearPixels(
    in square: PixelRect, of bitmap: Bitmap, _ straight: Bitmap, _ outer: UInt32
  ) {
    let area = square.intersection(bitmap.bounds)
    var sum = SIMD4<UInt32>.zero
    for y in area.rows {
      let row = bitmap.pixels(x: 0, y: y)
      for x in area.minX..<area.maxX {
        sum &+= SIMD4(row[x] & 255, row[x] >> 8 & 255, row[x] >> 16 & 255, row[x] >> 24)
      }
    }
    let color =
      sum.w == 0
      ? outer : sum.x * 255 / sum.w | (sum.y * 255 / sum.w) << 8 | (sum.z * 255 / sum.w) << 16
    if sum.w > 0, square.width > 4 {
      let half = square.width / 2
      for corner in 0..<4 {
        let quarter = PixelRect(maxX: half, maxY: half).offsetBy(
          dx: square.minX + corner % 2 * half, dy: square.minY + corner / 2 * half)
        colorClearPixels(in: quarter, of: bitmap, straight, color)
      }
      return
    }
    for y in area.rows {
      let row = straight.pixels(x: 0, y: y)
      for x in area.minX..<area.maxX where row[x] >> 24 == 0 { row[x] = color }
    }
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try body(UnsafeRawBufferPointer(start: pixels?.bytes, count: pixels?.byteCount ?? 0))
  }
}
