internal import CKernels
import Raster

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
          let (row, blue) = (
            luma + y * width + band.minX, luma + area + y * width / 4 + band.minX / 2
          )
          let (upper, lower) = (
            bitmap.pixels(x: band.minX, y: y), bitmap.pixels(x: band.minX, y: y + 1)
          )
          if hasAlpha {
            tfx_to_yuva420(
              upper, lower, band.width, row, row + area * 3 / 2, width, blue, blue + area / 4)
          } else {
            tfx_to_yuv420(upper, lower, band.width, row, row + width, blue, blue + area / 4)
          }
        }
      }
    }
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try planes.withUnsafeBytes(body)
  }
}
