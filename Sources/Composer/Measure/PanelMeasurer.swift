import Document
import Raster
import Rendering
import Support

/// Makes a group of layers that have their places: gives it its panel and its outline.
struct PanelMeasurer {
  let styled: StyledLayer
  let context: ComposerContext

  private var style: Style { styled.layer.style }

  func group(of layers: Arrangement, in frame: Rect, across: Double) throws -> MeasuredLayer {
    let radius = try context.canvas.length(style.radius)?.pixels ?? 0
    let rect = frame.onWholePixels
    let figures = FigureMeasurer(styled: styled, room: Room(rect: rect), context: context)
    var clear = Look()
    clear.fill = .color(.clear)
    let outline = try figures.figure(.rectangle(cornerRadius: radius), in: rect, look: clear)
    let hasArea = min(frame.width, frame.height) > 0
    let group = MeasuredGroup(
      panel: hasArea ? try panel(in: rect, radius: radius, figures: figures) : [], radius: radius,
      layers: layers, outline: outline)
    var measured = MeasuredLayer(
      styled: styled, content: .group(group), box: rect, alignment: Point(x: across, y: 0),
      bounds: frame, findings: layers.findings)
    measured.concessions = layers.concessions
    return measured
  }

  private func panel(in rect: Rect, radius: Double, figures: FigureMeasurer) throws -> [Figure] {
    guard var look = styled.looks.first else { return [] }
    var panel: [Figure] = []
    if let background = style.background, case .picture(let path) = background.value {
      let file = Located(path, at: background.place)
      let picture = try PictureFitter(file, in: style, width: rect.width, context: context)
        .content(covering: rect)
      panel.append(try figures.figure(picture, in: rect, look: look))
      look.shadows = []
      look.glow = .zero
      look.frost = 0
    }
    guard !look.fill.isInvisible || look.stroke != .zero || look.frost > 0 else { return panel }
    return panel + [try figures.figure(.rectangle(cornerRadius: radius), in: rect, look: look)]
  }
}
