internal import CKernels
import Platform

/// A Gaussian blur whose cost does not grow with its radius: shrink, filter, enlarge.
package struct Blur {
  /// The side of the square of pixels that becomes one cell.
  private let cell: Int
  private let weights: [Float]

  package init(sigma: Double) {
    // Two cells to a sigma keep the error of linear enlarging near one level in 255.
    cell = max(1, Int(sigma / 2))
    // Shrinking is a box filter and enlarging a tent; what they blur is taken off the Gaussian.
    let side = Double(cell)
    let ownVariance = cell == 1 ? 0 : (side * side - 1) / 12 + side * side / 6
    let small = max((sigma * sigma - ownVariance).squareRoot() / side, 1e-3)
    let radius = Int((3 * small).rounded(.up))
    let bell = (-radius...radius).map { exp(-Double($0 * $0) / (2 * small * small)) }
    let total = bell.reduce(0, +) * side
    weights = bell.map { Float($0 / total) }
  }

  /// How far ink spreads. Beyond three sigmas less than half a level is left.
  package static func reach(sigma: Double) -> Int { Int((3 * sigma).rounded(.up)) }

  /// The part `area` of `source` blurred. Outside its bounds `source` counts as clear.
  package func apply(to source: Bitmap, area: PixelRect) -> Bitmap {
    let result = Bitmap(area, format: source.format)
    guard !area.isEmpty else { return result }
    let (channels, radius) = (source.format.rawValue, weights.count / 2)
    // The grid is fixed to the canvas, and has one more cell all round for enlarging.
    let cells = PixelRect(
      minX: cellIndex(area.minX), minY: cellIndex(area.minY), maxX: cellIndex(area.maxX - 1) + 1,
      maxY: cellIndex(area.maxY - 1) + 1
    ).expanded(by: cell == 1 ? 0 : 1)
    let padded = cells.expanded(by: radius)
    let (wide, narrow) = (padded.width * channels, cells.width * channels)

    let storage = UnsafeMutablePointer<Float>.allocate(capacity: (wide + narrow) * padded.height)
    defer { storage.deallocate() }
    let (grid, across) = (storage, storage + wide * padded.height)
    grid.initialize(repeating: 0, count: wide * padded.height)
    shrink(source, into: grid, cells: padded)
    for row in 0..<padded.height {
      tfx_convolve(
        across + row * narrow, grid + row * wide, narrow, channels, weights, weights.count)
    }
    tfx_convolve(grid, across, narrow * cells.height, narrow, weights, weights.count)
    if cell == 1 {
      tfx_mix_to_bytes(result.bytes, grid, grid, 0, result.byteCount)
    } else {
      enlarge(grid, cells: cells, into: result)
    }
    return result
  }

  private func cellIndex(_ pixel: Int) -> Int { pixel >= 0 ? pixel / cell : (pixel + 1) / cell - 1 }

  /// Sums the pixels of each cell. The weights divide by their number.
  private func shrink(_ source: Bitmap, into grid: UnsafeMutablePointer<Float>, cells: PixelRect) {
    let channels = source.format.rawValue
    let area = source.bounds.intersection(
      PixelRect(
        minX: cells.minX * cell, minY: cells.minY * cell, maxX: cells.maxX * cell,
        maxY: cells.maxY * cell))
    guard !area.isEmpty else { return }
    let count = area.width * channels
    let sums = UnsafeMutablePointer<Float>.allocate(capacity: count)
    defer { sums.deallocate() }
    let firstColumn = cellIndex(area.minX)
    for row in cellIndex(area.minY)...cellIndex(area.maxY - 1) {
      var target = grid + ((row - cells.minY) * cells.width + firstColumn - cells.minX) * channels
      let columns = cell == 1 ? target : sums
      columns.initialize(repeating: 0, count: count)
      for y in max(row * cell, area.minY)..<min(row * cell + cell, area.maxY) {
        let bytes = source.address(x: area.minX, y: y)
        for index in 0..<count { columns[index] += Float(bytes[index]) }
      }
      guard cell > 1 else { continue }
      var left = (firstColumn + 1) * cell - area.minX
      for x in 0..<area.width {
        for channel in 0..<channels { target[channel] += sums[x &* channels &+ channel] }
        left &-= 1
        if left == 0 { (left, target) = (cell, target + channels) }
      }
    }
  }

  private func enlarge(_ grid: UnsafeMutablePointer<Float>, cells: PixelRect, into result: Bitmap) {
    let (area, channels, count) = (result.bounds, result.format.rawValue, result.stride)
    func sample(_ pixel: Int, from firstCell: Int) -> (index: Int, amount: Float) {
      let position = (Double(pixel) + 0.5) / Double(cell) - 0.5 - Double(firstCell)
      return (Int(position), Float(position - position.rounded(.down)))
    }
    let columns = (area.minX..<area.maxX).map { sample($0, from: cells.minX) }
    let rows = UnsafeMutablePointer<Float>.allocate(capacity: count * 2)
    defer { rows.deallocate() }
    // Even rows of the grid are widened into the first half of `rows`, odd ones into the second.
    var widened = -1
    for y in area.rows {
      let (row, amount) = sample(y, from: cells.minY)
      while widened <= row {
        widened += 1
        let source = grid + widened * cells.width * channels
        var target = rows + (widened & 1) * count
        for (index, amount) in columns {
          let left = source + index &* channels
          for channel in 0..<channels {
            target[channel] = left[channel] + (left[channel &+ channels] - left[channel]) * amount
          }
          target += channels
        }
      }
      tfx_mix_to_bytes(
        result.address(x: area.minX, y: y), rows + (row & 1) * count, rows + (~row & 1) * count,
        amount, count)
    }
  }
}
