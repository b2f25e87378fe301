import Raster

/// A box that is drawn with a text: a plate, a marker, a line or a cursor.
package struct Plate: Sendable {
  package var box: RoundedBox
  package var paint: Paint
  /// What a gradient spans.
  package var gradientBox: Rect
  package var opacity: Double
  package let pen: Pen
  package let pass: Pass

  package func draw(in context: GraphicsContext) {
    var context = context
    context.opacity *= opacity
    context.draw(box.path, pen: pen, paint: paint, box: gradientBox, in: pass)
  }
}

/// What a drawing covers at one moment, and the plates in it, on the canvas.
package struct Survey {
  private static let viewport = PixelRect(maxX: 1, maxY: 1).expanded(by: 1 << 28)

  package let bounds: Rect
  package let plates: [Plate]

  package init(at moment: Moment, seed: UInt64, of draw: (GraphicsContext) throws -> Void) throws {
    let recorder = Recorder(moment: moment, seed: seed, viewport: Self.viewport)
    recorder.plates = []
    try draw(GraphicsContext(recorder: recorder))
    bounds = try recorder.takeList().bounds.rect
    plates = recorder.plates ?? []
  }
}

extension GraphicsContext {
  /// Tells a survey, if this is one, of a plate that is being drawn.
  package func notePlate(
    _ rect: Rect, radius: Double, pen: Pen, paint: Paint, box: Rect, in pass: Pass
  ) {
    guard recorder.plates != nil else { return }
    let outline = RoundedBox(transform.bounds(of: rect), radius: radius * transform.meanScale)
    recorder.plates?.append(
      Plate(
        box: outline, paint: paint, gradientBox: transform.bounds(of: box), opacity: opacity,
        pen: pen, pass: pass))
  }
}
