import Platform
import Support

/// An animated WebP, as chunks of a RIFF file.
struct WebPFile {
  let path: String

  /// ffmpeg does not tell libwebp when the last frame ends, so a rest at the end comes out short. This gives that frame
  /// what is missing. False if the file is not whole.
  func stretch(toMilliseconds total: Int) -> Bool {
    Files.edit(path) { bytes in
      func number(at offset: Int, size: Int) -> Int {
        (0..<size).reduce(0) { $0 | Int(bytes[offset + $1]) << (8 * $1) }
      }
      guard bytes.count >= 12, number(at: 4, size: 4) + 8 == bytes.count else { return false }
      var (offset, durations): (Int, [Int]) = (12, [])
      while offset + 24 <= bytes.count {
        if bytes[offset...].starts(with: "ANMF".utf8) { durations.append(offset + 20) }
        offset += 8 + (number(at: offset + 4, size: 4) + 1) & ~1
      }
      guard let last = durations.popLast() else { return true }
      let left = (total - durations.reduce(0) { $0 + number(at: $1, size: 3) }).clamped(
        to: 1...0xFF_FFFF)
      for index in 0..<3 { bytes[last + index] = UInt8(truncatingIfNeeded: left >> (8 * index)) }
      return true
    } ?? false
  }
}
