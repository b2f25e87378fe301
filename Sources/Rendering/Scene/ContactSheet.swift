import Raster
import Support
import Typesetting

/// Frames of a clip side by side, each with its number and time.
package enum ContactSheet {
  private struct Thumbnail: Layer {
    let picture: Picture
    let place: Rect
    let showsTransparency: Bool

    func draw(in context: GraphicsContext) {
      if showsTransparency {
        var board = context
        board.clip(to: Path(place))
        board.fill(Path(place), with: .color(Color(hex: 0x70747C)))
        for row in 0...Int(place.height / 16) {
          for column in stride(from: row % 2, through: Int(place.width / 16), by: 2) {
            let square = Rect(
              x: place.minX + Double(column * 16), y: place.minY + Double(row * 16), width: 16, height: 16)
            board.fill(Path(square), with: .color(Color(hex: 0x5C6068)))
          }
        }
      }
      context.draw(picture, in: place)
    }
  }

  private static let mostFrames = 24
  private static let gap = 12
  private static let labelHeight = 26

  /// `font` is for the labels.
  package static func scene(of clip: Scene, font: FontRequest, library: FontLibrary) throws -> Scene {
    let frames = frames(of: clip)
    let aspect = clip.canvas.rect.width / clip.canvas.rect.height
    let columns = min(frames.count, aspect > 3.5 ? 3 : aspect > 1.2 ? 4 : aspect > 0.7 ? 6 : 8)
    let scale = min(1, Double(1800 / columns) / clip.canvas.rect.width, 600 / clip.canvas.rect.height)
    let (width, height) = (max(1, Int(clip.canvas.rect.width * scale)), max(1, Int(clip.canvas.rect.height * scale)))
    let cell = (width: max(width, 120) + gap, height: height + labelHeight + gap / 2)

    let painter = clip.makePainter()
    var layers: [any Layer] = []
    for (index, frame) in frames.enumerated() {
      try Interruption.check()
      _ = try painter.paint(frame: frame)
      let place = PixelRect(maxX: width, maxY: height)
        .offsetBy(dx: gap + index % columns * cell.width, dy: gap + index / columns * cell.height).rect
      let picture = Picture(painter.bitmap.resized(width: width, height: height))
      layers.append(Thumbnail(picture: picture, place: place, showsTransparency: !clip.background.isOpaque))
      let text = "\(frame)   \(clip.frameRate.time(ofFrame: frame).text(places: 2)) s"
      let box = Rect(x: place.minX, y: place.maxY, width: place.width, height: Double(labelHeight))
      layers.append(try label(text, in: box, font: font, library: library))
    }
    let rows = (frames.count + columns - 1) / columns
    let canvas = PixelRect(maxX: gap + columns * cell.width, maxY: gap + rows * cell.height)
    return Scene(canvas: canvas, background: .color(Color(hex: 0x2B2D33)), layers: layers)
  }

  /// Evenly spread over the frames that show something new, so that a long rest does not crowd out the motion.
  private static func frames(of clip: Scene) -> [Int] {
    var (changing, previous): ([Int], [Digest]?) = ([], nil)
    for frame in (0..<clip.frameCount).sampled(600) {
      let digests = try? clip.record(at: clip.moment(ofFrame: frame)).items.map(\.digest)
      if digests != previous || frame == clip.frameCount - 1 { changing.append(frame) }
      previous = digests
    }
    return changing.indices.sampled(mostFrames).map { changing[$0] }
  }

  private static func label(_ text: String, in box: Rect, font: FontRequest, library: FontLibrary) throws -> TextLayer {
    var (style, look) = (TextStyle(), Look())
    look.fill = .color(Color(hex: 0xC8CCD4))
    style.font = font
    style.attributes[Look.self] = look
    let typesetter = try Typesetter(
      StyledText(spans: [.init(text)], styles: [style]), library: library, missingGlyphs: .box, warnings: Warnings())
    let table = LookTable(try TextFitter().layout(typesetter, size: 14, overflow: .clip))
    return TextLayer(box: box, alignment: Point(x: 0, y: 0.5)) { _ in (table, PlainRenderer()) }
  }
}

/// Draws the text as it is laid out.
package struct PlainRenderer: TextRenderer {
  package init() {}

  package func draw(layout: TextLayout, in context: inout GraphicsContext) {
    for line in layout { context.draw(line) }
  }
}
