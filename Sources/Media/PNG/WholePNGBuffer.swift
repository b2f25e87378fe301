internal import CPNG
import Raster
import Support

/// A PNG written whole by libpng: smaller than strips, and far slower.
final class WholePNGBuffer: FrameBuffer {
  /// The signature and IHDR, which must come first.
  private static let headerSize = 33

  private let source: FrameSource
  private let isFast: Bool
  private var file: [UInt8] = []

  /// `isFast` leaves out the search for each row's best filter.
  init(_ source: FrameSource, isFast: Bool) {
    self.source = source
    self.isFast = isFast
  }

  func update(from bitmap: Bitmap, damage: Damage) throws {
    guard !damage.isEmpty else { return }
    let pixels = UnsafeMutablePointer<UInt8>.allocate(capacity: bitmap.byteCount)
    defer { pixels.deallocate() }
    let pixelCount = bitmap.bounds.width * bitmap.bounds.height
    PNG.convert(pixelCount, from: bitmap.bytes, to: pixels, isOpaque: source.isOpaque)

    var image = png_image.blank
    image.width = png_uint_32(bitmap.bounds.width)
    image.height = png_uint_32(bitmap.bounds.height)
    image.format = source.isOpaque ? tfx_png_rgb : tfx_png_rgba
    image.flags = isFast ? png_uint_32(PNG_IMAGE_FLAG_FAST) : 0

    var size = tfx_png_size_bound(image)
    let encoded = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: size)
    defer { encoded.deallocate() }
    let status = png_image_write_to_memory(&image, encoded.baseAddress, &size, 0, pixels, 0, nil)
    guard status != 0 else {
      throw Problem("libpng could not write a frame: \(image.problem)", kind: .failure)
    }

    file = Array(encoded[..<Self.headerSize])
    file += PNG.textChunk(source.metadata)
    file += encoded[Self.headerSize..<size]
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try file.withUnsafeBytes(body)
  }
}
