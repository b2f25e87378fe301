internal import CFreeType
internal import CKernels
import Support

/// Turns paths into coverage. It serves one thread.
package final class Rasterizer {
  private var library: FT_Library?
  private var points: [FT_Vector] = []
  private var tags: [UInt8] = []
  private var contourEnds: [Int16] = []

  package init() { FT_Init_FreeType(&library) }
  deinit { FT_Done_FreeType(library) }

  package static var libraryVersion: String {
    var (major, minor, patch): (FT_Int, FT_Int, FT_Int) = (0, 0, 0)
    let rasterizer = Rasterizer()
    withExtendedLifetime(rasterizer) {
      FT_Library_Version(rasterizer.library, &major, &minor, &patch)
    }
    return "\(major).\(minor).\(patch)"
  }

  /// Fills `path`, which is in pixels, into a clear bitmap.
  package func fill(_ path: Path, into coverage: Bitmap) {
    let bounds = coverage.bounds
    guard !bounds.isEmpty, !path.points.isEmpty, path.points.count <= Path.pointLimit else {
      return
    }
    points.removeAll(keepingCapacity: true)
    tags.removeAll(keepingCapacity: true)
    contourEnds.removeAll(keepingCapacity: true)
    // FreeType takes 64ths of a pixel, and refuses outlines that reach past 2²⁴ of them.
    func fixed(_ value: Double) -> Int {
      Int(((value > -2e5 ? min(value, 2e5) : -2e5) * 64 + 0.5).rounded(.down))
    }
    for point in path.points {
      points.append(
        FT_Vector(x: fixed(point.x - Double(bounds.minX)), y: fixed(point.y - Double(bounds.minY))))
    }
    for verb in path.verbs where verb != .close {
      if verb == .move, !tags.isEmpty { contourEnds.append(Int16(tags.count - 1)) }
      if verb == .quadratic { tags.append(UInt8(FT_CURVE_TAG_CONIC)) }
      if verb == .cubic {
        tags.append(contentsOf: repeatElement(UInt8(FT_CURVE_TAG_CUBIC), count: 2))
      }
      tags.append(UInt8(FT_CURVE_TAG_ON))
    }
    contourEnds.append(Int16(tags.count - 1))
    _ = tfx_fill_outline(
      library, points, tags, Int32(points.count), contourEnds, Int32(contourEnds.count),
      coverage.bytes,
      Int32(bounds.width), Int32(bounds.height))
  }

  /// Adds all that lies within `radius` of the first `fraction` of each subpath.
  ///
  /// Measuring distances gives true round joins at any width. Offsetting the outline, as FreeType's stroker does,
  /// turns inside out where the stroke is wider than a letter's counter, and leaves holes there.
  package func stroke(_ path: Path, radius: Double, fraction: Double = 1, into coverage: Bitmap) {
    for line in path.flattened() {
      let pieces = zip(line, line.dropFirst())
      var left =
        fraction >= 1 ? .infinity : fraction * pieces.reduce(0) { $0 + $1.0.distance(to: $1.1) }
      for (start, end) in pieces where left > 0 {
        let length = start.distance(to: end)
        cover(
          from: start, to: length > left ? start.moved(towards: end, by: left / length) : end,
          radius, coverage)
        left -= length
      }
    }
  }

  private func cover(from start: Point, to end: Point, _ radius: Double, _ coverage: Bitmap) {
    let reach = radius + 0.5
    let box = Rect.null.including(start).including(end).insetBy(dx: -reach, dy: -reach)
    var area = PixelRect(covering: box).intersection(coverage.bounds)
    // Whole vectors are quicker than a few pixels one by one, and pixels out of reach stay as they are.
    area.maxX = min(area.minX + (area.width + 7) & ~7, coverage.bounds.maxX)
    for y in area.rows {
      tfx_cover_segment(
        coverage.address(x: area.minX, y: y), area.width, Float(Double(area.minX) + 0.5 - start.x),
        Float(Double(y) + 0.5 - start.y), Float(end.x - start.x), Float(end.y - start.y),
        Float(radius))
    }
  }
}
