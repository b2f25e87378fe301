import Platform

/// An sRGB colour with straight alpha. Components run from 0 to 1.
public struct Color: Hashable, Sendable {
  package var red: Double
  package var green: Double
  package var blue: Double
  package var alpha: Double

  /// A colour from its components, which are held within 0 to 1.
  public init(red: Double, green: Double, blue: Double, opacity: Double = 1) {
    func unit(_ value: Double) -> Double { value > 0 ? min(value, 1) : 0 }
    self.red = unit(red)
    self.green = unit(green)
    self.blue = unit(blue)
    alpha = unit(opacity)
  }

  /// An opaque colour from 0xRRGGBB.
  public init(hex: UInt32) {
    func channel(shift: UInt32) -> Double { Double((hex >> shift) & 255) / 255 }
    self.init(red: channel(shift: 16), green: channel(shift: 8), blue: channel(shift: 0))
  }

  /// Fully transparent.
  public static let clear = Color(red: 0, green: 0, blue: 0, opacity: 0)
  /// Opaque black.
  public static let black = Color(hex: 0x000000)
  /// Opaque white.
  public static let white = Color(hex: 0xFFFFFF)

  /// The colour with its opacity multiplied by `factor`.
  public func opacity(_ factor: Double) -> Color {
    Color(red: red, green: green, blue: blue, opacity: alpha * factor)
  }

  /// CSS's `hsl()`, with the hue in degrees.
  package init(hue: Double, saturation: Double, lightness: Double, opacity: Double = 1) {
    let swing = saturation.clamped(to: 0...1) * min(lightness, 1 - lightness)
    func channel(peakingAt peak: Double) -> Double {
      let distance = abs((hue - peak).remainder(dividingBy: 360))
      return lightness + swing * ((90 - distance) / 30).clamped(to: -1...1)
    }
    self.init(
      red: channel(peakingAt: 0),
      green: channel(peakingAt: 120),
      blue: channel(peakingAt: 240),
      opacity: opacity)
  }

  /// CSS's `oklch()`, in which hues of one lightness look equally bright.
  ///
  /// Colours outside sRGB are clipped.
  package init(lightness: Double, chroma: Double, hue: Double, opacity: Double = 1) {
    let angle = Angle.degrees(hue)
    let coordinates = SIMD3(lightness, chroma * cos(angle.radians), chroma * sin(angle.radians))
    self = Oklab.color(at: coordinates, opacity: opacity)
  }

  package init(linearLight light: SIMD3<Double>, opacity: Double) {
    self.init(
      red: Self.gammaEncoded(light.x), green: Self.gammaEncoded(light.y),
      blue: Self.gammaEncoded(light.z), opacity: opacity)
  }

  package var linearLight: SIMD3<Double> { SIMD3([red, green, blue].map(Self.linearLight)) }

  /// The transfer function of sRGB.
  private static func gammaEncoded(_ linear: Double) -> Double {
    linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055
  }

  package var premultiplied: SIMD4<Double> { SIMD4(red, green, blue, 1) * alpha }

  /// The opposite of `pixel`.
  package init(pixel: UInt32) {
    let bytes = SIMD4<UInt32>(repeating: pixel) &>> SIMD4(0, 8, 16, 24) & 255
    self.init(premultiplied: SIMD4<Double>(bytes) / 255)
  }

  package init(premultiplied value: SIMD4<Double>) {
    let straight = value / value.w
    self.init(red: straight.x, green: straight.y, blue: straight.z, opacity: value.w)
  }

  /// Mixes premultiplied, so that a clear colour lends no tint.
  package func mixed(with other: Color, by amount: Double) -> Color {
    if amount == 0 { return self }
    if amount == 1 { return other }
    return Color(premultiplied: premultiplied * (1 - amount) + other.premultiplied * amount)
  }

  /// As CSS writes it: `#RRGGBB`, and two more digits unless it is opaque.
  package var hexadecimal: String {
    let channels = alpha < 1 ? [red, green, blue, alpha] : [red, green, blue]
    return "#" + channels.map { Int($0 * 255 + 0.5).padded(to: 2, radix: 16) }.joined()
  }

  /// The premultiplied bytes R, G, B, A as a little-endian word.
  package var pixel: UInt32 {
    func byte(_ value: Double) -> UInt32 { UInt32(value * alpha * 255 + 0.5) }
    return byte(red) | byte(green) << 8 | byte(blue) << 16 | byte(1) << 24
  }
}

extension Color {
  /// The light that an sRGB channel from 0 to 1 stands for.
  package static func linearLight(of channel: Double) -> Double {
    channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4)
  }

  /// WCAG 2's ratio, as if both were opaque.
  package func contrast(with other: Color) -> Double {
    let lights = [self, other].map { color in
      0.05 + 0.2126 * Self.linearLight(of: color.red) + 0.7152 * Self.linearLight(of: color.green)
        + 0.0722 * Self.linearLight(of: color.blue)
    }
    return max(lights[0] / lights[1], lights[1] / lights[0])
  }
}
