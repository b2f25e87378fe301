import Media
import Platform
import Raster
import Support
import Synchronization

/// A picture cut to a layer or a canvas.
struct FittedPicture: Hashable {
  let path: String
  let width: Int
  let height: Int
  var radius = 0.0
  var focus = Point(x: 0.5, y: 0.5)

  /// Stands for its pixels within one process.
  fileprivate var digest: Digest {
    var digest = Digest(of: path)
    for number in [Double(width), Double(height), radius, focus.x, focus.y] { digest.add(number) }
    return digest
  }
}

/// The pictures of a process, at each step from the file to the layer. Each step's cache is bounded
/// in bytes.
final class PictureStore: Sendable {
  /// How a file is to be opened.
  struct Source {
    let path: String
    /// A drawing is made large enough for so many pixels.
    let drawingSize: Double
    let ffmpeg: () throws -> FFmpeg
  }

  /// What is known of a file without its pixels.
  struct Facts {
    let bounds: PixelRect
    let warning: Problem?
  }

  /// A picture's file. A drawing is opened anew for each size.
  private struct Opening: Hashable {
    let path: String
    let drawingSize: Double?

    init(_ source: Source) {
      path = source.path
      drawingSize = path.fileExtension == "svg" ? source.drawingSize : nil
    }
  }

  /// A file's pixels, with its sides divided by `shrink`.
  private struct Decoding: Hashable {
    let file: Opening
    let shrink: Int
  }

  private let facts = Memo<String, Facts>(capacity: 1 << 14)
  private let files = Memo<Opening, PictureFile>(capacity: 6 << 20) { $0.byteCount }
  private let decoded = Memo<Decoding, Bitmap>(capacity: 14 << 20) { $0.byteCount }
  private let fitted = Memo<FittedPicture, Picture>(capacity: 16 << 20) { $0.bitmap.byteCount }
  private let shelf = ScratchFile()
  /// Where pictures start on the shelf.
  private let shelved = Mutex<[FittedPicture: Int]>([:])

  func facts(of source: Source) throws -> Facts {
    try facts.value(for: source.path) {
      let file = try file(source)
      return Facts(bounds: file.bounds, warning: file.warning)
    }
  }

  func picture(_ fit: FittedPicture, from source: Source) throws -> Picture {
    try fitted.value(for: fit) {
      Picture(try fromShelf(fit) ?? cut(fit, from: source), digest: fit.digest)
    }
  }

  /// Keeps a picture on disk, if there is room, for when memory no longer has it. A batch checks all
  /// of its rows before it renders any, and to decode a photo again would take ten times as long.
  func shelve(_ picture: Picture, as fit: FittedPicture) {
    guard shelved.withLock({ $0[fit] == nil }) else { return }
    let bitmap = picture.bitmap
    let start = shelf.append(UnsafeRawBufferPointer(start: bitmap.bytes, count: bitmap.byteCount))
    shelved.withLock { $0[fit] = start }
  }

  private func fromShelf(_ fit: FittedPicture) -> Bitmap? {
    guard let start = shelved.withLock({ $0[fit] }) else { return nil }
    let bitmap = Bitmap(unfilled: PixelRect(maxX: fit.width, maxY: fit.height), format: .color)
    let pixels = UnsafeMutableRawBufferPointer(start: bitmap.bytes, count: bitmap.byteCount)
    return shelf.read(into: pixels, from: start) ? bitmap : nil
  }

  private func cut(_ fit: FittedPicture, from source: Source) throws -> Bitmap {
    let file = try file(source)
    let shrink = file.shrink(toCoverWidth: fit.width, height: fit.height)
    let whole = try decoded.value(for: Decoding(file: Opening(source), shrink: shrink)) {
      try file.bitmap(shrunkBy: shrink)
    }
    let part = whole.covering(width: fit.width, height: fit.height, focus: fit.focus)
    return part.withRoundedCorners(fit.radius)
  }

  private func file(_ source: Source) throws -> PictureFile {
    try files.value(for: Opening(source)) {
      try PictureFile(at: source.path, drawingSize: source.drawingSize, ffmpeg: source.ffmpeg)
    }
  }
}
