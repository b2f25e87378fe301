import Raster

/// ffmpeg's `pal8`: one palette index for each pixel, and then the palette as B, G, R, A.
final class IndexedBuffer: FrameBuffer {
  /// How to show one colour: as `near`, with `far` mixed in by an ordered dither.
  private struct Recipe {
    var pixel: UInt32 = 0
    var near = Palette.clearIndex
    var far = Palette.clearIndex
    var share: Float = 0
  }

  private static let recipeBits: UInt32 = 15

  private let palette: Palette
  private var frame: [UInt8]
  /// The latest recipe for each hash of a pixel. The initial ones are right for the clear pixel.
  private var recipes = [Recipe](repeating: Recipe(), count: 1 << recipeBits)

  init(canvas: PixelRect, palette: Palette) {
    self.palette = palette
    frame = Array(repeating: 0, count: canvas.width * canvas.height)
    for index in 0..<256 {
      let color = index < palette.colors.count ? palette.colors[index] : .zero
      frame += [
        UInt8(color.z), UInt8(color.y), UInt8(color.x), index == Palette.clearIndex ? 0 : 255,
      ]
    }
  }

  func update(from bitmap: Bitmap, damage: Damage) {
    var recipe = Recipe()
    frame.withUnsafeMutableBufferPointer { frame in
      for band in damage.bands {
        for y in band.rows {
          let (pixels, start) = (bitmap.pixels(x: 0, y: y), y * bitmap.bounds.width)
          for x in band.minX..<band.maxX {
            if pixels[x] != recipe.pixel {
              let slot = Self.slot(of: pixels[x])
              if recipes[slot].pixel != pixels[x] {
                recipes[slot] = Self.recipe(for: pixels[x], in: palette)
              }
              recipe = recipes[slot]
            }
            frame[start &+ x] =
              recipe.share > 0 && ditherThreshold(x: x, y: y) < recipe.share
              ? recipe.far : recipe.near
          }
        }
      }
    }
  }

  private static func slot(of pixel: UInt32) -> Int {
    Int((pixel &* 0x9E37_79B1) >> (32 - recipeBits))
  }

  private static func recipe(for pixel: UInt32, in palette: Palette) -> Recipe {
    guard pixel >> 24 >= 128 else { return Recipe(pixel: pixel) }
    let color = Palette.straight(pixel)
    let (near, error) = palette.nearest(to: color)
    guard error > palette.ditherThreshold, palette.colors.count > 1 else {
      return Recipe(pixel: pixel, near: UInt8(near))
    }
    // The partner lies on the colour's other side, so that a mix of the two comes closer than either.
    let miss = color - palette.colors[near]
    let far = palette.nearest(to: color + miss, except: near).index
    let step = palette.colors[far] - palette.colors[near]
    return Recipe(
      pixel: pixel, near: UInt8(near), far: UInt8(far),
      share: (miss * step).sum() / (step * step).sum())
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try frame.withUnsafeBytes(body)
  }
}
