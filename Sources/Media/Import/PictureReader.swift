internal import CPNG
import Platform
import Raster
import Support

/// Reads picture files: PNG through libpng, and other formats by having ffmpeg turn them into PNG.
package enum PictureReader {
  /// How to read a picture that is not a PNG.
  private struct Conversion {
    /// ffmpeg's arguments for the input.
    let arguments: [String]
    var orientation = Orientation.upright
    var mayBePremultiplied = false
  }

  package static let extensions = ["png", "jpg", "jpeg", "webp", "svg"]

  private static let jpegSignature: [UInt8] = [0xFF, 0xD8, 0xFF]
  /// How far into a file its Exif data or its `<svg` is looked for.
  private static let exifReach = 1 << 17
  private static let svgReach = 4096

  /// An SVG is drawn large enough for a place of `size` pixels.
  package static func read(
    _ path: String, size: Double, ffmpeg: () throws -> FFmpeg
  ) throws -> Bitmap {
    let bytes = try Files.read(path)
    if bytes.starts(with: PNG.signature) {
      let orientation = Orientation(in: chunk("eXIf", ofPNG: bytes), after: "eXIf")
      return try decode(png: bytes, name: path).turned(orientation)
    }
    if let frame = FirstWebPFrame(bytes) {
      let png = try convertToPNG(
        path, piping: frame.file, inputArguments: ["-f", "webp_pipe"], ffmpeg: ffmpeg())
      return try frame.placed(decode(png: png, name: path), name: path)
    }
    let conversion = try conversion(for: bytes, name: path, size: size)
    let png = try convertToPNG(path, inputArguments: conversion.arguments, ffmpeg: ffmpeg())
    let bitmap = try decode(png: png, name: path, mayBePremultiplied: conversion.mayBePremultiplied)
    return bitmap.turned(conversion.orientation)
  }

  /// A chunk's type and data, or nothing. To search all of a photo's bytes takes longer than to
  /// decode them.
  private static func chunk(_ type: String, ofPNG bytes: [UInt8]) -> ArraySlice<UInt8> {
    // The length, the type and the checksum each take this many bytes.
    let field = 4
    var rest = bytes.dropFirst(PNG.signature.count)
    while !rest.isEmpty {
      let length = rest.prefix(field).reduce(0) { $0 << 8 | Int($1) }
      let chunk = rest.dropFirst(field).prefix(field + length)
      if chunk.starts(with: type.utf8) { return chunk }
      rest = rest.dropFirst(3 * field + length)
    }
    return []
  }

  /// Tells the format from the file's contents.
  private static func conversion(
    for bytes: [UInt8], name: String, size: Double
  ) throws -> Conversion {
    if bytes.starts(with: jpegSignature) {
      let orientation = Orientation(in: bytes.prefix(exifReach), after: "Exif\0\0")
      return Conversion(arguments: ["-f", "jpeg_pipe"], orientation: orientation)
    }
    // "RIFF" and a size come first.
    if bytes.dropFirst(8).starts(with: "WEBP".utf8) {
      return Conversion(arguments: ["-f", "webp_pipe"])
    }
    if bytes.prefix(svgReach).firstRange(of: "<svg".utf8) != nil {
      try refuseLinks(inSVG: bytes, name: name)
      let width = Int((2 * size).clamped(to: 16...4096))
      var arguments = ["-f", "svg_pipe"]
      // The reader takes the file in one piece only if it is told the size.
      arguments += ["-frame_size", "\(bytes.count)"]
      arguments += ["-width", "\(width)", "-keep_ar", "1"]
      // Most versions of ffmpeg pass librsvg's premultiplied pixels on as if they were straight.
      return Conversion(arguments: arguments, mayBePremultiplied: true)
    }
    throw Problem(
      "\(name.quoted) is not a PNG, JPEG, WebP or SVG picture",
      fix: #"Save it in one of those formats, or give a GIF or a video as a layer's "video"."#)
  }

  /// A picture that an SVG links to would silently be left out.
  private static func refuseLinks(inSVG bytes: [UInt8], name: String) throws {
    for tag in bytes.split(separator: UInt8(ascii: "<")) where tag.starts(with: "image".utf8) {
      guard let attribute = tag.firstRange(of: "href=".utf8) else { continue }
      let afterQuote = tag[attribute.upperBound...].dropFirst()
      guard afterQuote.starts(with: "data:".utf8) else {
        throw Problem(
          "\(name.quoted) links to another picture, which is not read",
          fix: "Export it with its pictures embedded.")
      }
    }
  }

  /// `piped` takes the place of the file's contents.
  private static func convertToPNG(
    _ path: String, piping piped: [UInt8]? = nil, inputArguments: [String], ffmpeg: FFmpeg
  ) throws -> [UInt8] {
    var arguments = ["-protocol_whitelist", piped == nil ? "file" : "pipe"]
    arguments += ["-noautorotate"]
    arguments += ["-err_detect", "explode"]
    arguments += ["-max_pixels", "\(Limits.picturePixels)"]
    arguments += inputArguments
    arguments += ["-i", piped == nil ? FFmpeg.url(ofFile: path) : "pipe:0"]
    arguments += ["-frames:v", "1"]
    arguments += ["-sws_flags", "bicubic+accurate_rnd+full_chroma_int"]
    arguments += ["-pix_fmt", "rgba"]
    arguments += ["-c:v", "png", "-compression_level", "0"]
    arguments += ["-f", "image2pipe", "pipe:1"]
    let process = try ffmpeg.start(arguments, outputLimit: .max)
    // If ffmpeg stops reading, its ending says why.
    try? piped?.withUnsafeBytes { try process.input.write($0) }
    let ending = process.finish()
    // The option belongs to librsvg's decoder.
    guard !ending.errors.mentions("Unrecognized option 'keep_ar'") else {
      throw Problem(
        "\(path.quoted) needs the decoder librsvg, which \(ffmpeg.path.quoted) lacks",
        remedy: .useFullFFmpeg)
    }
    guard ending.status == 0, !ending.output.isEmpty else {
      throw Problem(
        "ffmpeg cannot read \(path.quoted): \(ending.lastWords)",
        fix: "Check that it is whole and has at most 100 megapixels.")
    }
    return ending.output
  }

  /// With `mayBePremultiplied`, the pixels are taken as straight only if they show it.
  package static func decode(
    png bytes: [UInt8], name: String, mayBePremultiplied: Bool = false
  ) throws -> Bitmap {
    let bitmap = try bytes.withUnsafeBytes { try storedPixels(ofPNG: $0, name: name) }
    if !mayBePremultiplied || hasColorAboveAlpha(bitmap) { bitmap.premultiply() }
    return bitmap
  }

  private static func storedPixels(
    ofPNG bytes: UnsafeRawBufferPointer, name: String
  ) throws -> Bitmap {
    var image = png_image.blank
    defer { png_image_free(&image) }
    func damaged() -> Problem {
      Problem("\(name.quoted) is a damaged PNG: \(image.problem)", fix: "Export it again.")
    }

    guard png_image_begin_read_from_memory(&image, bytes.baseAddress, bytes.count) != 0 else {
      throw damaged()
    }
    let width = Int(image.width)
    let height = Int(image.height)
    guard width * height <= Limits.picturePixels else {
      throw Limits.exceeded("\(name.quoted) is \(width)x\(height)", limit: "100 megapixels")
    }
    image.format = tfx_png_rgba
    // libpng would take 16-bit files without colour information as linear light, and brighten them.
    image.flags |= png_uint_32(PNG_IMAGE_FLAG_16BIT_sRGB)
    let bitmap = Bitmap(PixelRect(maxX: width, maxY: height), format: .color)
    guard png_image_finish_read(&image, nil, bitmap.bytes, 0, nil) != 0 else { throw damaged() }
    return bitmap
  }

  /// No premultiplied pixel has that.
  private static func hasColorAboveAlpha(_ bitmap: Bitmap) -> Bool {
    let count = bitmap.bounds.width * bitmap.bounds.height
    let pixels = UnsafeBufferPointer(start: bitmap.pixels(x: 0, y: 0), count: count)
    return pixels.contains { pixel in max(pixel.red, pixel.green, pixel.blue) > pixel.alpha }
  }
}
