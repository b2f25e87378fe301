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
  private var pixels: Bitmap?

  init(isOpaque: Bool) { self.isOpaque = isOpaque }

  func update(from bitmap: Bitmap, damage: Damage) {
    // Opaque pixels are the same premultiplied or not, and the painter keeps them until they are written.
    guard !isOpaque else { return pixels = bitmap }
    let straight = pixels ?? Bitmap(bitmap.bounds, format: .color)
    pixels = straight
    for band in damage.bands {
      for y in band.rows {
        tfx_unpremultiply(straight.address(x: band.minX, y: y), bitmap.address(x: band.minX, y: y), band.width)
      }
    }
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try body(UnsafeRawBufferPointer(start: pixels?.bytes, count: pixels?.byteCount ?? 0))
  }
}

/// Planar 4:2:0 in BT.709 limited range. Left to itself, ffmpeg would use BT.601 and shift brand colours.
final class YUVBuffer: FrameBuffer {
  private var planes: [UInt8]

  init(canvas: PixelRect) { planes = Array(repeating: 0, count: canvas.width * canvas.height * 3 / 2) }

  func update(from bitmap: Bitmap, damage: Damage) {
    let (width, area) = (bitmap.bounds.width, bitmap.bounds.width * bitmap.bounds.height)
    planes.withUnsafeMutableBufferPointer { planes in
      guard let luma = planes.baseAddress else { return }
      for band in damage.bands {
        for y in stride(from: band.minY, to: band.maxY, by: 2) {
          let (row, blue) = (luma + y * width + band.minX, luma + area + y * width / 4 + band.minX / 2)
          tfx_to_yuv420(
            bitmap.pixels(x: band.minX, y: y), bitmap.pixels(x: band.minX, y: y + 1), band.width, row, row + width,
            blue, blue + area / 4)
        }
      }
    }
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws { try planes.withUnsafeBytes(body) }
}
