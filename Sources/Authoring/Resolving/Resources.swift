import Media
import Raster
import Support
import Synchronization
import Typesetting

/// What resolving one clip draws on besides its settings. It notes the files that go into the clip.
package final class Resources: Sendable {
  package let warnings: Warnings
  package let fonts: FontLibrary
  let store: Store
  let usage: Usage
  private let ffmpegPath: Setting?
  private let files = Mutex<[String]>([])

  init(_ settings: Settings, store: Store, usage: Usage, warnings: Warnings) throws {
    (self.store, self.usage, self.warnings, ffmpegPath) = (
      store, usage, warnings, settings[.ffmpeg]
    )
    fonts = try store.fonts.value(
      for: settings.all(.fontDir).map(\.text) + [settings[.noSystemFonts]?.text ?? ""]
    ) {
      try FontLibrary(settings)
    }
  }

  /// The pictures, presets, videos and sounds that were read.
  package var inputs: [String] { files.withLock { $0 } }

  func noteInput(_ path: String?) {
    if let path { files.withLock { if !$0.contains(path) { $0.append(path) } } }
  }

  func ffmpeg(for purpose: String) throws -> FFmpeg {
    try FFmpeg(given: ffmpegPath?.text, at: ffmpegPath?.place, for: purpose)
  }

  func file(_ nameOrPath: String, of kind: PresetLibrary.Kind) throws -> PresetLibrary.File {
    let file = try store.library(of: kind).file(nameOrPath, warnings: warnings)
    noteInput(file.path)
    return file
  }

  func effect(_ nameOrPath: String) throws -> Preset {
    let (preset, path) = try store.presets.value(for: nameOrPath) {
      let file = try file(nameOrPath, of: .effects)
      return (try Preset(file), file.path)
    }
    noteInput(path)
    return preset
  }

  /// A drawing is made large enough for a place of `size` pixels.
  func picture(_ path: String, size: Double) throws -> Bitmap {
    noteInput(path)
    return try store.decoded.value(for: path.fileExtension == "svg" ? "\(size) \(path)" : path) {
      try PictureReader.read(path, size: size) { try ffmpeg(for: path.quoted) }
    }
  }
}

extension FontLibrary {
  package convenience init(_ settings: Settings) throws {
    try self.init(
      folders: settings.all(.fontDir).map { Folder(path: $0.text, place: $0.place) },
      usesSystemFonts: !settings.isOn(.noSystemFonts))
  }
}
