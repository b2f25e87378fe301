import Motion
import Support

/// Corrects what ffmpeg's GIF muxer has no options for. The block layout is that of GIF89a.
struct GIFFile {
  let path: String

  private static let extensionMark: UInt8 = 0x21
  private static let imageMark: UInt8 = 0x2C
  private static let trailer: UInt8 = 0x3B

  /// Sets delays that add up to the duration. With `clearsFrames`, each frame is wiped before the next, where ffmpeg
  /// would leave a fully opaque one standing. Returns the number of frames, or nil if the file is not whole.
  func retime(rate: Fraction, clearsFrames: Bool) -> Int? {
    func hundredths(at frame: Int) -> Int {
      Fraction(frame * 100).roundedProduct(with: Fraction(rate.denominator, over: rate.numerator))
    }
    func paletteSize(_ flags: UInt8) -> Int { flags & 0x80 == 0 ? 0 : 3 << (Int(flags & 7) + 1) }
    return Files.edit(path) { bytes -> Int? in
      guard bytes.count > 13 else { return nil }
      var (offset, frames) = (13 + paletteSize(bytes[10]), 0)
      while offset + 10 < bytes.count {
        if bytes[offset] == Self.imageMark {
          offset += 11 + paletteSize(bytes[offset + 9])
          frames += 1
        } else if bytes[offset] == Self.extensionMark {
          if bytes[offset + 1] == 0xF9 {
            let delay = min(hundredths(at: frames + 1) - hundredths(at: frames), 0xFFFF)
            (bytes[offset + 4], bytes[offset + 5]) = (UInt8(delay & 255), UInt8(delay >> 8))
            if clearsFrames {
              // Some decoders wipe to the background colour, not to clear, unless the frame names a clear index.
              if bytes[offset + 3] & 1 == 0 { bytes[offset + 6] = Palette.clearIndex }
              bytes[offset + 3] = bytes[offset + 3] & ~0x1C | 2 << 2 | 1
            }
          }
          offset += 2
        } else {
          return nil
        }
        while offset < bytes.count, bytes[offset] != 0 { offset += Int(bytes[offset]) + 1 }
        offset += 1
      }
      return offset == bytes.count - 1 && bytes[offset] == Self.trailer ? frames : nil
    } ?? nil
  }

  /// The comment takes the trailer's place, and a new trailer follows it.
  func append(comment: String, knownAs name: String) throws {
    let text = Array(comment.utf8)
    guard !text.isEmpty, Files.edit(path, { $0[$0.count - 1] = Self.extensionMark }) != nil else { return }
    let blocks = stride(from: 0, to: text.count, by: 255).flatMap { start in
      [UInt8(min(255, text.count - start))] + text[start...].prefix(255)
    }
    let stream = try OutputStream(path: path, knownAs: name)
    try ([0xFE] + blocks + [0, Self.trailer]).withUnsafeBytes { try stream.write($0) }
    try stream.close()
  }
}
