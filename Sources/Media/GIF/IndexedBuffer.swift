import Raster

/// ffmpeg's `pal8`: one palette index for each pixel, and then the palette as B, G, R, A.
final class IndexedBuffer: FrameBuffer {
  /// How to show one pixel: as `near`, with a `share` of `far` mixed in by an ordered dither.
  private struct Recipe {
    var pixel: UInt32 = 0
    var near = Palette.clearIndex
    var far = Palette.clearIndex
    var share: Float = 0

    @inline(__always) func index(x: Int, y: Int) -> UInt8 {
      share > 0 && ditherThreshold(x: x, y: y) < share ? far : near
    }
  }

  private static let slotBits: UInt32 = 15
  /// A prime near 2^32 divided by the golden ratio, for Knuth's multiplicative hash.
  private static let hashFactor: UInt32 = 0x9E37_79B1

  private let palette: Palette
  private var frame: [UInt8]
  /// The latest recipe for each hash of a pixel. The initial ones are right for the clear pixel.
  private var recipes = [Recipe](repeating: Recipe(), count: 1 << slotBits)

  init(canvas: PixelRect, palette: Palette) {
    self.palette = palette
    frame = Array(repeating: 0, count: canvas.width * canvas.height)
    for index in 0..<256 {
      let color = index < palette.colors.count ? palette.colors[index] : .zero
      let alpha: UInt8 = index == Palette.clearIndex ? 0 : 255
      frame += [UInt8(color.z), UInt8(color.y), UInt8(color.x), alpha]
    }
  }

  func update(from bitmap: Bitmap, damage: Damage) {
    // Most pixels are like the one before.
    var recipe = Recipe()
    frame.withUnsafeMutableBufferPointer { indices in
      for band in damage.bands {
        for y in band.rows {
          let pixels = bitmap.pixels(x: 0, y: y)
          let rowStart = y * bitmap.bounds.width
          for x in band.minX..<band.maxX {
            if pixels[x] != recipe.pixel { recipe = cachedRecipe(for: pixels[x]) }
            indices[rowStart &+ x] = recipe.index(x: x, y: y)
          }
        }
      }
    }
  }

  @inline(__always) private func cachedRecipe(for pixel: UInt32) -> Recipe {
    let slot = Int((pixel &* Self.hashFactor) >> (32 - Self.slotBits))
    if recipes[slot].pixel != pixel { recipes[slot] = makeRecipe(for: pixel) }
    return recipes[slot]
  }

  private func makeRecipe(for pixel: UInt32) -> Recipe {
    guard Palette.shows(pixel) else { return Recipe(pixel: pixel) }
    let color = Palette.straight(pixel)
    let near = palette.nearest(to: color)
    guard near.squaredDistance > palette.tolerance, palette.colors.count > 1 else {
      return Recipe(pixel: pixel, near: UInt8(near.index))
    }
    // The partner lies on the colour's other side, so a mix of the two comes closer than either.
    let miss = color - palette.colors[near.index]
    let far = palette.nearest(to: color + miss, except: near.index)
    let step = palette.colors[far.index] - palette.colors[near.index]
    let share = (miss * step).sum() / (step * step).sum()
    return Recipe(pixel: pixel, near: UInt8(near.index), far: UInt8(far.index), share: share)
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try frame.withUnsafeBytes(body)
  }
}
