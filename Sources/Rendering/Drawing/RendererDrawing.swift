import Raster
import Typesetting

/// What a renderer can draw: parts of its layout, and paths.
extension GraphicsContext {
  /// Draws a line at its laid-out position.
  public func draw(_ line: TextLayout.Line, options: TextDrawingOptions = []) {
    finish {
      for run in line {
        for slice in run { record(slice) }
      }
    }
  }

  /// Draws a run at its laid-out position.
  public func draw(_ run: TextLayout.Run, options: TextDrawingOptions = []) {
    draw(slices: run)
  }

  /// Draws a slice at its laid-out position.
  public func draw(_ slice: TextLayout.RunSlice, options: TextDrawingOptions = []) {
    finish { record(slice) }
  }

  package func draw(slices: some Sequence<TextLayout.RunSlice>) {
    finish {
      for slice in slices { record(slice) }
    }
  }

  /// Fills a path, over all that is drawn so far.
  public func fill(_ path: Path, with shading: Shading) {
    drawInOrder(path, pen: .fill, shading: shading)
  }

  /// Draws a line along a path, with round joins and ends, over all that is drawn so far.
  @_disfavoredOverload
  public func stroke(_ path: Path, with shading: Shading, lineWidth: Double = 1) {
    drawInOrder(path, pen: .line(radius: lineWidth / 2), shading: shading)
  }

  /// A renderer may draw slices of another layout than the one that it was given.
  private func lookTable(of layout: TextLayout) -> LookTable {
    if let looks, looks.layout === layout { return looks }
    return LookTable(layout)
  }

  private func record(_ slice: TextLayout.RunSlice) {
    let table = lookTable(of: slice.layout)
    let data = table.layout.data.slices[slice.position]
    var glyphs = table.layout.data.glyphs[data.glyphs]
    guard let recoloring else { return draw(glyphs, look: table.runs[data.run]) }
    for index in glyphs.indices {
      glyphs[index].artwork = glyphs[index].artwork.map(recoloring.apply)
    }
    draw(glyphs, look: table.runs[data.run].recolored(by: recoloring))
  }

  func recolored(_ paint: Paint) -> Paint { recoloring?.apply(to: paint) ?? paint }

  private func drawInOrder(_ path: Path, pen: Pen, shading: Shading) {
    let paint = recolored(shading.paint ?? looks?.runs.first?.ownPaint ?? .color(.white))
    recorder.check(path)
    recorder.endPasses()
    finish { draw(path, pen: pen, paint: paint, box: shading.box ?? path.bounds, in: .fills) }
    recorder.endPasses()
  }
}
