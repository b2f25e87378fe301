internal import CISAL
internal import CKernels
internal import CZlib
import Platform
import Raster
import Support

/// A PNG that is deflated in strips, one for each band of damage. Strips that did not change are kept as they are.
///
/// That works because each strip ends on a full flush, its first row is not filtered against the row above, and it is
/// an IDAT chunk of its own. Only the Adler-32 of the whole stream is left to combine.
final class StripPNGBuffer: FrameBuffer {
  private struct Strip {
    var chunk: [UInt8] = []
    var adler: UInt32 = 1
    var rawSize = 0
  }

  private let canvas: PixelRect
  private let pixelSize: Int
  private let header: [UInt8]
  private var strips: [Strip]
  private var file: [UInt8] = []
  /// The latest strip of one colour. Most strips of a frame are the same as it, so it is worth deflating well.
  private var flat: (pixel: UInt32, rows: Int, strip: Strip)?
  private let workspace: UnsafeMutablePointer<UInt8>
  private let rowSize: Int
  private let deflatedCapacity: Int

  init(_ source: FrameSource) {
    canvas = source.canvas
    pixelSize = source.isOpaque ? 3 : 4
    rowSize = canvas.width * pixelSize
    let format: [UInt8] = [8, source.isOpaque ? 2 : 6, 0, 0, 0]
    header =
      PNG.signature
      + PNG.chunk("IHDR", PNG.bigEndian(canvas.width) + PNG.bigEndian(canvas.height) + format)
      + PNG.chunk("sRGB", [0]) + PNG.textChunk(source.metadata) + PNG.chunk("IDAT", [0x78, 0x01])
    strips = Damage(canvas: canvas).bands.map { _ in Strip() }
    let rawCapacity = (rowSize + 1) * Damage.bandHeight
    deflatedCapacity = rawCapacity * 2 + 1024
    workspace = .allocate(
      capacity: tfx_deflate_scratch_size + 2 * rowSize + rawCapacity + deflatedCapacity)
  }

  deinit { workspace.deallocate() }

  func update(from bitmap: Bitmap, damage: Damage) throws {
    guard !damage.isEmpty else { return }
    for (index, band) in damage.bands.enumerated() where !band.isEmpty {
      strips[index] =
        try flatStrip(band.rows, of: bitmap) ?? encode(band.rows, of: bitmap, isFlat: false)
    }
    file.removeAll(keepingCapacity: true)
    file += header
    for strip in strips { file += strip.chunk }
    // 03 00 is an empty last block.
    file += PNG.chunk("IDAT", [0x03, 0x00] + PNG.bigEndian(combinedAdler))
    file += PNG.chunk("IEND", [])
  }

  private func flatStrip(_ rows: Range<Int>, of bitmap: Bitmap) throws -> Strip? {
    let start = bitmap.pixels(x: 0, y: rows.lowerBound)
    guard areEqual(start, start + 1, byteCount: rows.count * bitmap.stride - 4) else { return nil }
    if flat?.pixel != start.pointee || flat?.rows != rows.count {
      flat = (start.pointee, rows.count, try encode(rows, of: bitmap, isFlat: true))
    }
    return flat?.strip
  }

  private func encode(_ rows: Range<Int>, of bitmap: Bitmap, isFlat: Bool) throws -> Strip {
    var (row, above) = (
      workspace + tfx_deflate_scratch_size, workspace + tfx_deflate_scratch_size + rowSize
    )
    let raw = above + rowSize
    var end = raw
    for y in rows {
      (pixelSize == 3 ? tfx_drop_alpha : tfx_unpremultiply)(
        row, bitmap.address(x: 0, y: y), canvas.width)
      if y == rows.lowerBound {
        end[0] = 1  // Sub
        (end + 1).update(from: row, count: pixelSize)
        tfx_subtract(end + 1 + pixelSize, row + pixelSize, row, rowSize - pixelSize)
      } else {
        end[0] = 2  // Up
        tfx_subtract(end + 1, row, above, rowSize)
      }
      end += rowSize + 1
      swap(&row, &above)
    }
    let size =
      isFlat
      ? tfx_deflate_flat_strip(raw, end - raw, end, deflatedCapacity)
      : tfx_deflate_strip(raw, end - raw, end, deflatedCapacity, workspace)
    guard size >= 0 else { throw Problem("a frame could not be compressed", kind: .failure) }
    return Strip(
      chunk: PNG.chunk("IDAT", UnsafeBufferPointer(start: end, count: size)),
      adler: isal_adler32(1, raw, UInt64(end - raw)),
      rawSize: end - raw)
  }

  private var combinedAdler: uLong {
    strips.reduce(1) { sum, strip in adler32_combine(sum, uLong(strip.adler), strip.rawSize) }
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try file.withUnsafeBytes(body)
  }
}
