import Document
import Raster
import Rendering
import Support
import Typesetting

/// Draws one animator's plates, markers, lines or cursor.
struct DecorationPainter {
  /// The part of a unit on one line.
  private struct Segment {
    let pieces: [Int]
    let rect: Rect
    let baseline: Double
  }

  /// The decorations' measures in ems. Heights count from the baseline.
  private enum Ems {
    static let thickness = 0.07
    static let markerAscent = 0.88
    static let markerDescent = 0.22
    static let markerPadding = 0.1
    static let underlineDepth = 0.17
    static let strikeDepth = -0.3
    static let cursorAscent = 0.85
    static let cursorHeight = 1.03
    static let cursorGap = 0.04
  }

  private let decoration: Decoration
  private var poser: Poser
  private let poses: PosedPieces
  private let context: GraphicsContext

  init(_ decoration: Decoration, poser: Poser, poses: PosedPieces, context: GraphicsContext) {
    self.decoration = decoration
    self.poser = poser
    self.poses = poses
    self.context = context
  }

  private var pieces: [Piece] { poses.subject.pieces }
  private var units: [MovingUnit] { poser.bound.table.units }
  /// That of the selected unit.
  private var em: Double { poser.evaluator[.em] }

  mutating func draw() {
    guard let first = units.first, !poser.bound.hasLeft(at: context.time) else { return }
    if decoration.shape == .cursor {
      if poser.select(first) { drawCursor() }
    } else if decoration.position != nil {
      if poser.select(first) { drawGliding() }
    } else {
      for unit in units where poser.select(unit) { drawAlong(unit) }
    }
  }

  /// Covers the stretch from `start` to `end` of a unit, which runs on from line to line as a pen
  /// would.
  private func drawAlong(_ unit: MovingUnit) {
    let byLine = segments(of: unit)
    let segments = decoration.spansLines ? merged(byLine) : byLine
    let outlines = segments.map(outline)
    let total = outlines.reduce(0) { $0 + $1.width }
    var start = poser.evaluator.value(of: decoration.start, rest: 0) * total
    var end = poser.evaluator.value(of: decoration.end, rest: 1) * total
    for (segment, whole) in zip(segments, outlines) {
      let near = max(start, 0)
      let far = min(end, whole.width)
      start -= whole.width
      end -= whole.width
      guard far > near else { continue }
      let left = unit.direction == .ltr ? whole.minX + near : whole.maxX - far
      let rect = Rect(x: left, y: whole.minY, width: far - near, height: whole.height)
      paint(rect, of: whole, following: segment.pieces, like: segment.pieces[0])
    }
  }

  /// One shape that travels from unit to unit. Past the last unit it goes on to the first.
  private func drawGliding() {
    let stops = units.compactMap { segments(of: $0).first }
    guard !stops.isEmpty else { return }
    let position = poser.evaluator.value(of: decoration.position, rest: 0)
    let passed = position.rounded(.down)
    let amount = position - passed
    let index = (Int(passed) % stops.count + stops.count) % stops.count
    let from = outline(of: stops[index])
    let to = outline(of: stops[(index + 1) % stops.count])
    let rect = Rect(
      minX: mix(from.minX, to.minX, amount), minY: mix(from.minY, to.minY, amount),
      maxX: mix(from.maxX, to.maxX, amount), maxY: mix(from.maxY, to.maxY, amount))
    paint(rect, of: rect, following: stops.flatMap(\.pieces), like: stops[0].pieces[0])
  }

  /// Stands after the last piece that shows, or before the first.
  private func drawCursor() {
    let positions = units.flatMap(\.pieces)
    let lastShown = positions.last { poses.pose(ofPiece: $0).opacity * poses.wholeOpacity >= 0.5 }
    let position = lastShown ?? positions[0]
    let piece = pieces[position]
    let sign = piece.direction.sign
    let side = lastShown == nil ? -0.5 : 0.5
    let edge = piece.bounds.midX + sign * piece.width * side + poses.shift(ofPiece: position)
    let width = length(decoration.thickness, ems: Ems.thickness)
    let middle = edge + sign * (length(decoration.paddingX, ems: Ems.cursorGap) + width / 2)
    let rect = Rect(
      x: middle - width / 2, y: piece.origin.y - Ems.cursorAscent * em, width: width,
      height: Ems.cursorHeight * em)
    paint(rect, of: rect, following: poser.bound.drawsTypingCursor ? [] : positions, like: position)
  }

  // MARK: Geometry

  /// The formula's value in pixels or, without one, a standard length.
  private func length(_ formula: Formula?, ems standard: Double = 0) -> Double {
    formula.map { poser.evaluator.value(of: $0) } ?? standard * em
  }

  /// Nil for a figure.
  private func run(ofPiece position: Int) -> LayoutData.Run? {
    poses.subject.layout.map { $0.data.runs[$0.data.slices[position].run] }
  }

  private func bounds(ofPiece position: Int) -> Rect {
    poses.subject.bounds(ofPiece: position, isTrimmed: decoration.isTrimmed)
  }

  private func segments(of unit: MovingUnit) -> [Segment] {
    let solid = unit.pieces.count == 1 ? unit.pieces : unit.pieces.filter { !pieces[$0].isSpace }
    let lines = solid.chunked { before, next in pieces[before].line == pieces[next].line }
    return lines.map { positions in
      let rect = positions.reduce(Rect.null) { rect, position in
        rect.union(bounds(ofPiece: position).offsetBy(dx: poses.shift(ofPiece: position), dy: 0))
      }
      return Segment(pieces: positions, rect: rect, baseline: baseline(under: positions))
    }
  }

  private var isInColumns: Bool { poses.subject.layout?.data.isVertical == true }

  /// That of the line, unless all the pieces are raised.
  private func baseline(under positions: [Int]) -> Double {
    var rise = isInColumns ? 0 : Double.infinity
    for position in positions where rise != 0 {
      rise = min(rise, run(ofPiece: position)?.rise ?? 0)
    }
    return pieces[positions[0]].origin.y - rise
  }

  /// One straight line for a segment, by the font of its largest letters. Of several such fonts it
  /// takes that of the figures, since what is struck out is mostly a price.
  private func strikeout(of segment: Segment) -> Rect? {
    guard decoration.followsFont, !isInColumns, let data = poses.subject.layout?.data else {
      return nil
    }
    let letters = segment.pieces.map { data.slices[$0] }.filter {
      $0.width > 0 && !data.runs[$0.run].font.file.hasColor
    }
    let size = letters.map { data.runs[$0.run].fontSize }.max()
    let largest = letters.filter { data.runs[$0.run].fontSize == size }
    guard let model = largest.first(where: { $0.text.first?.isNumber == true }) ?? largest.first
    else { return nil }

    let run = data.runs[model.run]
    guard let line = run.font.strikeout else { return nil }
    let top = data.lines[run.line].baseline - run.rise - line.top * run.fontSize
    return Rect(
      x: segment.rect.minX, y: top, width: segment.rect.width,
      height: line.thickness * run.fontSize)
  }

  /// One segment that encloses all, if there are any.
  private func merged(_ segments: [Segment]) -> [Segment] {
    guard let first = segments.first else { return [] }
    let rect = segments.reduce(Rect.null) { $0.union($1.rect) }
    return [Segment(pieces: segments.flatMap(\.pieces), rect: rect, baseline: first.baseline)]
  }

  /// The decoration's rectangle when it covers the whole segment.
  private func outline(of segment: Segment) -> Rect {
    if let line = strikeout(of: segment) { return line }
    var rect = segment.rect
    switch decoration.shape {
    case .box, .cursor:
      break
    case .marker:
      rect.minY = segment.baseline - (isInColumns ? InColumn.markerAscent : Ems.markerAscent) * em
      rect.maxY = segment.baseline + (isInColumns ? InColumn.markerDescent : Ems.markerDescent) * em
      if hasReading(segment) { rect.minY = segment.rect.minY }
    case .underline, .strike:
      var depth = decoration.shape == .underline ? Ems.underlineDepth : Ems.strikeDepth
      if isInColumns {
        depth = decoration.shape == .underline ? InColumn.underlineDepth : -InColumn.axis
      }
      let middle = segment.baseline + depth * em
      let thickness = length(decoration.thickness, ems: Ems.thickness)
      rect.minY = middle - thickness / 2
      rect.maxY = middle + thickness / 2
    }
    let standardPadding = decoration.shape == .marker ? Ems.markerPadding : 0
    let paddingX = length(decoration.paddingX, ems: standardPadding)
    return rect.insetBy(dx: -paddingX, dy: -length(decoration.paddingY))
  }

  /// A reading takes the colour that its base has on a marker, so it needs the marker too.
  private func hasReading(_ segment: Segment) -> Bool {
    guard let data = poses.subject.layout?.data else { return false }
    return segment.pieces.contains { data.styles[pieces[$0].style].ruby != nil }
  }

  // MARK: Painting

  /// Paints `rect`, a part of `whole`, in the pose of the pieces that it is `following`. Without a
  /// paint of its own it takes that of the piece `model`.
  private func paint(_ rect: Rect, of whole: Rect, following followed: [Int], like model: Int) {
    guard rect.width > 0, rect.height > 0 else { return }
    var context = context
    if !followed.isEmpty {
      poses.pose(ofShapeOver: followed, owner: poser.bound).apply(to: &context)
    }
    context.opacity *= poser.evaluator.value(of: decoration.opacity, rest: 1).clamped(to: 0...1)
    let look = poses.subject.look(of: model)
    let path = Path(roundedRect: rect, cornerRadius: length(decoration.radius))
    let gradientBox = decoration.paint == nil ? look.gradientBox : whole
    context.frost(path, radius: decoration.frost)
    context.draw(
      path, pen: pen, paint: decoration.paint ?? look.ownPaint, box: gradientBox, in: pass)
    context.notePlate(
      rect, radius: length(decoration.radius), pen: pen, paint: decoration.paint ?? look.ownPaint,
      box: gradientBox, in: pass)
  }

  private var pen: Pen {
    guard decoration.shape == .box, let thickness = decoration.thickness else { return .fill }
    return .line(radius: length(thickness) / 2)
  }

  private var pass: Pass {
    if decoration.isInFront { return .front }
    switch decoration.shape {
    case .box: return .plates
    case .marker, .underline: return .markers
    case .strike, .cursor: return .front
    }
  }
}

/// Where decorations lie across a column of vertical text, in ems from its baseline.
private enum InColumn {
  static let axis = LineFrame.axis
  static let markerAscent = axis + 0.62
  static let markerDescent = 0.62 - axis
  static let underlineDepth = 0.62 - axis
}
