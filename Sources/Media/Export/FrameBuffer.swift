internal import CKernels
import Raster

/// A frame in an encoder's own pixel format. Only damaged parts are converted again.
protocol FrameBuffer: AnyObject {
  func update(from bitmap: Bitmap, damage: Damage) throws
  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws
}

/// Joins a buffer to whatever writes it.
final class BufferEncoder: FrameEncoder {
  private let buffer: any FrameBuffer
  private let send: (UnsafeRawBufferPointer, _ frame: Int) throws -> Void

  init(_ buffer: any FrameBuffer, send: @escaping (UnsafeRawBufferPointer, _ frame: Int) throws -> Void) {
    (self.buffer, self.send) = (buffer, send)
  }

  func update(from bitmap: Bitmap, damage: Damage) throws { try buffer.update(from: bitmap, damage: damage) }
  func write(frame: Int) throws { try buffer.withBytes { try send($0, frame) } }
}

/// R, G, B and straight alpha.
final class RGBABuffer: FrameBuffer {
  private let isOpaque: Bool
  private let underClear: UInt32?
  private var pixels: Bitmap?

  /// With `underClear`, clear pixels take the colour of the ink near them, or else that colour, and not black.
  init(isOpaque: Bool, underClear: Color? = nil) {
    self.isOpaque = isOpaque
    self.underClear = underClear.map { Color(red: $0.red, green: $0.green, blue: $0.blue).pixel & 0xFF_FFFF }
  }

  func update(from bitmap: Bitmap, damage: Damage) {
    // Opaque pixels are the same premultiplied or not, and the painter keeps them until they are written.
    guard !isOpaque else { return pixels = bitmap }
    let straight = pixels ?? Bitmap(bitmap.bounds, format: .color)
    pixels = straight
    for band in damage.bands where !band.isEmpty {
      for y in band.rows {
        tfx_unpremultiply(straight.address(x: band.minX, y: y), bitmap.address(x: band.minX, y: y), band.width)
      }
      guard let underClear else { continue }
      for left in stride(from: band.minX & ~(Damage.bandHeight - 1), to: band.maxX, by: Damage.bandHeight) {
        colorClearPixels(
          in: PixelRect(
            minX: left, minY: band.minY, maxX: left + Damage.bandHeight, maxY: band.minY + Damage.bandHeight),
          of: bitmap, straight, underClear)
      }
    }
  }

  /// Works down from a square to its quarters, each taking the mean of its own ink if it has any.
  private func colorClearPixels(in square: PixelRect, of bitmap: Bitmap, _ straight: Bitmap, _ outer: UInt32) {
    let area = square.intersection(bitmap.bounds)
    var sum = SIMD4<UInt32>.zero
    for y in area.rows {
      let row = bitmap.pixels(x: 0, y: y)
      for x in area.minX..<area.maxX {
        sum &+= SIMD4(row[x] & 255, row[x] >> 8 & 255, row[x] >> 16 & 255, row[x] >> 24)
      }
    }
    let color = sum.w == 0 ? outer : sum.x * 255 / sum.w | (sum.y * 255 / sum.w) << 8 | (sum.z * 255 / sum.w) << 16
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

/// Planar 4:2:0 in BT.709 limited range. Left to itself, ffmpeg would use BT.601 and shift brand colours.
final class YUVBuffer: FrameBuffer {
  private var planes: [UInt8]

  private let hasAlpha: Bool

  init(canvas: PixelRect, hasAlpha: Bool = false) {
    self.hasAlpha = hasAlpha
    planes = Array(repeating: 0, count: canvas.width * canvas.height * (hasAlpha ? 5 : 3) / 2)
  }

  func update(from bitmap: Bitmap, damage: Damage) {
    let (width, area) = (bitmap.bounds.width, bitmap.bounds.width * bitmap.bounds.height)
    planes.withUnsafeMutableBufferPointer { planes in
      guard let luma = planes.baseAddress else { return }
      for band in damage.bands {
        for y in stride(from: band.minY, to: band.maxY, by: 2) {
          let (row, blue) = (luma + y * width + band.minX, luma + area + y * width / 4 + band.minX / 2)
          let (upper, lower) = (bitmap.pixels(x: band.minX, y: y), bitmap.pixels(x: band.minX, y: y + 1))
          if hasAlpha {
            tfx_to_yuva420(upper, lower, band.width, row, row + area * 3 / 2, width, blue, blue + area / 4)
          } else {
            tfx_to_yuv420(upper, lower, band.width, row, row + width, blue, blue + area / 4)
          }
        }
      }
    }
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws { try planes.withUnsafeBytes(body) }
}
