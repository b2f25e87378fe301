import Document
import Media
import Raster
import Support
import Typesetting
import Values

/// What rules may ask about the clip: its size and its direction.
struct ClipFacts {
  private static let sizeNames = ["width", "height", "aspect"].flatMap { [$0, "@" + $0] }
  private static let directionNames = ["rtl", "@rtl"]
  static let names = Set(sizeNames + directionNames)

  /// How cells are read as numbers.
  let numbers: CellNumbers
  private let flags: Settings
  private let usage: Usage
  /// Nil if it follows from the ink, or nothing asks.
  private var size: PixelRect?
  private let isDirectionWanted: Bool

  /// `clip` holds the filled keys of the clip.
  init(
    for scene: WrittenScene, clip: Settings, flags: Settings, numbers: CellNumbers, usage: Usage
  ) throws {
    self.numbers = numbers
    self.flags = flags
    self.usage = usage
    let names = scene.ruledNames ?? []
    isDirectionWanted = !names.isDisjoint(with: Self.directionNames)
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

  func describe(_ scene: WrittenScene, in variables: inout Variables) throws {
    describe(in: &variables, direction: .ltr)
    guard isDirectionWanted else { return }
    describe(in: &variables, direction: direction(of: scene, variables: variables))
  }

  /// The variables for a layer that says its own language or direction. Nil for any other.
  func scope(inside layer: WrittenLayer, amid variables: Variables) throws -> Variables? {
    guard isDirectionWanted, layer.settings.has(.layer.lang) || layer.settings.has(.layer.direction),
      let direction = statedDirection(in: layer.settings, variables: variables)
    else { return nil }
    var scope = variables
    describe(in: &scope, direction: direction)
    return scope
  }

  private func describe(in variables: inout Variables, direction: Direction) {
    variables.describeClip(
      width: size?.width, height: size?.height, isRightToLeft: direction == .rtl)
  }

  /// As it is said, or else as the main text has it.
  private func direction(of scene: WrittenScene, variables: Variables) -> Direction {
    let standard = scene.styles[WrittenScene.defaultStyle] ?? Settings()
    if let stated = statedDirection(in: standard, variables: variables) { return stated }
    let written = flags[.layer.text] ?? scene.mainText.flatMap { scene.allLayers[$0].settings[.layer.text] }
    let text = try? written.flatMap { try variables.fill($0, usage: usage) }
    return Direction(of: Array((text?.text ?? "").utf16))
  }

  /// A wrong value is reported when its layer is read.
  private func statedDirection(in settings: Settings, variables: Variables) -> Direction? {
    var style = Style()
    for option in [Option.layer.direction, .layer.lang] {
      guard let written = flags[option] ?? settings[option],
        let value = try? variables.fill(written, usage: usage)
      else { continue }
      try? style.read([value.located], for: option)
    }
    return style.statedDirection
  }
}
