import Raster
import Support
import Typesetting

/// Draws one animator's plates, markers, lines or cursor.
struct DecorationPainter {
  /// The part of a unit on one line.
  private struct Segment {
    let slices: [Int]
    var rect: Rect
    var baseline: Double
  }

  let decoration: Decoration
  var poser: Poser
  let frame: PosedText
  let context: GraphicsContext

  private var data: LayoutData { frame.text.layout.data }
  private var units: [UnitTable.Unit] { poser.stage.table.units }

  mutating func draw() {
    guard let first = units.first, !poser.stage.hasLeft(at: context.time) else { return }
    if decoration.shape == .cursor {
      if poser.select(first) { drawCursor() }
    } else if decoration.position != nil {
      if poser.select(first) { drawGliding() }
    } else {
      for unit in units where poser.select(unit) { drawAlong(unit) }
    }
  }

  private func value(_ formula: Formula?, ems standard: Double) -> Double {
    formula.map { poser.evaluator.value(of: $0) } ?? standard * poser.evaluator[.em]
  }

  private func segments(of unit: UnitTable.Unit) -> [Segment] {
    let solid =
      unit.slices.count == 1 ? unit.slices : unit.slices.filter { !data.slices[$0].isSpace }
    return solid.chunked {
      data.runs[data.slices[$0].run].line == data.runs[data.slices[$1].run].line
    }.map { slices in
      let rect = slices.reduce(Rect.null) {
        $0.union(data.bounds(ofSlice: $1).rect.offsetBy(dx: frame.shift(ofSlice: $1), dy: 0))
      }
      return Segment(slices: slices, rect: rect, baseline: data.bounds(ofSlice: slices[0]).origin.y)
    }
  }

  /// Covers the stretch from `start` to `end` of a unit, which runs on from line to line as a pen would.
  private func drawAlong(_ unit: UnitTable.Unit) {
    var segments = segments(of: unit)
    if decoration.spansLines, let first = segments.first {
      segments = [
        Segment(
          slices: segments.flatMap(\.slices), rect: segments.reduce(.null) { $0.union($1.rect) },
          baseline: first.baseline)
      ]
    }
    let pieces = segments.map { (segment: $0, rect: outline(of: $0)) }
    let total = pieces.reduce(0) { $0 + $1.rect.width }
    var from = poser.evaluator.value(of: decoration.start, rest: 0) * total
    var to = poser.evaluator.value(of: decoration.end, rest: 1) * total
    for (segment, whole) in pieces {
      let (near, far) = (max(from, 0), min(to, whole.width))
      (from, to) = (from - whole.width, to - whole.width)
      guard far > near else { continue }
      let left = unit.direction == .ltr ? whole.minX + near : whole.maxX - far
      paint(
        Rect(x: left, y: whole.minY, width: far - near, height: whole.height), whole: whole,
        over: segment.slices)
    }
  }

  /// One shape that travels from unit to unit. Past the last unit it goes on to the first.
  private func drawGliding() {
    let stops = units.compactMap { segments(of: $0).first }
    guard !stops.isEmpty else { return }
    let position = poser.evaluator.value(of: decoration.position, rest: 0)
    let (whole, amount) = (Int(position.rounded(.down)), position - position.rounded(.down))
    let index = (whole % stops.count + stops.count) % stops.count
    let (from, to) = (outline(of: stops[index]), outline(of: stops[(index + 1) % stops.count]))
    let rect = Rect(
      minX: mix(from.minX, to.minX, amount), minY: mix(from.minY, to.minY, amount),
      maxX: mix(from.maxX, to.maxX, amount),
      maxY: mix(from.maxY, to.maxY, amount))
    paint(rect, whole: rect, over: stops.flatMap(\.slices))
  }

  /// Stands after the last slice that shows, or before the first.
  private func drawCursor() {
    let slices = units.flatMap(\.slices)
    let shown = slices.last { frame.pose(ofSlice: $0).opacity >= 0.5 }
    let slice = shown ?? slices[0]
    let (bounds, em) = (data.bounds(ofSlice: slice), poser.evaluator[.em])
    let (width, sign) = (
      value(decoration.thickness, ems: 0.07), data.runs[data.slices[slice].run].direction.sign
    )
    let edge =
      bounds.rect.midX + sign * bounds.width * (shown == nil ? -0.5 : 0.5)
      + frame.shift(ofSlice: slice)
    let middle = edge + sign * (value(decoration.paddingX, ems: 0.04) + width / 2)
    let rect = Rect(
      x: middle - width / 2, y: bounds.origin.y - 0.85 * em, width: width, height: 1.03 * em)
    // While text is typed the cursor shows from the start; a cursor on its own comes and goes with the text.
    paint(rect, whole: rect, over: poser.stage.kind == .entrance ? [] : slices, paintedLike: slice)
  }

  private func outline(of segment: Segment) -> Rect {
    let em = poser.evaluator[.em]
    var rect = segment.rect
    switch decoration.shape {
    case .box, .cursor: break
    case .marker:
      (rect.minY, rect.maxY) = (segment.baseline - 0.88 * em, segment.baseline + 0.22 * em)
    case .underline, .strike:
      let middle = segment.baseline + (decoration.shape == .underline ? 0.17 : -0.3) * em
      let thickness = value(decoration.thickness, ems: 0.07)
      (rect.minY, rect.maxY) = (middle - thickness / 2, middle + thickness / 2)
    }
    let padding = value(decoration.paddingX, ems: decoration.shape == .marker ? 0.1 : 0)
    return rect.insetBy(dx: -padding, dy: -value(decoration.paddingY, ems: 0))
  }

  private func paint(_ rect: Rect, whole: Rect, over slices: [Int], paintedLike model: Int? = nil) {
    guard rect.width > 0, rect.height > 0 else { return }
    var context = context
    if !slices.isEmpty { frame.pose(ofShapeOver: slices, owner: poser.stage).apply(to: &context) }
    context.opacity *= poser.evaluator.value(of: decoration.opacity, rest: 1).clamped(to: 0...1)
    let look = frame.text.runs[data.slices[model ?? slices[0]].run]
    let paint = decoration.paint ?? (look.fill.isInvisible ? look.strokePaint : look.fill)
    let isHollow = decoration.shape == .box && decoration.thickness != nil
    let isOverText =
      decoration.isInFront || decoration.shape == .strike || decoration.shape == .cursor
    context.draw(
      Path(roundedRect: rect, cornerRadius: value(decoration.radius, ems: 0)),
      pen: isHollow ? .line(radius: value(decoration.thickness, ems: 0) / 2) : .fill, paint: paint,
      box: decoration.paint == nil ? look.box : whole,
      in: isOverText ? .front : decoration.shape == .box ? .plates : .markers)
  }
}
