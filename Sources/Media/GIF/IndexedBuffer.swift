internal import CKernels
import Raster

/// One palette index for each pixel. Its bytes are ffmpeg's `pal8`, which has the palette after
/// them as B, G, R, A.
final class IndexedBuffer: FrameBuffer {
  private static let ditherSide = 8
  /// The order, from 0 to 63, in which the pixels of a square take a second colour.
  private static let ditherRanks: [[UInt8]] = (0..<ditherSide).map { y in
    (0..<ditherSide).map { x in UInt8(ditherThreshold(x: x, y: y) * 64) }
  }

  private let palette: Palette
  /// Row after row, and then the palette.
  private(set) var bytes: [UInt8]
  /// The latest recipe for each hash of a pixel.
  private var recipes: [tfx_recipe]

  init(canvas: PixelRect, palette: Palette) {
    self.palette = palette
    let clear = tfx_recipe(pixel: 0, near: palette.clearIndex, far: 0, share: 0)
    recipes = Array(repeating: clear, count: 1 << tfx_recipe_bits)
    let pixelCount = canvas.width * canvas.height
    bytes = Array(repeating: palette.clearIndex, count: pixelCount + 4 * 256)
    for index in 0..<256 {
      let color = index < palette.colors.count ? palette.colors[index] : .zero
      let alpha: UInt8 = index == palette.clearIndex ? 0 : 255
      let start = pixelCount + 4 * index
      let entry = [UInt8(color.z), UInt8(color.y), UInt8(color.x), alpha]
      bytes.replaceSubrange(start..<start + 4, with: entry)
    }
  }

  func update(from bitmap: Bitmap, damage: Damage) {
    let rowLength = bitmap.bounds.width
    bytes.withUnsafeMutableBufferPointer { indices in
      guard let indices = indices.baseAddress else { return }
      for band in damage.bands where !band.isEmpty {
        let width = band.width
        for y in band.rows {
          tfx_index_pixels(
            indices + y * rowLength + band.minX, bitmap.pixels(x: band.minX, y: y),
            width, band.minX, Self.ditherRanks[y % Self.ditherSide], palette.table.pointer,
            palette.tolerance, &recipes)
        }
      }
    }
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try bytes.withUnsafeBytes(body)
  }
}
