internal import CISAL
internal import CPNG
import Platform
import Raster
import Support

/// What both ways of writing PNG share.
package enum PNG {
  static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]

  package static var libraryVersion: String { String(cString: png_get_libpng_ver(nil)) }

  static func bigEndian(_ number: some BinaryInteger) -> [UInt8] {
    [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: number >> $0) }
  }

  static func chunk(_ type: String, _ data: some Collection<UInt8>) -> [UInt8] {
    var chunk = bigEndian(data.count)
    chunk.reserveCapacity(data.count + 12)
    chunk += type.utf8
    chunk += data
    let checksum = chunk[4...].withUnsafeBufferPointer {
      crc32_gzip_refl(0, $0.baseAddress, UInt64($0.count))
    }
    return chunk + bigEndian(checksum)
  }

  /// Puts the text before the end of a finished file. False if the file has no end.
  static func append(text: String, toFile path: String, knownAs name: String) throws -> Bool {
    let end = chunk("IEND", [])
    let tail = textChunk(text) + end
    let isWhole = Files.edit(path) { bytes in
      guard bytes.suffix(end.count).elementsEqual(end) else { return false }
      UnsafeMutableRawBufferPointer(rebasing: bytes.suffix(end.count)).copyBytes(
        from: tail.prefix(end.count))
      return true
    }
    if isWhole == true {
      try tail.dropFirst(end.count).withUnsafeBytes { try Files.write($0, to: path, knownAs: name) }
    }
    return isWhole == true
  }

  /// iTXt holds UTF-8. The zeros end the keyword, say "not compressed", and leave the language and translation empty.
  static func textChunk(_ text: String) -> [UInt8] {
    text.isEmpty ? [] : chunk("iTXt", Array("Description".utf8) + [0, 0, 0, 0, 0] + text.utf8)
  }
}
