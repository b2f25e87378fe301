import Document
import External
import Platform
import Raster
import Rendering
import Support
import Synchronization
import Typesetting

/// Fonts, dictionaries, pictures and sounds, kept for the whole process so that the rows of a batch
/// share them. Its size is bounded.
package final class MediaStore: Sendable {
  /// Where fonts are looked for.
  struct FontSources: Hashable {
    let folders: [String]
    let usesSystemFonts: Bool
  }

  /// A video's facts, once they are known. Rows that want them at the same time wait for one probe.
  private final class Probing: Sendable {
    let footage = Mutex<Footage?>(nil)
  }

  /// A paint spread over a canvas.
  private struct SpreadPaint: Hashable {
    let paint: Paint
    let width: Int
    let height: Int
    let seed: UInt64
  }

  let fonts = Memo<FontSources, FontLibrary>(capacity: 16)
  package let hyphenation = HyphenationLibrary()
  package let pictures = PictureStore()
  package let inspections = InspectionCache()
  private let backgrounds = Memo<SpreadPaint, Background>(capacity: 32 << 20) { background in
    if case .bitmap(let bitmap, _, _) = background { bitmap.byteCount } else { 1 }
  }
  private let backdropVideos = Memo<String, Probing>(capacity: 64)
  package let glimpses = FootageDecoder.Glimpses(capacity: 24 << 20) { $0.byteCount }
  package let videos = Memo<String, Footage>(capacity: 64)
  package let sounds = Memo<String, Sound>(capacity: 64)
  /// By the sound's file and the frame rate.
  package let soundLevels = Memo<[String], SoundLevels>(capacity: 8)

  /// Every file that was named or read, by any clip.
  package let inputs: InputFiles

  package let downloads: Downloads

  package init(inputs: InputFiles = InputFiles(), network: Downloads.Options = .init()) {
    self.inputs = inputs
    downloads = Downloads(options: network, inputs: inputs)
  }

  package func background(_ paint: Paint, canvas: PixelRect, seed: UInt64) -> Background {
    let key = SpreadPaint(paint: paint, width: canvas.width, height: canvas.height, seed: seed)
    return backgrounds.value(for: key) { Background(paint, canvas: canvas, seed: seed) }
  }

  /// A video to draw over.
  package func footage(at path: String, ffmpeg: Located<String>?) throws -> Footage {
    try backdropVideos.value(for: path, make: Probing.init).footage.withLock { known in
      let footage =
        try known
        ?? downloads.reading(path, mostBytes: Downloads.mostBytes) {
          try Footage(path: $0, ffmpeg: self.ffmpeg(at: ffmpeg, for: path.quoted))
        }
      known = footage
      return footage
    }
  }

  /// `path` is nil to look for it, and `purpose` says what needs it.
  package func ffmpeg(at path: Located<String>?, for purpose: String) throws -> FFmpeg {
    if let path { inputs.note(path.value) }
    return try FFmpeg(given: path?.value, at: path?.place, for: purpose)
  }

  /// The fonts that a clip may use.
  package func fontLibrary(for clip: ClipOptions) throws -> FontLibrary {
    let sources = FontSources(
      folders: clip.fontDir.map(\.value), usesSystemFonts: !clip.isOn(\.noSystemFonts))
    return try fonts.value(for: sources) {
      let folders = clip.fontDir.map { FontLibrary.Folder(path: $0.value, place: $0.place) }
      let own = try FontLibrary(folders: folders, usesSystemFonts: false)
      for face in own.allFaces { inputs.note(face.path) }
      return try FontLibrary(folders: folders, usesSystemFonts: sources.usesSystemFonts)
    }
  }
}
