internal import CISAL
internal import CKernels
internal import CZlib
import Platform
import Raster
import Support

/// A PNG that is deflated in strips, one for each band of damage. Strips that did not change are
/// kept as they are.
///
/// That works because each strip ends on a full flush, its first row is not filtered against the
/// row above, and it is an IDAT chunk of its own. Only the Adler-32 of the whole stream is left to
/// combine.
final class StripPNGBuffer: FrameBuffer {
  /// RFC 1950: deflate with a window of 32 KB, at its fastest level.
  private static let zlibHeader: [UInt8] = [0x78, 0x01]
  /// RFC 1951: an empty block that is marked as the last.
  private static let lastBlock: [UInt8] = [0x03, 0x00]

  private let header: [UInt8]
  private let encoder: StripEncoder
  private var strips: [Strip]
  private var file: [UInt8] = []

  init(_ source: FrameSource) {
    header = Self.header(for: source)
    encoder = StripEncoder(width: source.canvas.width, isOpaque: source.isOpaque)
    strips = Array(repeating: Strip(), count: Damage(canvas: source.canvas).bands.count)
  }

  /// All that comes before the first strip.
  private static func header(for source: FrameSource) -> [UInt8] {
    let bitDepth: UInt8 = 8
    let rgb: UInt8 = 2
    let rgba: UInt8 = 6
    let perceptualIntent: UInt8 = 0

    var description = PNG.bigEndian(source.canvas.width) + PNG.bigEndian(source.canvas.height)
    description += [bitDepth, source.isOpaque ? rgb : rgba]
    // The standard compression and filters, and no interlacing.
    description += [0, 0, 0]

    var header = PNG.signature
    header += PNG.chunk("IHDR", description)
    header += PNG.chunk("sRGB", [perceptualIntent])
    header += PNG.textChunk(source.metadata)
    header += PNG.chunk("IDAT", zlibHeader)
    return header
  }

  func update(from bitmap: Bitmap, damage: Damage) throws {
    guard !damage.isEmpty else { return }
    for (index, band) in damage.bands.enumerated() where !band.isEmpty {
      strips[index] = try encoder.strip(band.rows, of: bitmap)
    }
    file.removeAll(keepingCapacity: true)
    file += header
    var adler = Strip.emptyAdler
    for strip in strips {
      file += strip.chunk
      adler = UInt32(adler32_combine(uLong(adler), uLong(strip.adler), strip.filteredSize))
    }
    file += PNG.chunk("IDAT", Self.lastBlock + PNG.bigEndian(adler))
    file += PNG.endChunk
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try file.withUnsafeBytes(body)
  }
}

/// Some rows as an IDAT chunk, with the sum and the size of the bytes that it inflates to.
private struct Strip {
  /// The Adler-32 of no bytes.
  static let emptyAdler: UInt32 = 1

  var chunk: [UInt8] = []
  var adler = emptyAdler
  var filteredSize = 0
}

/// Filters and deflates strips, in memory that it keeps for that.
private final class StripEncoder {
  /// A strip of one colour.
  private struct FlatStrip {
    let pixel: UInt32
    let rowCount: Int
    let strip: Strip
  }

  /// The filter that takes from each byte that of the pixel on its left.
  private static let subFilter: UInt8 = 1
  /// The filter that takes from each byte that of the pixel above.
  private static let upFilter: UInt8 = 2

  private let width: Int
  private let isOpaque: Bool
  private let pixelSize: Int
  private let rowSize: Int
  private let deflatedCapacity: Int
  /// One allocation, which the pointers below divide.
  private let scratch: UnsafeMutablePointer<UInt8>
  private let twoRows: UnsafeMutablePointer<UInt8>
  private let filtered: UnsafeMutablePointer<UInt8>
  private let deflated: UnsafeMutablePointer<UInt8>
  /// Most strips of a frame are the same as this one, so it is worth deflating well.
  private var latestFlat: FlatStrip?

  init(width: Int, isOpaque: Bool) {
    self.width = width
    self.isOpaque = isOpaque
    pixelSize = isOpaque ? 3 : 4
    rowSize = width * pixelSize
    // Each row opens with a byte that names its filter.
    let filteredCapacity = (1 + rowSize) * Damage.bandHeight
    deflatedCapacity = filteredCapacity * 2 + 1024
    scratch = .allocate(
      capacity: tfx_deflate_scratch_size + 2 * rowSize + filteredCapacity + deflatedCapacity)
    twoRows = scratch + tfx_deflate_scratch_size
    filtered = twoRows + 2 * rowSize
    deflated = filtered + filteredCapacity
  }

  deinit { scratch.deallocate() }

  func strip(_ rows: Range<Int>, of bitmap: Bitmap) throws -> Strip {
    // The pixels are all alike if each equals the next.
    let first = bitmap.pixels(x: 0, y: rows.lowerBound)
    let allButOne = rows.count * bitmap.stride - MemoryLayout<UInt32>.size
    guard areEqual(first, first + 1, byteCount: allButOne) else {
      return try encode(rows, of: bitmap, isFlat: false)
    }
    if let latestFlat, latestFlat.pixel == first.pointee, latestFlat.rowCount == rows.count {
      return latestFlat.strip
    }
    let strip = try encode(rows, of: bitmap, isFlat: true)
    latestFlat = FlatStrip(pixel: first.pointee, rowCount: rows.count, strip: strip)
    return strip
  }

  private func encode(_ rows: Range<Int>, of bitmap: Bitmap, isFlat: Bool) throws -> Strip {
    let filteredSize = filter(rows, of: bitmap)
    let deflatedSize =
      if isFlat {
        tfx_deflate_flat_strip(filtered, filteredSize, deflated, deflatedCapacity)
      } else {
        tfx_deflate_strip(filtered, filteredSize, deflated, deflatedCapacity, scratch)
      }
    guard deflatedSize >= 0 else {
      throw Problem("a frame could not be compressed", kind: .failure)
    }
    return Strip(
      chunk: PNG.chunk("IDAT", UnsafeBufferPointer(start: deflated, count: deflatedSize)),
      adler: isal_adler32(Strip.emptyAdler, filtered, UInt64(filteredSize)),
      filteredSize: filteredSize)
  }

  /// Fills `filtered`, and returns how many bytes of it that took.
  private func filter(_ rows: Range<Int>, of bitmap: Bitmap) -> Int {
    var row = twoRows
    var above = twoRows + rowSize
    var line = filtered
    for y in rows {
      PNG.convert(width, from: bitmap.address(x: 0, y: y), to: row, isOpaque: isOpaque)
      let differences = line + 1
      if y == rows.lowerBound {
        line[0] = Self.subFilter
        differences.update(from: row, count: pixelSize)
        tfx_subtract(differences + pixelSize, row + pixelSize, row, rowSize - pixelSize)
      } else {
        line[0] = Self.upFilter
        tfx_subtract(differences, row, above, rowSize)
      }
      line = differences + rowSize
      swap(&row, &above)
    }
    return line - filtered
  }
}
