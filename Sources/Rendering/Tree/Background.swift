import Raster

/// What lies behind all of a tree's nodes.
package enum Background: Sendable {
  case color(Color)
  /// As large as the canvas, with the gradient that it was made of, if any.
  case bitmap(Bitmap, isOpaque: Bool, paint: Paint? = nil)
  case footage(any BackdropSource)
  /// A shader that moves.
  case living(LivingGround)

  package init(_ paint: Paint, canvas: PixelRect, seed: UInt64 = 0) {
    if case .color(let color) = paint {
      self = .color(color)
      return
    }
    var ground = LivingGround(paint: paint, box: canvas.rect)
    ground.setting.seed = seed
    guard paint.shader?.moves != true else {
      self = .living(ground)
      return
    }
    let brush = ground.brush
    let bitmap = Bitmap(unfilled: canvas, format: .color)
    bitmap.fill(canvas, with: brush)
    self = .bitmap(bitmap, isOpaque: brush.isOpaque, paint: brush.needsPixels ? nil : paint)
  }

  package var isOpaque: Bool {
    switch self {
    case .color(let color): Brush.solid(color.pixel).isOpaque
    case .bitmap(_, let isOpaque, _): isOpaque
    case .footage: true
    case .living(let ground): ground.paint.leastAlpha == 1
    }
  }

  /// The background as a node, so that it can come and go with a card. Nil for a clear colour, and
  /// for footage, which only a tree can have.
  package func node(covering canvas: PixelRect) -> (any Node)? {
    var look = Look()
    let content: Figure.Content
    switch self {
    case .color(let color):
      look.fill = .color(color)
      content = .rectangle(cornerRadius: 0)
    case .living(let ground):
      look.fill = ground.paint
      content = .rectangle(cornerRadius: 0)
    case .bitmap(let bitmap, _, let paint):
      content = .picture(Picture(bitmap, of: paint))
    case .footage:
      return nil
    }
    guard !look.fill.isInvisible else { return nil }
    let rect = canvas.rect
    let em = look.fill.shader == nil ? 1 : canvas.shorterSide / 8
    let figure = Figure(content, width: rect.width, height: rect.height, em: em, look: look)
    return FigureNode(figure, at: Point(x: rect.minX, y: rect.minY))
  }

  /// What it shows at a moment, or nil for a background that stays.
  func changed(at moment: Moment, of clock: ClipClock) throws -> Background? {
    switch self {
    case .color, .bitmap:
      return nil
    case .footage(let source):
      return .bitmap(try source.bitmap(forFrame: moment.frame), isOpaque: true)
    case .living(var ground):
      guard let shader = ground.paint.shader else { return nil }
      ground.setting = clock.setting(for: shader, at: moment, clipTime: moment.time)
      if shader.reads(.level) { ground.setting.level = try clock.level(moment.frame) }
      return .living(ground)
    }
  }

  /// Footage is painted through `changed(at:of:)`.
  func paint(_ area: PixelRect, into target: Bitmap) {
    switch self {
    case .color(let color): target.fill(area, with: .solid(color.pixel))
    case .bitmap(let bitmap, _, _): target.copy(area, from: bitmap)
    case .footage: break
    case .living(let ground): target.fill(area, with: ground.brush)
    }
  }

  /// The `area` of the background at a smaller scale. Footage takes only its whole canvas.
  func sampled(in area: PixelRect, scale: Double) -> Background {
    if case .footage(let source) = self { return .footage(source.shrunk(to: area)) }
    if case .living(var ground) = self {
      ground.view = .scale(x: scale, y: scale) * ground.view
      return .living(ground)
    }
    guard case .bitmap(let whole, let isOpaque, _) = self, scale < 1 else { return self }
    let sampled = Bitmap(unfilled: area, format: .color)
    let columns = area.columns.map { min(Int((Double($0) + 0.5) / scale), whole.bounds.maxX - 1) }
    for y in area.rows {
      let source = whole.pixels(x: 0, y: min(Int((Double(y) + 0.5) / scale), whole.bounds.maxY - 1))
      let target = sampled.pixels(x: area.minX, y: y)
      for index in columns.indices { target[index] = source[columns[index]] }
    }
    return .bitmap(sampled, isOpaque: isOpaque)
  }
}

/// A paint over the whole canvas, at one moment.
package struct LivingGround: Sendable {
  let paint: Paint
  let box: Rect
  var view = Transform.identity
  var setting = ShaderSetting()

  fileprivate var brush: Brush { paint.brush(over: box, transform: view) { _ in setting } }
}
