internal import CKernels
import Support

/// A line or a circle that divides the canvas. The coverages of its two sides add up to exactly 1.
package struct SoftEdge: Sendable {
  package let origin: Point
  /// The unit vector along which distance is measured. Nil for a circle.
  package let heading: Point?
  /// The distance from the origin at which the inside has faded to nothing.
  package let reach: Double
  package let softness: Double
  package private(set) var keepsInside = true

  /// The inside is what the edge has passed.
  package init(from origin: Point, heading: Point?, reach: Double, softness: Double) {
    self.origin = origin
    self.heading = heading
    self.reach = reach
    self.softness = softness
  }

  /// The edge in a view that is moved and scaled, and not turned.
  package func applying(_ view: Transform) -> SoftEdge {
    var edge = SoftEdge(
      from: view.apply(to: origin), heading: heading, reach: reach * view.meanScale,
      softness: softness * view.meanScale)
    edge.keepsInside = keepsInside
    return edge
  }

  package var otherSide: SoftEdge {
    var other = self
    other.keepsInside.toggle()
    return other
  }

  package var digest: Digest {
    var digest = Digest(keepsInside ? 1 : 2)
    let heading = heading ?? .zero
    for number in [origin.x, origin.y, heading.x, heading.y, reach, softness] { digest.add(number) }
    return digest
  }

  fileprivate func coverage(x: Int, y: Int) -> UInt8 {
    let center = Point(centerOfPixelX: x, y: y)
    var distance = 0.0
    if let heading {
      distance = (center.x - origin.x) * heading.x + (center.y - origin.y) * heading.y
    } else {
      distance = center.distance(to: origin)
    }
    let depth = ((reach - distance) / softness).clamped(to: 0...1)
    let inside = UInt8(smoothstep(depth) * 255 + 0.5)
    return keepsInside ? inside : 255 - inside
  }
}

extension Bitmap {
  /// Takes in a colour stamp, weighted by `opacity` and `edge`. It is added to what is there, or
  /// else drawn over it.
  package func mix(
    _ stamp: Stamp, opacity: Double, edge: SoftEdge?, adds: Bool, within limit: PixelRect
  ) {
    let area = stamp.bounds.intersection(limit).intersection(bounds)
    guard !area.isEmpty else { return }
    let strength = UInt8(opacity * 255 + 0.5)
    let row = PixelRect(maxX: area.width, maxY: 1)
    let weights = Bitmap(row, format: .coverage)
    let weighted = Bitmap(row, format: .color)
    defer { withExtendedLifetime([weights, weighted]) {} }
    weights.bytes.update(repeating: strength, count: area.width)

    for y in area.rows {
      if let edge {
        for column in 0..<area.width {
          weights.bytes[column] = scale(edge.coverage(x: area.minX + column, y: y), by: strength)
        }
      }
      let source = stamp.address(x: area.minX, y: y)
      let target = address(x: area.minX, y: y)
      guard adds else {
        tfx_blend_pixels(target, source, weights.bytes, area.width)
        continue
      }
      weighted.bytes.update(repeating: 0, count: weighted.byteCount)
      tfx_blend_pixels(weighted.bytes, source, weights.bytes, area.width)
      tfx_add_saturating(target, weighted.bytes, weighted.byteCount)
    }
  }
}
