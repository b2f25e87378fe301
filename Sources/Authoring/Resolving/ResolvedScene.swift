import Media
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// A scene made from settings, with what reports and exporters want to know of it.
package struct ResolvedScene {
  package let scene: Scene
  package let description: String
  /// Every paint that is used in full strength.
  package let paints: [Paint]
  /// The text at rest, and the canvas position of its top left.
  package let layout: TextLayout
  package let origin: Point
  private let fontNames: [FontRequest.Name]

  /// `standardRate` applies unless the settings give one, and no rate above `fastestRate` is used.
  package init(
    _ settings: Settings, standardRate: Fraction = Defaults.frameRate, fastestRate: Fraction? = nil,
    resources: Resources
  ) throws {
    let fixedCanvas = try settings.value(.size, Parse.canvas) ?? Defaults.canvas
    let asked = try settings.value(.fps, Parse.frameRate) ?? standardRate
    let rate = min(asked, fastestRate ?? asked)
    let seed = UInt64(truncatingIfNeeded: try settings.value(.seed, Parse.integer(in: 0...Int.max)) ?? 0)
    var text = try ResolvedText(settings, canvas: fixedCanvas, rate: rate, seed: seed, resources: resources)

    var scene = Scene(canvas: fixedCanvas ?? .empty, background: .color(.clear), layers: [text.layer])
    (scene.frameRate, scene.frameCount, scene.restTime, scene.seed) = (
      rate, text.timeline.frameCount, text.timeline.restTime, seed
    )
    scene.motionBlurSamples = max(
      try settings.value(.motionBlur) { $0.folded == "off" ? 0 : try Parse.integer(in: 0...64)($0) } ?? 1, 1)
    if fixedCanvas == nil {
      let ink = try scene.inkBounds(inFrames: text.content.isStill ? 0..<1 : 0..<scene.frameCount).union(
        scene.still(at: nil).inkBounds(inFrames: [0]))
      let padded = (ink.isEmpty ? PixelRect(maxX: 1, maxY: 1) : ink).expanded(by: Int(text.box.padding.rounded(.up)))
      // Video needs even sides.
      scene.canvas = PixelRect(maxX: padded.width + padded.width % 2, maxY: padded.height + padded.height % 2)
      try locating(at: settings[.size]?.place) { try Limits.check(canvas: scene.canvas) }
      text.layer.box = text.layer.box.offsetBy(dx: -Double(padded.minX), dy: -Double(padded.minY))
      scene.layers = [text.layer]
    }
    let canvas = scene.canvas
    scene.background =
      try settings.value(.background) { try Self.background($0, canvas: canvas, resources: resources) }
      ?? .color(Defaults.background)

    (description, paints, layout, origin) = (
      text.content.description, text.content.paints, text.layout, text.layer.origin(of: text.layout)
    )
    self.scene = scene
    fontNames = text.content.styled.styles[0].font.names
  }

  /// The sheet is labelled in the default font or, if there is none, in the text's own.
  func contactSheet(fonts: FontLibrary) throws -> Scene {
    var font = FontRequest()
    font.names = fonts.defaultFamily == nil ? fontNames : []
    return try ContactSheet.scene(of: scene, font: font, library: fonts)
  }

  private static func background(_ text: String, canvas: PixelRect, resources: Resources) throws -> Background {
    let paint = Result { try Parse.paint(text) }
    let isFile = Files.kind(of: text) == .file || PictureReader.extensions.contains(text.fileExtension)
    guard case .failure = paint, isFile else { return Background(try paint.get(), canvas: canvas) }
    return Background(covering: canvas, with: try PictureReader.read(text) { try resources.ffmpeg(for: text.quoted) })
  }

  /// The font files in use, in the order of their first letters.
  package var fonts: [FontFile] {
    var seen: Set<ObjectIdentifier> = []
    return layout.data.runs.map(\.font.file).filter { seen.insert(ObjectIdentifier($0)).inserted }
  }
}
