import Document
import Media
import Platform
import Raster
import Rendering
import Support
import Synchronization
import Typesetting
import Values

/// Loads what one clip names, and notes the files that go into it.
package final class Resources: Sendable {
  package let fonts: FontLibrary
  let environment: Environment
  let usage = Usage()
  let videos: VideoPool
  private let files = Mutex<[String]>([])

  init(for clip: ClipOptions, in environment: Environment) throws {
    self.environment = environment
    videos = VideoPool(jobs: environment.jobs)
    fonts = try environment.media.fontLibrary(for: clip)
  }

  var warnings: Warnings { environment.warnings }
  private var media: MediaStore { environment.media }

  /// The pictures, presets, dictionaries, videos and sounds that were read.
  package var inputs: [String] { files.withLock { $0 } }

  /// The inputs of the whole job, of which this clip may be one among many.
  package var jobInputs: InputFiles { media.inputs }

  func noteInput(_ path: String?) {
    guard let path else { return }
    jobInputs.note(path)
    files.withLock { files in
      if !files.contains(path) { files.append(path) }
    }
  }

  /// `purpose` says what needs it.
  package func ffmpeg(for purpose: String) throws -> FFmpeg {
    let path = environment.ffmpegPath
    if let path { jobInputs.note(path.value) }
    return try FFmpeg(given: path?.value, at: path?.place, for: purpose)
  }

  // MARK: Presets

  func effect(_ name: PresetName) throws -> any EffectRecipe {
    if let recipe = name.writtenInPlace { return recipe }
    let recipe = try environment.presets.effect(name, warnings: warnings)
    noteInput(recipe.path)
    return recipe
  }

  func safeArea(_ name: PresetName) throws -> SafeArea {
    let area = try environment.presets.safeArea(name, warnings: warnings)
    noteInput(area.path)
    return area
  }

  func transition(_ name: PresetName) throws -> any TransitionRecipe {
    let recipe = try environment.presets.transition(name, warnings: warnings)
    noteInput(recipe.path)
    return recipe
  }

  // MARK: Hyphenation

  /// Nil if the language's words stay whole. `place` is where hyphenation is asked for.
  func hyphenation(for language: Language, at place: Place?) throws -> HyphenationDictionary? {
    let dictionary = try media.hyphenation.dictionary(for: language, at: place, warnings: warnings)
    noteInput(dictionary?.path)
    return dictionary
  }

  // MARK: Video and sound

  func footage(at path: String) throws -> Footage {
    noteInput(path)
    return try Footage(path: path, ffmpeg: ffmpeg(for: path.quoted))
  }

  /// The footage of a video layer.
  func video(at path: String) throws -> Footage {
    noteInput(path)
    return try media.videos.value(for: path) {
      let footage = try Footage(layerAt: path, ffmpeg: ffmpeg(for: path.quoted))
      try VideoLayer.checkSize(footage.canvas.rect, of: path.quoted)
      return footage
    }
  }

  func sound(at path: String) throws -> Sound {
    noteInput(path)
    return try media.sounds.value(for: path) {
      try Sound(path: path, ffmpeg: ffmpeg(for: path.quoted))
    }
  }

  // MARK: Pictures

  /// A drawing is made large enough for `drawingSize` pixels.
  func size(ofPictureAt path: String, drawingSize: Double) throws -> PixelRect {
    noteInput(path)
    return try media.pictureSizes.value(for: path) {
      try bitmap(at: path, drawingSize: drawingSize).bounds
    }
  }

  func picture(_ fitted: MediaStore.FittedPicture, drawingSize: Double) throws -> Picture {
    noteInput(fitted.path)
    return try media.fitted.value(for: fitted) {
      let whole = try bitmap(at: fitted.path, drawingSize: drawingSize)
      let cut = whole.covering(width: fitted.width, height: fitted.height, focus: fitted.focus)
      return Picture(cut.withRoundedCorners(fitted.radius))
    }
  }

  func background(_ backdrop: Located<Backdrop>, canvas: PixelRect) throws -> Background {
    if case .paint(.color(let color)) = backdrop.value { return .color(color) }
    if case .picture(let path) = backdrop.value { noteInput(path) }
    let key = MediaStore.SpreadBackdrop(
      backdrop: backdrop.value, width: canvas.width, height: canvas.height)
    return try media.backgrounds.value(for: key) {
      try backdrop.use { try spread($0, over: canvas) }
    }
  }

  private func spread(_ backdrop: Backdrop, over canvas: PixelRect) throws -> Background {
    switch backdrop {
    case .paint(let paint):
      return Background(paint, canvas: canvas)
    case .picture(let path):
      let picture = try bitmap(at: path, drawingSize: Double(max(canvas.width, canvas.height)))
      return Background(covering: canvas, with: picture)
    }
  }

  private func bitmap(at path: String, drawingSize: Double) throws -> Bitmap {
    let isDrawing = path.fileExtension == "svg"
    let key = MediaStore.DecodedPicture(path: path, drawingSize: isDrawing ? drawingSize : nil)
    return try media.decoded.value(for: key) {
      try PictureReader.read(path, size: drawingSize) { try ffmpeg(for: path.quoted) }
    }
  }
}
