import Platform
import Raster
import Support

/// A picture file that holds several frames.
package enum AnimatedPicture {
  case apng, webp

  /// How far into a PNG the chunk that announces its frames is looked for.
  private static let reach = 1 << 16
  /// After "RIFF", a size and "WEBP".
  fileprivate static let firstWebPChunk = 12
  fileprivate static let webpFlagsOffset = 20
  fileprivate static let animationFlag: UInt8 = 0x02

  /// Nil for a still, and for any other file.
  package init?(at path: String) {
    guard Files.kind(of: path) == .file else { return nil }
    self.init(head: Files.head(of: path, count: Self.reach))
  }

  init?(head: [UInt8]) {
    if head.starts(with: PNG.signature), Self.announcesFrames(png: head) {
      self = .apng
    } else if head.dropFirst(8).starts(with: "WEBPVP8X".utf8), head.count > Self.webpFlagsOffset,
      head[Self.webpFlagsOffset] & Self.animationFlag != 0
    {
      self = .webp
    } else {
      return nil
    }
  }

  /// A chunk is a length, a name, its data and a checksum. `acTL` comes before the pixels.
  private static func announcesFrames(png: [UInt8]) -> Bool {
    var rest = png.dropFirst(PNG.signature.count)
    while rest.count >= 8, !rest.dropFirst(4).starts(with: "IDAT".utf8) {
      if rest.dropFirst(4).starts(with: "acTL".utf8) { return true }
      let length = rest.prefix(4).reduce(0) { $0 << 8 | Int($1) }
      rest = rest.dropFirst(length + 12)
    }
    return false
  }

  /// How to see it move.
  package var advice: String {
    switch self {
    case .apng: #"To play it, give it as a layer's "video"."#
    case .webp: #"To play it, save it as APNG or WebM, and give that as a layer's "video"."#
    }
  }

  /// Refuses the pictures that a video layer cannot play.
  static func requirePlayable(_ path: String) throws {
    guard Files.kind(of: path) == .file else { return }
    switch AnimatedPicture(at: path) {
    case .webp:
      throw Problem(
        "\(path.quoted) is an animated WebP, which cannot be played",
        fix: "Save it as APNG or WebM.")
    case nil where PictureReader.extensions.contains(path.fileExtension):
      throw Problem("\(path.quoted) is a still picture", fix: #"Give it as "image"."#)
    case .apng, nil:
      return
    }
  }
}

/// The first frame of an animated WebP as a file of its own, since ffmpeg reads only stills. The
/// layout is that of RFC 9649, section 2.7.
struct FirstWebPFrame {
  /// A position, a size, a duration and flags.
  private static let frameHeaderSize = 16

  let file: [UInt8]
  private let canvas: PixelRect
  private let x: Int
  private let y: Int

  /// Nil unless `bytes` are an animated WebP with a frame.
  init?(_ bytes: [UInt8]) {
    guard AnimatedPicture(head: bytes) == .webp, let frame = Self.firstFrame(in: bytes) else {
      return nil
    }
    let flags = bytes[AnimatedPicture.webpFlagsOffset] & ~AnimatedPicture.animationFlag
    let canvasSize = bytes.dropFirst(AnimatedPicture.webpFlagsOffset + 4)
    canvas = PixelRect(
      maxX: Self.number(canvasSize.prefix(3)) + 1,
      maxY: Self.number(canvasSize.dropFirst(3).prefix(3)) + 1)
    x = 2 * Self.number(frame.prefix(3))
    y = 2 * Self.number(frame.dropFirst(3).prefix(3))

    var header = [flags, 0, 0, 0]
    header += frame.dropFirst(6).prefix(6)
    var body = Array("WEBP".utf8) + Self.chunk("VP8X", header)
    body += frame.dropFirst(Self.frameHeaderSize)
    file = Self.chunk("RIFF", body)
  }

  /// The decoded frame where it belongs, for it may cover only a part of the picture.
  func placed(_ frame: Bitmap, name: String) throws -> Bitmap {
    guard canvas.width * canvas.height <= Limits.picturePixels else {
      throw Limits.exceeded(
        "\(name.quoted) is \(canvas.width)x\(canvas.height)", limit: "100 megapixels")
    }
    let whole = Bitmap(canvas, format: .color)
    let area = frame.bounds.offsetBy(dx: x, dy: y).intersection(canvas)
    guard !area.isEmpty else { return whole }
    whole.draw(Stamp(frame, x: x, y: y), shader: .solid(.max), opacity: 1, within: area)
    return whole
  }

  private static func firstFrame(in bytes: [UInt8]) -> ArraySlice<UInt8>? {
    var rest = bytes.dropFirst(AnimatedPicture.firstWebPChunk)
    while rest.count >= 8 {
      let size = number(rest.dropFirst(4).prefix(4))
      if rest.starts(with: "ANMF".utf8) { return rest.dropFirst(8).prefix(size) }
      rest = rest.dropFirst(8 + size + size % 2)
    }
    return nil
  }

  private static func number(_ littleEndian: ArraySlice<UInt8>) -> Int {
    littleEndian.reversed().reduce(0) { $0 << 8 | Int($1) }
  }

  private static func chunk(_ name: String, _ data: [UInt8]) -> [UInt8] {
    let size = (0..<4).map { UInt8(truncatingIfNeeded: data.count >> (8 * $0)) }
    return Array(name.utf8) + size + data
  }
}
