/// A colour in a shader's graph.
package struct ShaderColor {
  /// Red, green and blue, premultiplied, so that a clear colour lends no tint to a mix.
  package let light: [ShaderTerm]
  /// The same by themselves. Whichever of the two nothing reads is never computed.
  package let straight: [ShaderTerm]
  package let alpha: ShaderTerm

  package init(light: [ShaderTerm], alpha: ShaderTerm) {
    let divisor = alpha.applying(.max, to: 1e-6)
    self.light = light
    self.alpha = alpha
    straight = light.map { $0 / divisor }
  }

  package init(straight: [ShaderTerm], alpha: ShaderTerm) {
    self.straight = straight
    self.alpha = alpha
    light = straight.map { $0 * alpha }
  }

  package init(_ color: Color, in graph: ShaderGraph) {
    let straight = [color.red, color.green, color.blue].map(graph.constant)
    self.init(straight: straight, alpha: graph.constant(color.alpha))
  }

  /// An opaque colour.
  package init(rgb: [ShaderTerm]) { self.init(straight: rgb, alpha: rgb[0].graph.constant(1)) }

  /// As `Color` has it, with the hue in degrees.
  package init(hue: ShaderTerm, saturation: ShaderTerm, lightness: ShaderTerm) {
    let swing = saturation.applying(.clamp, to: 0, 1) * lightness.applying(.min, lightness * -1 + 1)
    let channels = [0.0, 120, 240].map { peak in
      let turn = (hue + (180 - peak)).applying(.mod, to: 360) + -180
      let strength = turn.applying(.abs) * (-1 / 30) + 3
      return lightness + swing * strength.applying(.clamp, to: -1, 1)
    }
    self.init(rgb: channels)
  }

  /// As `Color` has it. Colours outside sRGB are clipped.
  package init(lightness: ShaderTerm, chroma: ShaderTerm, hue: ShaderTerm) {
    func product(_ rows: [SIMD3<Double>], _ terms: [ShaderTerm]) -> [ShaderTerm] {
      rows.map { row in (1..<3).reduce(terms[0] * row[0]) { $0 + terms[$1] * row[$1] } }
    }
    let angle = hue * (.pi / 180)
    let lab = [lightness, chroma * angle.applying(.cos), chroma * angle.applying(.sin)]
    let cones = product(Oklab.toCones, lab).map { $0 * $0 * $0 }
    let channels = product(Oklab.conesToLight, cones).map { light in
      let linear = light.applying(.clamp, to: 0, 1)
      let curved = linear.applying(.pow, to: 1 / 2.4) * 1.055 + -0.055
      return linear.applying(.atMost, to: 0.0031308).applying(.if, linear * 12.92, curved)
    }
    self.init(rgb: channels)
  }

  package var channels: [ShaderTerm] { light + [alpha] }

  /// How bright it looks, by the weights of Rec. 709.
  package var luma: ShaderTerm {
    straight[0] * 0.2126 + straight[1] * 0.7152 + straight[2] * 0.0722
  }

  package func faded(by factor: ShaderTerm) -> ShaderColor {
    ShaderColor(straight: straight, alpha: alpha * factor.applying(.clamp, to: 0, 1))
  }

  /// The colour whose every channel is `join` of those of this colour and another.
  package func joined(with other: ShaderColor, by join: (ShaderTerm, ShaderTerm) -> ShaderTerm)
    -> ShaderColor
  {
    guard alpha == other.alpha else {
      return ShaderColor(light: zip(light, other.light).map(join), alpha: join(alpha, other.alpha))
    }
    return ShaderColor(straight: zip(straight, other.straight).map(join), alpha: alpha)
  }
}
