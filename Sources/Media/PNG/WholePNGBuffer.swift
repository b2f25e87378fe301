internal import CKernels
internal import CPNG
import Raster
import Support

/// A PNG written whole by libpng: smaller than strips, and far slower.
final class WholePNGBuffer: FrameBuffer {
  private let source: FrameSource
  private let isFast: Bool
  private var file: [UInt8] = []

  /// `isFast` leaves out the search for each row's best filter.
  init(_ source: FrameSource, isFast: Bool) { (self.source, self.isFast) = (source, isFast) }

  func update(from bitmap: Bitmap, damage: Damage) throws {
    guard !damage.isEmpty else { return }
    let count = bitmap.bounds.width * bitmap.bounds.height
    let pixels = UnsafeMutablePointer<UInt8>.allocate(capacity: count * 4)
    defer { pixels.deallocate() }
    (source.isOpaque ? tfx_drop_alpha : tfx_unpremultiply)(pixels, bitmap.bytes, count)

    var image = png_image()
    image.version = png_uint_32(PNG_IMAGE_VERSION)
    (image.width, image.height) = (
      png_uint_32(bitmap.bounds.width), png_uint_32(bitmap.bounds.height)
    )
    image.format = source.isOpaque ? tfx_png_rgb : tfx_png_rgba
    image.flags = isFast ? png_uint_32(PNG_IMAGE_FLAG_FAST) : 0
    var size = tfx_png_size_bound(image)
    let encoded = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: size)
    defer { encoded.deallocate() }
    guard png_image_write_to_memory(&image, encoded.baseAddress, &size, 0, pixels, 0, nil) != 0
    else {
      throw Problem("libpng could not write a frame: \(image.problem)", kind: .failure)
    }
    // The signature and IHDR, which must come first, take 33 bytes.
    file = encoded[..<33] + PNG.textChunk(source.metadata) + encoded[33..<size]
  }

  func withBytes(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try file.withUnsafeBytes(body)
  }
}

extension png_image {
  var problem: String {
    withUnsafeBytes(of: message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
  }
}
