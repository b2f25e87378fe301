import Motion
import Platform
import Support

/// Corrects what ffmpeg's GIF muxer has no options for. The block layout is that of GIF89a.
struct GIFFile {
  let path: String

  private static let extensionMark: UInt8 = 0x21
  private static let imageMark: UInt8 = 0x2C
  private static let trailer: UInt8 = 0x3B

  /// Where a frame's graphic control extension starts, and its image.
  private typealias Frame = (control: Int, image: Range<Int>)

  /// One clear pixel: a descriptor, and the LZW codes for "clear the table", index 255 and "end".
  private static let emptyImage: [UInt8] = [
    imageMark, 0, 0, 0, 0, 1, 0, 1, 0, 0, 8, 4, 0x00, 0xFF, 0x05, 0x04, 0,
  ]

  /// Sets delays that add up to the duration. With `clearsFrames`, each frame is wiped before the next, where ffmpeg
  /// would leave a fully opaque one standing. Returns the number of frames, or nil if the file is not whole.
  func retime(rate: Fraction, clearsFrames: Bool) -> Int? {
    func hundredths(at frame: Int) -> Int {
      Fraction(frame * 100).roundedProduct(with: Fraction(rate.denominator, over: rate.numerator))
    }
    let edited = Files.edit(path) { bytes -> (frames: Int, size: Int)? in
      guard let frames = Self.frames(in: bytes) else { return nil }
      for (number, frame) in frames.enumerated() {
        let delay = min(hundredths(at: number + 1) - hundredths(at: number), 0xFFFF)
        (bytes[frame.control + 4], bytes[frame.control + 5]) = (
          UInt8(delay & 255), UInt8(delay >> 8)
        )
      }
      return (frames.count, clearsFrames ? Self.clear(frames, in: bytes) : bytes.count)
    }
    guard let (frames, size) = edited ?? nil, Files.truncate(path, to: size) else { return nil }
    return frames
  }

  private static func frames(in bytes: UnsafeMutableRawBufferPointer) -> [Frame]? {
    func paletteSize(_ flags: UInt8) -> Int { flags & 0x80 == 0 ? 0 : 3 << (Int(flags & 7) + 1) }
    guard bytes.count > 13 else { return nil }
    var (offset, control, frames): (Int, Int?, [Frame]) = (13 + paletteSize(bytes[10]), nil, [])
    while offset + 10 < bytes.count, bytes[offset] == imageMark || bytes[offset] == extensionMark {
      let start = offset
      if bytes[start] == extensionMark, bytes[start + 1] == 0xF9 { control = start }
      offset += bytes[start] == imageMark ? 11 + paletteSize(bytes[start + 9]) : 2
      while offset < bytes.count, bytes[offset] != 0 { offset += Int(bytes[offset]) + 1 }
      offset += 1
      if bytes[start] == imageMark, let control { frames.append((control, start..<offset)) }
    }
    return offset == bytes.count - 1 && bytes[offset] == trailer ? frames : nil
  }

  /// Frames with clear pixels are stored whole. In a rest, the first stays on screen and the last wipes it, so those
  /// between can be empty. Returns the file's new size.
  private static func clear(_ frames: [Frame], in bytes: UnsafeMutableRawBufferPointer) -> Int {
    let staysOn =
      zip(frames, frames.dropFirst()).map { bytes[$0.image].elementsEqual(bytes[$1.image]) } + [
        false
      ]
    var (read, written) = (0, 0)
    func keep(upTo end: Int) {
      UnsafeMutableRawBufferPointer(rebasing: bytes[written...]).copyMemory(
        from: UnsafeRawBufferPointer(rebasing: bytes[read..<end]))
      (read, written) = (end, written + end - read)
    }
    for (number, frame) in frames.enumerated() {
      // Some decoders wipe to the background colour, not to clear, unless the frame names a clear index.
      if bytes[frame.control + 3] & 1 == 0 { bytes[frame.control + 6] = Palette.clearIndex }
      bytes[frame.control + 3] =
        bytes[frame.control + 3] & ~0x1C | (staysOn[number] ? 1 : 2) << 2 | 1
      guard number > 0, staysOn[number - 1], staysOn[number], frame.image.count >= emptyImage.count
      else { continue }
      bytes[frame.control + 6] = Palette.clearIndex
      keep(upTo: frame.image.lowerBound)
      UnsafeMutableRawBufferPointer(rebasing: bytes[written...]).copyBytes(from: emptyImage)
      (read, written) = (frame.image.upperBound, written + emptyImage.count)
    }
    keep(upTo: bytes.count)
    return written
  }

  /// The comment goes before the first frame. After the last, newer versions of ffmpeg would take it for one more.
  func insert(comment: String, knownAs name: String) throws {
    let text = Array(comment.utf8)
    guard !text.isEmpty,
      let start = Files.edit(path, { Self.frames(in: $0)?.first?.control }) ?? nil
    else { return }
    let blocks = stride(from: 0, to: text.count, by: 255).flatMap { start in
      [UInt8(min(255, text.count - start))] + text[start...].prefix(255)
    }
    let whole = [Self.extensionMark, 0xFE] + blocks + [0]
    // Writing makes the room, and reports a full disk.
    try whole.withUnsafeBytes { try Files.write($0, to: path, knownAs: name) }
    let moved: Void? = Files.edit(path) { bytes in
      let rest = UnsafeRawBufferPointer(rebasing: bytes[start...].dropLast(whole.count))
      UnsafeMutableRawBufferPointer(rebasing: bytes[(start + whole.count)...]).copyMemory(
        from: rest)
      UnsafeMutableRawBufferPointer(rebasing: bytes[start...]).copyBytes(from: whole)
    }
    guard moved != nil else { throw Files.cannotWrite(name.quoted) }
  }
}
