import Platform
import Raster
import Support

extension Scene {
  /// WCAG's contrast ratio between `letters` and all that is `behind` them, in `area` at `time`. A fifth of the ink is
  /// worse than the result. Nil if the letters stand on nothing opaque. Both are drawn small, at `scale`, for speed.
  package func contrast(
    of letters: any Layer, behind: [any Layer], in area: Rect, scale: Double, at time: Double
  )
    throws -> Double?
  {
    let window = layers(in: area, scale: scale).canvas
    let moment = Moment(time: time, frame: frame(at: time), isAtRest: true)
    func paint(_ layers: [any Layer]) throws -> Bitmap {
      var small = self.layers(in: area, scale: scale)
      small.layers = layers
      let compositor = Compositor(small)
      _ = compositor.paint(try small.record(at: moment))
      return compositor.bitmap
    }
    guard !window.isEmpty else { return nil }
    let (front, back, ground) = (
      try paint([letters]), try paint(behind),
      try background.changed(forFrame: moment.frame) ?? background
    )
    let strongest = (0..<front.byteCount / 4).reduce(0) { max($0, front.bytes[$1 * 4 + 3]) }
    var ratios: [Double] = []
    for y in window.rows {
      for x in 0..<window.width where strongest > 0 && front.address(x: x, y: y)[3] > strongest / 2
      {
        let (column, row) = (Int(area.minX + Double(x) / scale), Int(area.minY + Double(y) / scale))
        let over = Self.channels(back.pixels(x: x, y: y).pointee)
        let under =
          over + Self.channels(
            ground.pixel(
              x: column.clamped(to: 0...canvas.width - 1), y: row.clamped(to: 0...canvas.height - 1)
            ))
          * (1 - over.w)
        guard under.w > 0.9 else { continue }
        // The fullest pixel shows the letters' opacity; less than that is the edge of a small drawing.
        var ink = Self.channels(front.pixels(x: x, y: y).pointee)
        ink *= Double(strongest) / 255 / ink.w
        let (first, second) = (
          Self.luminance(ink + under * (1 - ink.w)) + 0.05, Self.luminance(under) + 0.05
        )
        ratios.append(max(first / second, second / first))
      }
    }
    return ratios.isEmpty ? nil : ratios.sorted()[ratios.count / 5]
  }

  private static func channels(_ pixel: UInt32) -> SIMD4<Double> {
    SIMD4(
      Double(pixel & 255), Double(pixel >> 8 & 255), Double(pixel >> 16 & 255), Double(pixel >> 24))
      / 255
  }

  private static let linear = (0...255).map { level in
    let value = Double(level) / 255
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
  }

  private static func luminance(_ color: SIMD4<Double>) -> Double {
    func light(_ value: Double) -> Double { linear[min(Int(value * 255 + 0.5), 255)] }
    return 0.2126 * light(color.x) + 0.7152 * light(color.y) + 0.0722 * light(color.z)
  }
}

extension Background {
  fileprivate func pixel(x: Int, y: Int) -> UInt32 {
    switch self {
    case .color(let color): color.pixel
    case .bitmap(let bitmap, _): bitmap.pixels(x: x, y: y).pointee
    case .footage: 0
    }
  }
}
