internal import CKernels

/// What is `smooth` in a shader, computed at every few pixels. The grid is fixed to the canvas, so a
/// part equals the same part of the whole.
final class CoarseGrid {
  /// The way of one value from the grid into the lane of a row.
  private struct Channel {
    let source: ShaderMachine.Lane
    let target: ShaderMachine.Lane
  }

  /// The box's shorter side keeps at least so many cells.
  private static let leastCells = 128.0

  private let machine: ShaderMachine
  private let fromCanvas: Transform
  /// A cell's side is two to this power.
  private let shift: Int
  private let channels: [Channel]
  /// Room for each channel's value at the corners of the largest tile, row by row.
  private let values: ShaderMachine.Lane
  private let channelSize: Int
  private var corners = PixelRect.empty
  /// From the first corner to the tile's first pixel.
  private var lead = 0

  /// It fills lanes of `rows`, which the caller keeps alive.
  init(_ call: ShaderCall, fromCanvas: Transform, feeding rows: ShaderMachine) {
    let machine = ShaderMachine(call, for: .grid)
    let side = min(call.box.width, call.box.height) * call.toCanvas.aroundOrigin.meanScale
    let step = side > Self.leastCells ? min(side / Self.leastCells, Double(tfx_widest_step)) : 1
    self.machine = machine
    self.fromCanvas = fromCanvas
    shift = Int(step.exponent)
    channels = rows.plan.enlarged.compactMap { slot in
      let result = machine.plan.results.first { $0.node == slot.node }
      return result.map { Channel(source: machine[$0.lane], target: rows[slot.lane]) }
    }
    channelSize = (PixelRun.length >> shift + 2) * (PixelRun.tileHeight >> shift + 2)
    values = .allocate(capacity: channelSize * channels.count)
  }

  deinit { values.deallocate() }

  func compute(for tile: PixelRect) {
    corners = PixelRect(
      minX: tile.minX >> shift, minY: tile.minY >> shift, maxX: (tile.maxX - 1) >> shift + 2,
      maxY: (tile.maxY - 1) >> shift + 2)
    lead = tile.minX - corners.minX << shift
    for first in stride(from: 0, to: corners.area, by: PixelRun.length) {
      let count = min(PixelRun.length, corners.area - first)
      place(count, from: first)
      machine.runAll(count: count)
      for (index, channel) in channels.enumerated() {
        (values + index * channelSize + first).update(from: channel.source, count: count)
      }
    }
  }

  /// Gives the machine the points of so many corners, counted row by row.
  private func place(_ count: Int, from first: Int) {
    let xs = machine[.x]
    let ys = machine[.y]
    let step = Double(1 << shift)
    let width = corners.width
    var (row, column) = first.quotientAndRemainder(dividingBy: width)
    for index in 0..<count {
      let x = Double(corners.minX &+ column) * step + 0.5
      let y = Double(corners.minY &+ row) * step + 0.5
      let point = fromCanvas.apply(to: Point(x: x, y: y))
      xs?[index] = Float(point.x)
      ys?[index] = Float(point.y)
      column &+= 1
      if column == width { (row, column) = (row &+ 1, 0) }
    }
  }

  func enlarge(row y: Int) {
    let step = 1 << shift
    let down = Float(y & (step - 1)) / Float(step)
    var upper = values + (y >> shift - corners.minY) * corners.width
    for channel in channels {
      tfx_enlarge(
        channel.target - lead, upper, upper + corners.width, down, Int32(step),
        Int32(corners.width - 1))
      upper += channelSize
    }
  }
}
