internal import CKernels

extension Bitmap {
  /// Blurs this colour bitmap where `cover` has alpha, as frosted glass does. As in a browser, only
  /// what lies under the cover's bounds counts, and it is mirrored beyond them.
  package func frost(under cover: Bitmap, sigma: Double) {
    let area = cover.bounds.intersection(bounds)
    guard !area.isEmpty else { return }
    // Enlarging a blur's cells reads a little further than the blur reaches.
    let mirrored = mirroring(area, margin: Blur.reach(sigma: 1.5 * sigma) + 1)
    let blurred = Blur(sigma: sigma).apply(to: mirrored, area: area)
    let shares = cover.silhouette()
    var rest = [UInt8](repeating: 0, count: area.width)
    for y in area.rows {
      let row = address(x: area.minX, y: y)
      let share = shares.address(x: area.minX, y: y)
      for index in rest.indices { rest[index] = ~share[index] }
      tfx_scale_pixels(row, rest, area.width)
      tfx_add_pixels(row, blurred.address(x: area.minX, y: y), share, area.width)
    }
  }

  private func mirroring(_ area: PixelRect, margin: Int) -> Bitmap {
    func reflected(_ position: Int, in range: Range<Int>) -> Int {
      let period = 2 * range.count
      let offset = ((position - range.lowerBound) % period + period) % period
      return range.lowerBound + min(offset, period - 1 - offset)
    }
    let result = Bitmap(unfilled: area.expanded(by: margin), format: .color)
    let columns = result.bounds.columns.map { reflected($0, in: area.columns) - area.minX }
    for y in result.bounds.rows {
      let source = pixels(x: area.minX, y: reflected(y, in: area.rows))
      let target = result.pixels(x: result.bounds.minX, y: y)
      for index in columns.indices { target[index] = source[columns[index]] }
    }
    return result
  }
}
