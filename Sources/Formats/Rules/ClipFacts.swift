import Document
import Media
import Raster
import Support
import Typesetting
import Values

/// What rules may ask about the clip: its size, its language and its direction.
struct ClipFacts {
  private static let sizeNames = ["width", "height", "aspect"].flatMap { [$0, "@" + $0] }
  private static let scriptNames = ["rtl", "@rtl", "@lang"]
  private static let scriptOptions: [Option] = [.layer.direction, .layer.lang]
  static let names = Set(sizeNames + scriptNames)

  /// How cells are read as numbers.
  let numbers: CellNumbers
  private let flags: Settings
  private let usage: Usage
  /// Nil if it follows from the ink, or nothing asks.
  private var size: PixelRect?
  private let isScriptWanted: Bool

  /// `clip` holds the filled keys of the clip.
  init(
    for scene: WrittenScene, clip: Settings, flags: Settings, numbers: CellNumbers, usage: Usage
  ) throws {
    self.numbers = numbers
    self.flags = flags
    self.usage = usage
    let names = scene.rules?.names ?? []
    isScriptWanted = !names.isDisjoint(with: Self.scriptNames)
    if !names.isDisjoint(with: Self.sizeNames) { size = try Self.size(of: clip, flags: flags) }
  }

  private static func size(of clip: Settings, flags: Settings) throws -> PixelRect? {
    if let video = clip[.clip.over] {
      let program = flags[.run.ffmpeg]
      return try video.located.use { path in
        let ffmpeg = try FFmpeg(given: program?.text, at: program?.place, for: path.quoted)
        return try Footage(path: path, ffmpeg: ffmpeg).canvas
      }
    }
    switch try clip.value(of: Option.clip.size) ?? .fixed(CanvasSize.standard) {
    case .fixed(let size): return size
    case .automatic: return nil
    }
  }

  func describe(_ scene: WrittenScene, in variables: inout Variables) {
    describe(Style(), otherwise: .ltr, in: &variables)
    guard isScriptWanted else { return }
    let standard = scene.styles[WrittenScene.defaultStyle] ?? Settings()
    let style = script(in: standard, variables: variables)
    describe(style, otherwise: directionOfMainText(in: scene, variables: variables), in: &variables)
  }

  /// The variables for a layer that says its own language or direction. Nil for any other.
  func scope(inside layer: WrittenLayer, amid variables: Variables) -> Variables? {
    guard isScriptWanted, Self.scriptOptions.contains(where: layer.settings.has) else { return nil }
    let style = script(in: layer.settings, variables: variables)
    guard style.statedDirection != nil else { return nil }
    var scope = variables
    describe(style, otherwise: .ltr, in: &scope)
    return scope
  }

  private func describe(
    _ style: Style, otherwise direction: Direction, in variables: inout Variables
  ) {
    let isRightToLeft = (style.statedDirection ?? direction) == .rtl
    variables.describeClip(width: size?.width, height: size?.height, isRightToLeft: isRightToLeft)
    let language = style.lang.map { String($0.value.locale.prefix { $0.isLetter }) }
    variables.language = language ?? variables.language ?? ""
  }

  private func directionOfMainText(in scene: WrittenScene, variables: Variables) -> Direction {
    let own = scene.mainText.flatMap { scene.allLayers[$0].settings[.layer.text] }
    let text = try? (flags[.layer.text] ?? own).flatMap { try variables.fill($0, usage: usage) }
    return Direction(of: Array((text?.text ?? "").utf16))
  }

  /// The language and the direction. A wrong value is reported when its layer is read.
  private func script(in settings: Settings, variables: Variables) -> Style {
    var style = Style()
    for option in Self.scriptOptions {
      guard let written = flags[option] ?? settings[option],
        let value = try? variables.fill(written, usage: usage)
      else { continue }
      try? style.read([value.located], for: option)
    }
    return style
  }
}
