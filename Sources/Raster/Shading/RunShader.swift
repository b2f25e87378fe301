internal import CKernels

/// Colours runs of pixels by a shader's call. It serves one thread.
final class RunShader {
  private let machine: ShaderMachine
  private let fromCanvas: Transform
  private let isUpright: Bool
  private let layer: Bitmap?
  private let grid: CoarseGrid?
  private let xs: ShaderMachine.Lane?
  private let ys: ShaderMachine.Lane?
  private let pixels: ShaderMachine.Lane?
  private let colors: tfx_color_lanes
  private let factor: Float
  private let offsets: [Float]
  /// The one that the lanes of columns are for.
  private var tile = PixelRect.empty

  /// `layer` is what the call reads, if it reads one, and is not empty.
  init(_ call: ShaderCall, on layer: Bitmap? = nil, tint: Tint = Tint(), opacity: Double = 1) {
    factor = Float(255 * opacity * (1 - tint.amount))
    offsets = tint.weighted.indices.map { Float(255 * opacity * tint.weighted[$0]) }
    fromCanvas = call.toCanvas.inverse ?? .identity
    isUpright = fromCanvas.isAffine && fromCanvas.b == 0 && fromCanvas.c == 0
    self.layer = layer
    let surface = layer.map { layer in
      let corner = Transform.translation(x: -layer.bounds.rect.minX, y: -layer.bounds.rect.minY)
      return tfx_surface(layer, by: corner * call.toCanvas)
    }
    machine = ShaderMachine(
      call, for: isUpright ? .uprightRows : .turnedRows, sampling: surface ?? tfx_surface())
    grid =
      machine.plan.enlarged.isEmpty
      ? nil : CoarseGrid(call, fromCanvas: fromCanvas, feeding: machine)
    xs = machine[.x]
    ys = machine[.y]
    pixels = machine[.pixel]
    colors = tfx_color_lanes(
      red: machine.result(0), green: machine.result(1), blue: machine.result(2),
      alpha: machine.result(3))
  }

  func paint(_ run: PixelRun, into target: UnsafeMutablePointer<UInt32>) {
    let start = run.x - run.tile.minX
    if run.tile != tile { begin(run) }
    if isUpright {
      let y = fromCanvas.ty + fromCanvas.d * (Double(run.y) + 0.5)
      ys?.update(repeating: Float(y), count: Int(tfx_block_length))
    } else {
      run.map(by: fromCanvas)
      run.copyPoints(toX: xs.map { $0 + start }, y: ys.map { $0 + start })
    }
    if let pixels { read(run, into: pixels + start) }
    grid?.enlarge(row: run.y)
    machine.runForRow(on: start..<start + run.count)
    let shares = tfx_color_lanes(
      red: colors.red + start, green: colors.green + start, blue: colors.blue + start,
      alpha: colors.alpha + start)
    tfx_stage_dither_shares(
      target, shares, factor, offsets, Int32(truncatingIfNeeded: run.x),
      Int32(truncatingIfNeeded: run.y), run.count)
  }

  private func begin(_ run: PixelRun) {
    tile = run.tile
    if isUpright, let xs {
      let slope = tfx_slope(start: Float(fromCanvas.tx), step: Float(fromCanvas.a))
      tfx_stage_slope(xs, slope, Int32(truncatingIfNeeded: tile.minX), tile.width)
    }
    machine.runForColumns(count: tile.width)
    grid?.compute(for: tile)
  }

  private func read(_ run: PixelRun, into lane: ShaderMachine.Lane) {
    lane.update(repeating: 0, count: run.count)
    let row = PixelRect(minX: run.x, minY: run.y, maxX: run.x + run.count, maxY: run.y + 1)
    guard let layer, case let shared = row.intersection(layer.bounds), !shared.isEmpty else {
      return
    }
    UnsafeMutableRawPointer(lane + (shared.minX - run.x)).copyMemory(
      from: layer.address(x: shared.minX, y: run.y), byteCount: shared.byteCount(in: .color))
  }
}

extension Bitmap {
  /// What a shader makes of this colour bitmap, in `area`.
  package func shaded(by call: ShaderCall, in area: PixelRect) -> Bitmap {
    guard !bounds.isEmpty else { return Bitmap(area, format: .color) }
    let result = Bitmap(unfilled: area, format: .color)
    let shader = RunShader(call, on: self)
    PixelRun.forEach(in: area) { shader.paint($0, into: result.pixels(of: $0)) }
    return result
  }
}
