internal import CKernels

/// A stretch of one row on its way through the stages that compute pixels. It serves one thread.
///
/// `forEach` gives each pixel a point. Further stages turn points into positions and positions into
/// colours, and a last one writes pixels or coverage.
final class PixelRun {
  private typealias Lane = UnsafeMutablePointer<Float>

  static let length = Int(tfx_lane_length)
  /// Runs go down so many rows before they go on to the right, so that what they read of a turned
  /// picture is still in the processor's cache.
  static let tileHeight = 32
  private static let laneCount = 7

  /// Of the first pixel, on the canvas.
  private(set) var x = 0
  private(set) var y = 0
  private(set) var count = 0
  /// The run is one of its rows, or a part of one.
  private(set) var tile = PixelRect.empty

  private let storage = Lane.allocate(capacity: laneCount * length)
  private var xs: Lane { storage }
  private var ys: Lane { storage + Self.length }
  private var depths: Lane { storage + 2 * Self.length }
  /// Once points are projected, their depths are no longer needed.
  private var shown: Lane { depths }
  private var colors: tfx_color_lanes {
    let first = storage + 3 * Self.length
    return tfx_color_lanes(
      red: first, green: first + Self.length, blue: first + 2 * Self.length,
      alpha: first + 3 * Self.length)
  }

  deinit { storage.deallocate() }

  /// Divides `area` into runs.
  static func forEach(in area: PixelRect, _ body: (PixelRun) -> Void) {
    let run = PixelRun()
    for top in stride(from: area.minY, to: area.maxY, by: tileHeight) {
      for left in stride(from: area.minX, to: area.maxX, by: length) {
        run.tile = PixelRect(minX: left, minY: top, maxX: left + length, maxY: top + tileHeight)
          .intersection(area)
        for y in run.tile.rows {
          run.x = left
          run.y = y
          run.count = run.tile.width
          body(run)
        }
      }
    }
  }

  /// Drops the pixels at both ends that have no coverage. False if none is left.
  func trim(to coverage: UnsafePointer<UInt8>) -> Bool {
    let covered = tfx_find_covered(coverage, count)
    x += covered.start
    count = covered.end - covered.start
    return count > 0
  }

  // MARK: Points and positions

  /// Gives each pixel the point that its centre is mapped to. A point's x is also its position.
  func map(by transform: Transform) {
    fill(xs, across: transform.a, down: transform.c, from: transform.tx)
    fill(ys, across: transform.b, down: transform.d, from: transform.ty)
    guard !transform.isAffine else { return }
    fill(depths, across: transform.px, down: transform.py, from: transform.w)
    tfx_stage_project(xs, ys, depths, Float(Transform.leastDepth), count)
  }

  private func fill(_ lane: Lane, across: Double, down: Double, from origin: Double) {
    let slope = tfx_slope(start: Float(origin + down * (Double(y) + 0.5)), step: Float(across))
    tfx_stage_slope(lane, slope, Int32(truncatingIfNeeded: x), count)
  }

  func copyPoints(toX across: UnsafeMutablePointer<Float>?, y down: UnsafeMutablePointer<Float>?) {
    across?.update(from: xs, count: count)
    down?.update(from: ys, count: count)
  }

  /// Makes each point's distance from the origin its position.
  func measureRadius() { tfx_stage_radius(xs, ys, count) }

  /// Gives each point its position in a gradient whose stops lie in `stops`.
  func follow(_ course: GradientCourse, stops: ClosedRange<Double>) {
    switch course.shape {
    case .linear:
      break
    case .radial:
      measureRadius()
    case .cone(let drift, let start, let end):
      let cone = tfx_cone(
        radius: Float(start), growth: Float(end - start), drift_x: Float(drift.x),
        drift_y: Float(drift.y))
      tfx_stage_cone(xs, ys, shown, cone, count)
    case .sweep(let start, let end):
      tfx_stage_sweep(xs, ys, Float(start), Float(end), count)
    }
    guard course.extend != .pad else { return }
    tfx_stage_repeat(
      xs, Float(stops.lowerBound), Float(stops.upperBound), course.extend == .reflect, count)
  }

  // MARK: Colours

  func color(by ramps: [tfx_ramp]) { tfx_stage_ramps(colors, xs, ramps, ramps.count, count) }

  /// Clears what lies outside the cone that was followed.
  func clearOutsideCone() { tfx_stage_fade(colors, shown, count) }

  func dither(into pixels: UnsafeMutablePointer<UInt32>) {
    tfx_stage_dither(
      pixels, colors, Int32(truncatingIfNeeded: x), Int32(truncatingIfNeeded: y), count)
  }

  func sample(_ texture: UnsafePointer<tfx_texture>, into pixels: UnsafeMutablePointer<UInt32>) {
    tfx_stage_sample(pixels, texture, xs, ys, count)
  }

  // MARK: Coverage

  /// Coverage that rises smoothly over the `width` after `zero`, or before it if that is negative.
  func smooth(from zero: Double, over width: Double, into coverage: UnsafeMutablePointer<UInt8>) {
    tfx_stage_smooth(coverage, xs, Float(zero), Float(width), count)
  }

  func cover(
    across: tfx_side, down: tfx_side, bleed: Double, into coverage: UnsafeMutablePointer<UInt8>
  ) {
    tfx_stage_inside(coverage, xs, ys, across, down, Float(bleed), count)
  }
}

extension Bitmap {
  /// Room for the results of one run.
  convenience init(forRunIn format: Format) {
    self.init(unfilled: PixelRect(maxX: PixelRun.length, maxY: 1), format: format)
  }

  func address(of run: PixelRun) -> UnsafeMutablePointer<UInt8> { address(x: run.x, y: run.y) }
  func pixels(of run: PixelRun) -> UnsafeMutablePointer<UInt32> { pixels(x: run.x, y: run.y) }
}
