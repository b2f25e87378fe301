import Assets
import Document
import External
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
  /// Kept here too, since the job's store holds those of only a few clips.
  let soundLevels = Mutex<SoundLevels?>(nil)
  private let files = Mutex<[String]>([])
  private let fontFiles = Mutex<Set<String>>([])
  private let shaders = Mutex(ShaderFacts())
  private let pictures = Mutex<[Digest: Picture]>([:])

  init(for clip: ClipOptions, in environment: Environment) throws {
    self.environment = environment
    videos = VideoPool(jobs: environment.jobs)
    fonts = try environment.media.fontLibrary(for: clip)
  }

  package var findings: Findings { environment.findings }
  private var media: MediaStore { environment.media }

  /// The pictures, presets, dictionaries, videos and sounds that were read.
  package var inputs: [String] { files.withLock { $0 } }

  /// The inputs of the whole job, of which this clip may be one among many.
  package var jobInputs: InputFiles { media.inputs }

  package func noteInput(_ path: String?) {
    guard let path else { return }
    jobInputs.note(path)
    files.withLock { files in
      if !files.contains(path) { files.append(path) }
    }
  }

  func noteFonts(_ paths: Set<String>) { fontFiles.withLock { $0.formUnion(paths) } }

  /// Of all text that has been shaped so far.
  var fontPaths: [String] { fontFiles.withLock { $0.sorted() } }

  /// `purpose` says what needs it.
  package func ffmpeg(for purpose: String) throws -> FFmpeg {
    try media.ffmpeg(at: environment.ffmpegPath, for: purpose)
  }

  /// A font's name or path as it is, and for a URL the path of its copy.
  func font(named name: String) throws -> String {
    guard name.isURL else { return name }
    return try reading(name) { file in
      _ = try FontLibrary.open(file, index: 0)
      return file
    }
  }

  // MARK: Presets

  func effect(_ name: PresetName) throws -> any EffectRecipe {
    if let recipe = name.writtenInPlace as? any EffectRecipe { return recipe }
    let recipe = try environment.presets.effect(name)
    noteInput(recipe.path)
    return recipe
  }

  func safeArea(_ name: PresetName) throws -> SafeArea {
    let area = try environment.presets.safeArea(name)
    noteInput(area.path)
    return area
  }

  func transition(_ name: PresetName) throws -> any TransitionRecipe {
    let recipe = try environment.presets.transition(name)
    noteInput(recipe.path)
    return recipe
  }

  func shader(_ name: PresetName) throws -> any ShaderRecipe {
    try name.writtenInPlace as? any ShaderRecipe ?? environment.presets.shader(name)
  }

  /// One that `setsLength` would have the clip last for a whole loop.
  func note(_ shader: Shader, setsLength: Bool = false) {
    noteInput(shader.label.path)
    shaders.withLock { facts in
      facts.areUsed = true
      guard setsLength, shader.moves else { return }
      facts.move = true
      if shader.reads(.phase) || shader.reads(.progress) {
        facts.longestLoop = max(facts.longestLoop, shader.label.duration)
      }
    }
  }

  var shaderFacts: ShaderFacts { shaders.withLock { $0 } }

  // MARK: Hyphenation

  /// Nil if the language's words stay whole. `place` is where hyphenation is asked for.
  func hyphenation(for language: Language, at place: Place?) throws -> HyphenationDictionary? {
    let dictionary = try media.hyphenation.dictionary(for: language, at: place, findings: findings)
    noteInput(dictionary?.path)
    return dictionary
  }

  // MARK: Video and sound

  /// Notes a path or a URL as an input, and gives `read` its local file.
  private func reading<Value>(
    _ path: String, mostBytes: Int = Limits.fileBytes, _ read: (String) throws -> Value
  ) throws -> Value {
    try media.downloads.reading(path, mostBytes: mostBytes) { file in
      noteInput(file)
      return try read(file)
    }
  }

  func footage(at path: String) throws -> Footage {
    try reading(path, mostBytes: Downloads.mostBytes) { _ in }
    return try media.footage(at: path, ffmpeg: environment.ffmpegPath)
  }

  /// The footage of a video layer.
  package func video(at path: String) throws -> Footage {
    try reading(path, mostBytes: Downloads.mostBytes) { file in
      try media.videos.value(for: file) {
        let footage = try Footage(layerAt: file, ffmpeg: ffmpeg(for: path.quoted))
        try VideoLayer.checkSize(footage.canvas.rect, of: path.quoted)
        return footage
      }
    }
  }

  func sound(at path: String) throws -> Sound {
    try reading(path, mostBytes: Downloads.mostBytes) { file in
      try media.sounds.value(for: file) { try Sound(path: file, ffmpeg: ffmpeg(for: path.quoted)) }
    }
  }

  // MARK: Pictures

  /// Gives `use` the store and the source for a picture's path or URL.
  func withPicture<Value>(at path: String, _ use: (PictureStore, PictureSource) throws -> Value)
    throws -> Value
  {
    try reading(path) { file in
      let source = PictureSource(path: file, fonts: fonts) { try self.ffmpeg(for: path.quoted) }
      return try use(media.pictures, source)
    }
  }

  /// A picture that is at hand still has its warning, and its fonts still count as inputs.
  func note(_ facts: PictureStore.Facts) {
    if let warning = facts.warning { findings.add(warning) }
    facts.fontPaths.forEach(noteInput)
  }

  func note(_ picture: Picture) { pictures.withLock { $0[picture.digest] = picture } }

  var hasPictures: Bool { pictures.withLock { !$0.isEmpty } }

  var pictureBytes: Int {
    pictures.withLock { $0.values.reduce(0) { $0 + $1.bitmap.byteCount } }
  }

  /// Keeps the clip's pictures for when it is composed again.
  package func shelvePictures() {
    for picture in pictures.withLock({ Array($0.values) }) { media.pictures.shelve(picture) }
  }

  func background(_ backdrop: Located<Backdrop>, canvas: PixelRect, seed: UInt64) throws
    -> Background
  {
    switch backdrop.value {
    case .paint(.color(let color)):
      return .color(color)
    case .paint(let paint):
      return media.background(paint, canvas: canvas, seed: seed)
    case .picture(let path):
      let fitter = PictureFitter(
        background: Located(path, at: backdrop.place), on: canvas, resources: self)
      let picture = try fitter.picture(covering: canvas.rect)
      return .bitmap(picture.bitmap, isOpaque: picture.isOpaque)
    }
  }

}

/// What a clip's shaders mean for it as a whole.
struct ShaderFacts {
  var areUsed = false
  /// Whether any moves without an effect.
  var move = false
  /// In seconds.
  var longestLoop = 0.0
}
