import Document
import Media
import Platform
import Raster
import Rendering
import Support
import Typesetting
import Values

/// What composing needs that no composition says.
package struct Environment: Sendable {
  package let presets: any PresetSource
  package let media: MediaStore
  package let findings: Findings
  /// Nil to look for it.
  package var ffmpegPath: Located<String>?
  /// How many workers will ask for frames at once.
  package var jobs = Machine.cores
  /// The rates that all outputs ask for, if they do.
  package var frameRates: OutputFormat.FrameRates?
  /// A clip whose length is not given lasts at least so many seconds.
  package var leastDuration = 0.0
  /// Layers to leave out, so that a check can look past their errors.
  package var excusedLayers: Set<Problem.LayerMark> = []

  package init(presets: any PresetSource, media: MediaStore, findings: Findings) {
    self.presets = presets
    self.media = media
    self.findings = findings
  }
}

/// Fonts, dictionaries, pictures and sounds, kept for the whole process so that the rows of a batch
/// share them. Its size is bounded.
package final class MediaStore: Sendable {
  /// Where fonts are looked for.
  struct FontSources: Hashable {
    let folders: [String]
    let usesSystemFonts: Bool
  }

  /// A paint spread over a canvas.
  struct SpreadPaint: Hashable {
    let backdrop: Backdrop
    let width: Int
    let height: Int
  }

  let fonts = Memo<FontSources, FontLibrary>(capacity: 16)
  let hyphenation = HyphenationLibrary()
  let pictures = PictureStore()
  let backgrounds = Memo<SpreadPaint, Background>(capacity: 32 << 20) { background in
    if case .bitmap(let bitmap, _, _) = background { bitmap.byteCount } else { 1 }
  }
  let backdropVideos = Memo<String, Footage>(capacity: 64)
  let videos = Memo<String, Footage>(capacity: 64)
  let sounds = Memo<String, Sound>(capacity: 64)

  /// Every file that was named or read, by any clip.
  package let inputs: InputFiles

  package init(inputs: InputFiles = InputFiles()) {
    self.inputs = inputs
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
