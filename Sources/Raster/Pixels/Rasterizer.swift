internal import CFreeType
internal import CKernels

/// Turns paths into coverage. It serves one thread.
package final class Rasterizer {
  private typealias Runs = UnsafeMutablePointer<tfx_run>

  /// Up to this many pixels across, a segment is quicker to draw by measuring all of its box.
  private static let widestPlainBox = 48

  private var library: FT_Library?
  // The outline in FreeType's form. The arrays are kept, so that filling seldom allocates.
  private var points: [FT_Vector] = []
  private var tags: [UInt8] = []
  private var contourEnds: [Int16] = []

  package init() { FT_Init_FreeType(&library) }
  deinit { FT_Done_FreeType(library) }

  package static var libraryVersion: String {
    var major: FT_Int = 0
    var minor: FT_Int = 0
    var patch: FT_Int = 0
    let rasterizer = Rasterizer()
    withExtendedLifetime(rasterizer) {
      FT_Library_Version(rasterizer.library, &major, &minor, &patch)
    }
    return "\(major).\(minor).\(patch)"
  }

  /// Fills `path`, which is in pixels, into a clear bitmap.
  package func fill(_ path: Path, into coverage: Bitmap) {
    let bounds = coverage.bounds
    guard !bounds.isEmpty, (1...Path.pointLimit).contains(path.points.count) else { return }
    loadPoints(of: path, into: bounds)
    loadContours(of: path)
    _ = tfx_fill_outline(
      library,
      points, tags, Int32(points.count),
      contourEnds, Int32(contourEnds.count),
      coverage.bytes, Int32(bounds.width), Int32(bounds.height))
  }

  private func loadPoints(of path: Path, into bounds: PixelRect) {
    // FreeType takes 64ths of a pixel, and refuses outlines that reach past 2²⁴ of them.
    func fixed(_ value: Double) -> Int {
      Int((value.held(within: 2e5) * 64 + 0.5).rounded(.down))
    }
    points.removeAll(keepingCapacity: true)
    for point in path.points {
      let x = fixed(point.x - Double(bounds.minX))
      let y = fixed(point.y - Double(bounds.minY))
      points.append(FT_Vector(x: x, y: y))
    }
  }

  private func loadContours(of path: Path) {
    tags.removeAll(keepingCapacity: true)
    contourEnds.removeAll(keepingCapacity: true)
    for verb in path.verbs {
      switch verb {
      case .move:
        if !tags.isEmpty { endContour() }
      case .line:
        break
      case .quadratic:
        tags.append(UInt8(FT_CURVE_TAG_CONIC))
      case .cubic:
        tags.append(UInt8(FT_CURVE_TAG_CUBIC))
        tags.append(UInt8(FT_CURVE_TAG_CUBIC))
      case .close:
        // FreeType closes every contour.
        continue
      }
      tags.append(UInt8(FT_CURVE_TAG_ON))
    }
    endContour()
  }

  private func endContour() { contourEnds.append(Int16(tags.count - 1)) }

  /// Adds all that lies within `radius` of the first `fraction` of each subpath.
  ///
  /// Measuring distances gives true round joins at any width. Offsetting the outline, as FreeType's
  /// stroker does, turns inside out where the stroke is wider than a letter's counter, and leaves
  /// holes there.
  package func stroke(_ path: Path, radius: Double, fraction: Double = 1, into coverage: Bitmap) {
    // For each row, pixels that are known to be fully covered.
    let solid = Runs.allocate(capacity: coverage.bounds.height)
    defer { solid.deallocate() }
    solid.initialize(repeating: tfx_run(), count: coverage.bounds.height)
    for line in path.flattened() {
      var remaining = fraction >= 1 ? .infinity : fraction * length(of: line)
      for (start, end) in zip(line, line.dropFirst()) where remaining > 0 {
        let length = start.distance(to: end)
        let stop = length > remaining ? start.moved(towards: end, by: remaining / length) : end
        cover(from: start, to: stop, radius: radius, into: coverage, solid: solid)
        remaining -= length
      }
    }
  }

  private func length(of line: [Point]) -> Double {
    var length = 0.0
    for (start, end) in zip(line, line.dropFirst()) { length += start.distance(to: end) }
    return length
  }

  private func cover(
    from start: Point, to end: Point, radius: Double, into coverage: Bitmap, solid: Runs
  ) {
    let reach = radius + 0.5
    let box = Rect.null.including(start).including(end).insetBy(dx: -reach, dy: -reach)
    var area = PixelRect(covering: box).intersection(coverage.bounds)
    guard !area.isEmpty else { return }
    guard area.width <= Self.widestPlainBox else {
      coverWide(from: start, to: end, radius: radius, rows: area.rows, into: coverage, solid: solid)
      return
    }
    // Whole vectors are quicker than a few single pixels, and pixels out of reach stay as they are.
    let lanes = 8
    let paddedWidth = (area.width + lanes - 1) & ~(lanes - 1)
    area.maxX = min(area.minX + paddedWidth, coverage.bounds.maxX)

    let dx = Float(end.x - start.x)
    let dy = Float(end.y - start.y)
    for y in area.rows {
      let row = coverage.address(x: area.minX, y: y)
      let first = Point(centerOfPixelX: area.minX, y: y)
      let offsetX = Float(first.x - start.x)
      let offsetY = Float(first.y - start.y)
      tfx_cover_segment(row, area.width, offsetX, offsetY, dx, dy, Float(radius))
    }
  }

  /// The segments of a wide stroke cover nearly the same pixels, so each skips what is solid.
  private func coverWide(
    from start: Point, to end: Point, radius: Double, rows: Range<Int>, into coverage: Bitmap,
    solid: Runs
  ) {
    let bounds = coverage.bounds
    let first = Point(centerOfPixelX: bounds.minX, y: rows.lowerBound)
    tfx_cover_wide_segment(
      coverage.address(x: bounds.minX, y: rows.lowerBound),
      Int32(bounds.width), Int32(rows.count), solid + (rows.lowerBound - bounds.minY),
      first.x - start.x, first.y - start.y, end.x - start.x, end.y - start.y, radius)
  }
}
