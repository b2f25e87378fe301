import Platform
import Raster
import Support
import Typesetting

/// Small pictures side by side, each with a label.
package enum ContactSheet {
  package struct Cell: Sendable {
    let label: String
    let picture: Picture
    let isOpaque: Bool

    /// `bitmap`, shrunk to fit a size.
    package init(_ label: String, of bitmap: Bitmap, isOpaque: Bool, width: Int, height: Int) {
      let whole = bitmap.bounds.rect
      let scale = min(1, Double(width) / whole.width, Double(height) / whole.height)
      (self.label, self.isOpaque) = (label, isOpaque)
      picture = Picture(
        bitmap.resized(
          width: max(1, Int(whole.width * scale)), height: max(1, Int(whole.height * scale))))
    }
  }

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
              x: place.minX + Double(column * 16), y: place.minY + Double(row * 16), width: 16,
              height: 16)
            board.fill(Path(square), with: .color(Color(hex: 0x5C6068)))
          }
        }
      }
      context.draw(picture, in: place)
    }
  }

  private static let mostFrames = 24
  private static let widest = 1920
  private static let gap = 12
  private static let labelHeight = 26

  /// Frames of a clip, with their numbers and times.
  package static func cells(of clip: Scene) throws -> [Cell] {
    let (frames, painter) = (frames(of: clip), clip.makePainter())
    let aspect = clip.canvas.rect.width / clip.canvas.rect.height
    let columns = min(frames.count, aspect > 3.5 ? 3 : aspect > 1.2 ? 4 : aspect > 0.7 ? 6 : 8)
    return try frames.map { frame in
      try Interruption.check()
      _ = try painter.paint(frame: frame)
      let label = "\(frame)   \(clip.frameRate.time(ofFrame: frame).text(places: 2)) s"
      return Cell(
        label, of: painter.bitmap, isOpaque: clip.background.isOpaque, width: 1800 / columns,
        height: 600)
    }
  }

  /// `font` is for the labels.
  package static func scene(of cells: [Cell], font: FontRequest, library: FontLibrary) throws
    -> Scene
  {
    var (layers, taken, x, y): ([any Layer], PixelRect, Int, Int) = ([], .empty, gap, gap)
    for cell in cells {
      let (size, width) = (cell.picture.bitmap.bounds, max(cell.picture.bitmap.bounds.width, 120))
      if x + width > widest { (x, y) = (gap, taken.maxY) }
      let place = size.offsetBy(dx: x, dy: y).rect
      layers.append(
        Thumbnail(picture: cell.picture, place: place, showsTransparency: !cell.isOpaque))
      layers.append(
        try label(
          cell.label,
          in: Rect(x: place.minX, y: place.maxY, width: place.width, height: Double(labelHeight)),
          font: font, library: library))
      x += width + gap
      taken = taken.union(PixelRect(maxX: x, maxY: y + size.height + labelHeight + gap / 2))
    }
    return Scene(canvas: taken, background: .color(Color(hex: 0x2B2D33)), layers: layers)
  }

  /// Evenly spread over the frames that show something new, so that a long rest does not crowd out the motion.
  private static func frames(of clip: Scene) -> [Int] {
    var (changing, previous): ([Int], [Digest]?) = ([], nil)
    for frame in (0..<clip.frameCount).sampled(600) {
      let digests = try? clip.record(at: clip.moment(ofFrame: frame)).lists.map(\.digest)
      if digests != previous || frame == clip.frameCount - 1 { changing.append(frame) }
      previous = digests
    }
    return changing.indices.sampled(mostFrames).map { changing[$0] }
  }

  private static func label(_ text: String, in box: Rect, font: FontRequest, library: FontLibrary)
    throws -> TextLayer
  {
    var (style, look) = (TextStyle(), Look())
    look.fill = .color(Color(hex: 0xC8CCD4))
    style.font = font
    style.attributes[Look.self] = look
    let typesetter = try Typesetter(
      StyledText(spans: [.init(text)], styles: [style]), library: library, missingGlyphs: .box,
      warnings: Warnings())
    let table = LookTable(try TextFitter().layout(typesetter, size: 14, overflow: .clip))
    return TextLayer(box: box, alignment: Point(x: 0, y: 0.5)) { _ in (table, PlainRenderer()) }
  }
}
