internal import CPNG
import Raster
import Support

/// Reads picture files: PNG through libpng, and other formats by having ffmpeg turn them into PNG.
package enum PictureReader {
  /// How each format that is handed to ffmpeg begins, and the reader that ffmpeg is held to.
  private static let formats: [(magic: [UInt8], offset: Int, reader: String)] = [
    ([0xFF, 0xD8, 0xFF], 0, "jpeg_pipe"), (Array("WEBP".utf8), 8, "webp_pipe"),
  ]

  package static let extensions = ["png", "jpg", "jpeg", "webp"]

  package static func read(_ path: String, ffmpeg: () throws -> FFmpeg) throws -> Bitmap {
    let bytes = try Files.read(path)
    if bytes.starts(with: PNG.signature) { return try decode(png: bytes, name: path) }
    guard let format = formats.first(where: { bytes.dropFirst($0.offset).starts(with: $0.magic) }) else {
      throw Problem("\(path.quoted) is not a PNG, JPEG or WebP picture", fix: "Save it in one of those formats.")
    }
    let ending = try ffmpeg().start(
      [
        "-err_detect", "explode", "-max_pixels", "\(Limits.picturePixels)", "-f", format.reader, "-i", "file:\(path)",
        "-frames:v", "1",
      ]
        + [
          "-sws_flags", "bicubic+accurate_rnd+full_chroma_int", "-pix_fmt", "rgba", "-c:v", "png", "-compression_level",
          "0",
        ]
        + ["-f", "image2pipe", "pipe:1"], outputLimit: .max
    ).finish()
    guard ending.status == 0, !ending.output.isEmpty else {
      throw Problem(
        "ffmpeg cannot read \(path.quoted): \(ending.lastWords)",
        fix: "Check that it is whole and has at most 100 megapixels.")
    }
    return try decode(png: ending.output, name: path)
  }

  package static func decode(png bytes: [UInt8], name: String) throws -> Bitmap {
    var image = png_image()
    image.version = png_uint_32(PNG_IMAGE_VERSION)
    defer { png_image_free(&image) }
    func damaged() -> Problem { Problem("\(name.quoted) is a damaged PNG: \(image.problem)", fix: "Export it again.") }
    return try bytes.withUnsafeBytes { bytes in
      guard png_image_begin_read_from_memory(&image, bytes.baseAddress, bytes.count) != 0 else { throw damaged() }
      let (width, height) = (Int(image.width), Int(image.height))
      guard width * height <= Limits.picturePixels else {
        throw Limits.exceeded("\(name.quoted) is \(width)x\(height)", limit: "100 megapixels")
      }
      image.format = tfx_png_rgba
      // libpng would take 16-bit files without colour information as linear light, and brighten them.
      image.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
      let bitmap = Bitmap(PixelRect(maxX: width, maxY: height), format: .color)
      guard png_image_finish_read(&image, nil, bitmap.bytes, 0, nil) != 0 else { throw damaged() }
      bitmap.premultiply()
      return bitmap
    }
  }
}
