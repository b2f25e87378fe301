internal import CKernels

/// How a drawing's colours mix with those behind it, as in CSS's `mix-blend-mode`.
package enum BlendMode: String, CaseIterable, Sendable {
  case normal, multiply, screen, overlay, darken, lighten, difference
  case plusLighter = "plus-lighter"

  /// Nil for the normal mode, which has kernels of its own.
  fileprivate var kernel: tfx_blend_mode? {
    switch self {
    case .normal: nil
    case .multiply: tfx_multiply
    case .screen: tfx_screen
    case .overlay: tfx_overlay
    case .darken: tfx_darken
    case .lighten: tfx_lighten
    case .difference: tfx_difference
    case .plusLighter: tfx_plus_lighter
    }
  }
}

extension Bitmap {
  /// Blends a colour bitmap into this one, inside `limit`.
  package func draw(_ source: Bitmap, mode: BlendMode, opacity: Double, within limit: PixelRect) {
    guard let kernel = mode.kernel else {
      return draw(Stamp(source), brush: .solid(.max), opacity: opacity, within: limit)
    }
    let area = source.bounds.intersection(limit)
    guard !area.isEmpty else { return }
    let strength = UInt8(opacity * 255 + 0.5)
    for y in area.rows {
      let colors = source.address(x: area.minX, y: y)
      tfx_blend_in_mode(address(x: area.minX, y: y), colors, area.width, strength, kernel)
    }
  }

  /// Keeps only what the alpha of `mask` covers. Both are in colour, and have the same bounds.
  package func cut(by mask: Bitmap) { tfx_mask_pixels(bytes, mask.bytes, byteCount / 4) }

  /// Makes coverage cover just what it did not.
  package func invert() {
    let bytes = bytes
    for index in 0..<byteCount { bytes[index] = ~bytes[index] }
  }
}
