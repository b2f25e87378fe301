/// The ways of mixing that only a renderer written in Swift can ask for. The formulas are those of
/// the W3C's Compositing and Blending Level 1. Few drawings use them, so they have no kernels.
package enum CompositeRule: Int, Sendable {
  case colorDodge, colorBurn, softLight, hardLight, exclusion
  case hue, saturation, color, luminosity, plusDarker
  case clear, copy, sourceIn, sourceOut, sourceAtop
  case destinationOver, destinationIn, destinationOut, destinationAtop, xor

  private typealias RGB = SIMD3<Float>

  /// How much of the source and of the backdrop an operator of Porter and Duff keeps.
  private struct Shares {
    let source: Float
    let backdrop: Float
  }

  /// Whether it goes by the shape of what lies behind, and not by its colours.
  package var isCutting: Bool { shares(source: 1, backdrop: 1) != nil }

  /// Channels are premultiplied, from 0 to 1.
  fileprivate func mix(_ source: SIMD4<Float>, into backdrop: SIMD4<Float>) -> SIMD4<Float> {
    if let shares = shares(source: source.w, backdrop: backdrop.w) {
      return source * shares.source + backdrop * shares.backdrop
    }
    let apart = source * (1 - backdrop.w) + backdrop * (1 - source.w)
    let overlap = source.w * backdrop.w
    guard overlap > 0 else { return apart }
    let top = RGB(source.x, source.y, source.z) / source.w
    let bottom = RGB(backdrop.x, backdrop.y, backdrop.z) / backdrop.w
    return apart + SIMD4(blend(top, with: bottom), 1) * overlap
  }

  private func shares(source: Float, backdrop: Float) -> Shares? {
    switch self {
    case .clear, .destinationOut: Shares(source: 0, backdrop: 1 - source)
    case .copy: Shares(source: 1, backdrop: source > 0 ? 0 : 1)
    case .sourceIn: Shares(source: backdrop, backdrop: 0)
    case .sourceOut: Shares(source: 1 - backdrop, backdrop: 0)
    case .sourceAtop: Shares(source: backdrop, backdrop: 1 - source)
    case .destinationOver: Shares(source: 1 - backdrop, backdrop: 1)
    case .destinationIn: Shares(source: 0, backdrop: source)
    case .destinationAtop: Shares(source: 1 - backdrop, backdrop: source)
    case .xor: Shares(source: 1 - backdrop, backdrop: 1 - source)
    default: nil
    }
  }

  private func blend(_ top: RGB, with bottom: RGB) -> RGB {
    switch self {
    case .hue: top.with(saturation: bottom.saturation).with(luminosity: bottom.luminosity)
    case .saturation: bottom.with(saturation: top.saturation).with(luminosity: bottom.luminosity)
    case .color: top.with(luminosity: bottom.luminosity)
    case .luminosity: bottom.with(luminosity: top.luminosity)
    default: RGB(top.indices.map { blend(channel: top[$0], with: bottom[$0]) })
    }
  }

  private func blend(channel top: Float, with bottom: Float) -> Float {
    switch self {
    case .colorDodge:
      return bottom == 0 ? 0 : min(1, bottom / (1 - top))
    case .colorBurn:
      return bottom == 1 ? 1 : 1 - min(1, (1 - bottom) / top)
    case .hardLight:
      return top <= 0.5 ? 2 * top * bottom : 1 - 2 * (1 - top) * (1 - bottom)
    case .softLight:
      if top <= 0.5 { return bottom - (1 - 2 * top) * bottom * (1 - bottom) }
      let curve = ((16 * bottom - 12) * bottom + 4) * bottom
      let lightest = bottom <= 0.25 ? curve : bottom.squareRoot()
      return bottom + (2 * top - 1) * (lightest - bottom)
    case .plusDarker:
      return max(0, top + bottom - 1)
    default:
      return top + bottom - 2 * top * bottom
    }
  }
}

extension SIMD3<Float> {
  fileprivate var luminosity: Float { (self * Self(0.3, 0.59, 0.11)).sum() }
  fileprivate var saturation: Float { self.max() - self.min() }

  fileprivate func with(saturation wanted: Float) -> Self {
    saturation > 0 ? (self - self.min()) * wanted / saturation : .zero
  }

  /// A colour that would leave the gamut gives up saturation.
  fileprivate func with(luminosity wanted: Float) -> Self {
    let chroma = self - luminosity
    var kept: Float = 1
    if wanted + chroma.min() < 0 { kept = wanted / -chroma.min() }
    if wanted + chroma.max() > 1 { kept = Swift.min(kept, (1 - wanted) / chroma.max()) }
    return chroma * kept + wanted
  }
}

extension Bitmap {
  /// Mixes a colour bitmap into this one, inside `limit`.
  package func draw(
    _ source: Bitmap, by rule: CompositeRule, opacity: Double, within limit: PixelRect
  ) {
    let area = source.bounds.intersection(limit)
    guard !area.isEmpty else { return }
    for y in area.rows {
      let colors = source.pixels(x: area.minX, y: y)
      let row = pixels(x: area.minX, y: y)
      for x in 0..<area.width {
        let faded = unpackPixel(colors[x]) * Float(opacity) / 255
        let mixed = rule.mix(faded, into: unpackPixel(row[x]) / 255)
        row[x] = packPixel(mixed * 255 + 0.5)
      }
    }
  }
}
