internal import CISAL
internal import CKernels
internal import CPNG
import Platform

/// The parts of the PNG format that its writers and its reader share.
package enum PNG {
  static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]
  static let endChunk = chunk("IEND", [])
  /// A chunk's length, type and checksum have four bytes each.
  private static let fieldSize = 4

  package static var libraryVersion: String { String(cString: png_get_libpng_ver(nil)) }

  /// A number as PNG holds it, in four bytes.
  static func bigEndian(_ number: some BinaryInteger) -> [UInt8] {
    [24, 16, 8, 0].map { shift in UInt8(truncatingIfNeeded: number >> shift) }
  }

  static func chunk(_ type: String, _ data: some Collection<UInt8>) -> [UInt8] {
    var chunk = bigEndian(data.count)
    chunk.reserveCapacity(data.count + 3 * fieldSize)
    chunk += type.utf8
    chunk += data
    // The length is not part of the checksum.
    let checksum = chunk[fieldSize...].withUnsafeBufferPointer { checked in
      crc32_gzip_refl(0, checked.baseAddress, UInt64(checked.count))
    }
    chunk += bigEndian(checksum)
    return chunk
  }

  /// An iTXt chunk, which holds UTF-8. Nothing for an empty text.
  static func textChunk(_ text: String) -> [UInt8] {
    guard !text.isEmpty else { return [] }
    var data = Array("Description".utf8)
    // These end the keyword, say "not compressed", and leave the language and translation empty.
    data += [0, 0, 0, 0, 0]
    data += text.utf8
    return chunk("iTXt", data)
  }

  /// Puts the text before the end of a finished file. False if the file has no end.
  static func append(text: String, toFile path: String, knownAs name: String) throws -> Bool {
    // The new tail overwrites the end chunk, and what is left of it is added to the file.
    let tail = textChunk(text) + endChunk
    let isWhole = Files.edit(path) { bytes in
      let end = UnsafeMutableRawBufferPointer(rebasing: bytes.suffix(endChunk.count))
      guard end.elementsEqual(endChunk) else { return false }
      end.copyBytes(from: tail.prefix(endChunk.count))
      return true
    }
    guard isWhole == true else { return false }
    try tail.dropFirst(endChunk.count).withUnsafeBytes { rest in
      try Files.write(rest, to: path, knownAs: name)
    }
    return true
  }

  /// Turns `count` premultiplied pixels into PNG's: RGB if they are opaque, or else straight RGBA.
  static func convert(
    _ count: Int, from pixels: UnsafePointer<UInt8>, to target: UnsafeMutablePointer<UInt8>,
    isOpaque: Bool
  ) {
    if isOpaque {
      tfx_drop_alpha(target, pixels, count)
    } else {
      tfx_unpremultiply(target, pixels, count)
    }
  }
}

extension png_image {
  /// Ready for libpng's simplified functions.
  static var blank: png_image {
    var image = png_image()
    image.version = png_uint_32(PNG_IMAGE_VERSION)
    return image
  }

  /// libpng's words for what went wrong.
  var problem: String {
    withUnsafeBytes(of: message) { bytes in
      String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self)
    }
  }
}
