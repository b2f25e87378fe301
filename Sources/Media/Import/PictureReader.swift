internal import CPNG
import Platform
import Raster
import Support

/// Reads picture files: PNG through libpng, and other formats by having ffmpeg turn them into PNG.
package enum PictureReader {
  package static let extensions = ["png", "jpg", "jpeg", "webp", "svg"]

  /// An SVG is drawn large enough for a place of `size` pixels.
  package static func read(_ path: String, size: Double, ffmpeg: () throws -> FFmpeg) throws
    -> Bitmap
  {
    let bytes = try Files.read(path)
    if bytes.starts(with: PNG.signature) {
      return try decode(png: bytes, name: path).turned(Orientation(in: bytes, after: "eXIf"))
    }
    let input: [String]
    var orientation = Orientation.upright
    if bytes.starts(with: [0xFF, 0xD8, 0xFF]) {
      (input, orientation) = (
        ["-f", "jpeg_pipe"], Orientation(in: bytes.prefix(1 << 17), after: "Exif\0\0")
      )
    } else if bytes.dropFirst(8).starts(with: "WEBP".utf8) {
      input = ["-f", "webp_pipe"]
    } else if bytes.prefix(4096).firstRange(of: "<svg".utf8) != nil {
      try refuseLinks(inSVG: bytes, name: path)
      // The reader takes the file in one piece only if it is told the size.
      input = [
        "-f", "svg_pipe", "-frame_size", "\(bytes.count)", "-width",
        "\(Int((2 * size).clamped(to: 16...4096)))",
        "-keep_ar", "1",
      ]
    } else {
      throw Problem(
        "\(path.quoted) is not a PNG, JPEG, WebP or SVG picture",
        fix: "Save it in one of those formats.")
    }
    let ending = try ffmpeg().start(
      [
        "-protocol_whitelist", "file", "-noautorotate", "-err_detect", "explode", "-max_pixels",
        "\(Limits.picturePixels)",
      ] + input
        + [
          "-i", "file:\(path)", "-frames:v", "1", "-sws_flags",
          "bicubic+accurate_rnd+full_chroma_int", "-pix_fmt",
          "rgba",
        ]
        + ["-c:v", "png", "-compression_level", "0", "-f", "image2pipe", "pipe:1"],
      outputLimit: .max
    ).finish()
    guard ending.status == 0, !ending.output.isEmpty else {
      throw Problem(
        "ffmpeg cannot read \(path.quoted): \(ending.lastWords)",
        fix: "Check that it is whole and has at most 100 megapixels.")
    }
    return try decode(
      png: ending.output, name: path, mayBePremultiplied: input.contains("svg_pipe")
    ).turned(
      orientation)
  }

  /// A picture that an SVG links to would silently be left out.
  private static func refuseLinks(inSVG bytes: [UInt8], name: String) throws {
    for tag in bytes.split(separator: UInt8(ascii: "<")) where tag.starts(with: "image".utf8) {
      guard let link = tag.firstRange(of: "href=".utf8),
        !tag[link.upperBound...].dropFirst().starts(with: "data:".utf8)
      else { continue }
      throw Problem(
        "\(name.quoted) links to another picture, which is not read",
        fix: "Export it with its pictures embedded.")
    }
  }

  /// Most versions of ffmpeg pass librsvg's premultiplied pixels on as if they were straight.
  package static func decode(png bytes: [UInt8], name: String, mayBePremultiplied: Bool = false)
    throws -> Bitmap
  {
    var image = png_image()
    image.version = png_uint_32(PNG_IMAGE_VERSION)
    defer { png_image_free(&image) }
    func damaged() -> Problem {
      Problem("\(name.quoted) is a damaged PNG: \(image.problem)", fix: "Export it again.")
    }
    return try bytes.withUnsafeBytes { bytes in
      guard png_image_begin_read_from_memory(&image, bytes.baseAddress, bytes.count) != 0 else {
        throw damaged()
      }
      let (width, height) = (Int(image.width), Int(image.height))
      guard width * height <= Limits.picturePixels else {
        throw Limits.exceeded("\(name.quoted) is \(width)x\(height)", limit: "100 megapixels")
      }
      image.format = tfx_png_rgba
      // libpng would take 16-bit files without colour information as linear light, and brighten them.
      image.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
      let bitmap = Bitmap(PixelRect(maxX: width, maxY: height), format: .color)
      guard png_image_finish_read(&image, nil, bitmap.bytes, 0, nil) != 0 else { throw damaged() }
      if !mayBePremultiplied
        || (0..<bitmap.byteCount).contains(where: { bitmap.bytes[$0] > bitmap.bytes[$0 | 3] })
      {
        bitmap.premultiply()
      }
      return bitmap
    }
  }
}
