import Media
import Raster
import Rendering
import Support
import Typesetting

/// What is costly to load and is kept for the whole process, so that the rows of a batch share it. Its size is bounded.
package final class Store: Sendable {
  private let libraries = Memo<PresetLibrary.Kind, PresetLibrary>()
  private let scenes = Memo<String, SceneDocument>(capacity: 64)
  let presets = Memo<String, (preset: Preset, path: String?)>(capacity: 256)
  let fonts = Memo<[String], FontLibrary>(capacity: 16)
  let decoded = Memo<String, Bitmap>(capacity: 32 << 20) { $0.byteCount }
  let pictureSizes = Memo<String, PixelRect>(capacity: 4096)
  let fitted = Memo<String, Picture>(capacity: 48 << 20) { $0.bitmap.byteCount }
  let backgrounds = Memo<String, Background>(capacity: 64 << 20) {
    if case .bitmap(let bitmap, _) = $0 { bitmap.byteCount } else { 1 }
  }
  let sounds = Memo<String, Sound>(capacity: 64)
  let checkedEncoders = Memo<String, Bool>(capacity: 64)

  package init() {}

  package func library(of kind: PresetLibrary.Kind) throws -> PresetLibrary {
    try libraries.value(for: kind) { try PresetLibrary(kind) }
  }

  func scene(_ nameOrPath: String, warnings: Warnings) throws -> SceneDocument {
    try scenes.value(for: nameOrPath) {
      var reader = SceneReader(library: try library(of: .scenes), warnings: warnings)
      return try reader.scene(in: library(of: .scenes).file(nameOrPath, warnings: warnings))
    }
  }
}
