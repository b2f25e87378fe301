internal import CKernels

/// A rectangle of the canvas's pixels. Its maker writes it; once it is shared, it is only read.
package final class Bitmap: @unchecked Sendable {
  /// What a pixel holds. The raw value is its size in bytes.
  package enum Format: Int, Sendable {
    /// One byte: how much of the pixel is covered.
    case coverage = 1
    /// Premultiplied R, G, B, A.
    case color = 4
  }

  package private(set) var bounds: PixelRect
  package let format: Format
  package let bytes: UnsafeMutablePointer<UInt8>
  /// The bytes from one row to the next.
  package let stride: Int

  /// A clear bitmap.
  package convenience init(_ bounds: PixelRect, format: Format) {
    self.init(unfilled: bounds, format: format)
    bytes.initialize(repeating: 0, count: byteCount)
  }

  /// For a maker that writes every pixel.
  package init(unfilled bounds: PixelRect, format: Format) {
    self.bounds = bounds.isEmpty ? .empty : bounds
    self.format = format
    stride = self.bounds.width * format.rawValue
    bytes = .reserve(count: stride * self.bounds.height)
  }

  deinit { bytes.release() }

  func move(dx: Int, dy: Int) { bounds = bounds.offsetBy(dx: dx, dy: dy) }

  package var byteCount: Int { stride * bounds.height }

  package func address(x: Int, y: Int) -> UnsafeMutablePointer<UInt8> {
    bytes + (y - bounds.minY) * stride + (x - bounds.minX) * format.rawValue
  }

  /// The same as `address`, for a colour bitmap.
  package func pixels(x: Int, y: Int) -> UnsafeMutablePointer<UInt32> {
    UnsafeMutableRawPointer(address(x: x, y: y)).assumingMemoryBound(to: UInt32.self)
  }

  /// The alpha of a colour bitmap's pixel, counted row by row.
  @inline(__always) private func alpha(ofPixel index: Int) -> UInt8 { bytes[index * 4 + 3] }

  package var isOpaque: Bool {
    bounds.rows.allSatisfy { tfx_is_opaque(pixels(x: bounds.minX, y: $0), bounds.width) }
  }

  package func fill(_ area: PixelRect, with brush: Brush) {
    switch brush {
    case .solid(let pixel):
      for y in area.rows { tfx_fill(pixels(x: area.minX, y: y), pixel, area.width) }
    case .gradient(let gradient): fill(area, by: gradient.stages(opacity: 1))
    case .shader(let shader): fill(area, by: shader.stages(opacity: 1))
    }
  }

  private func fill(_ area: PixelRect, by shade: Brush.Stages) {
    PixelRun.forEach(in: area) { shade($0, pixels(of: $0)) }
  }

  package func copy(_ area: PixelRect, from source: Bitmap) {
    let rowBytes = area.width * format.rawValue
    for y in area.rows {
      let row = address(x: area.minX, y: y)
      row.update(from: source.address(x: area.minX, y: y), count: rowBytes)
    }
  }

  /// A colour bitmap's alpha as coverage.
  package func silhouette() -> Bitmap {
    let result = Bitmap(bounds, format: .coverage)
    for index in 0..<result.byteCount { result.bytes[index] = alpha(ofPixel: index) }
    return result
  }

  /// A colour bitmap's bytes with straight alpha.
  package var straightBytes: [UInt8] {
    var straight = [UInt8](repeating: 0, count: byteCount)
    tfx_unpremultiply(&straight, bytes, byteCount / 4)
    return straight
  }

  /// Turns straight alpha, as files hold it, into premultiplied.
  package func premultiply() { tfx_premultiply(bytes, byteCount / 4) }
}

extension PixelRect {
  /// The size of a bitmap with these bounds.
  package func byteCount(in format: Bitmap.Format) -> Int {
    isEmpty ? 0 : width * height * format.rawValue
  }
}
