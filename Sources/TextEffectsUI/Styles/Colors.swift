import Foundation
import Raster
import Rendering

extension Color: ShapeStyle {
  /// The spaces that SwiftUI's initializers name. All are taken for sRGB.
  public enum RGBColorSpace: Sendable {
    case sRGB, displayP3
  }

  /// The colour as a fill.
  public var shading: GraphicsContext.Shading { .color(self) }

  /// A colour from its components.
  public init(_ space: RGBColorSpace, red: Double, green: Double, blue: Double, opacity: Double = 1)
  {
    self.init(red: red, green: green, blue: blue, opacity: opacity)
  }

  /// A grey, from 0 for black to 1 for white.
  public init(white: Double, opacity: Double = 1) {
    self.init(red: white, green: white, blue: white, opacity: opacity)
  }

  /// A colour from its hue, in turns from red, its saturation and its brightest component.
  public init(hue: Double, saturation: Double, brightness: Double, opacity: Double = 1) {
    let chroma = min(max(saturation, 0), 1) * brightness
    func channel(peakingAt peak: Double) -> Double {
      let sixths = abs((hue - peak).remainder(dividingBy: 1)) * 6
      return brightness - chroma * min(max(sixths - 1, 0), 1)
    }
    self.init(
      red: channel(peakingAt: 0), green: channel(peakingAt: 1.0 / 3),
      blue: channel(peakingAt: 2.0 / 3), opacity: opacity)
  }

  /// The colour `fraction` of the way to `other`, in sRGB.
  public func mix(with other: Color, by fraction: Double) -> Color {
    mixed(with: other, by: min(max(fraction, 0), 1))
  }

  /// A gradient down to the colour, from a lighter one.
  public var gradient: Gradient {
    Gradient(colors: [mix(with: Color(white: 1, opacity: alpha), by: 0.2), self])
  }

  /// White, which is the default colour of text.
  public static var primary: Color { Color(hex: 0xFFFFFF) }
  /// A dimmed white.
  public static var secondary: Color { primary.opacity(0.6) }
  /// Blue.
  public static var accentColor: Color { .blue }
}

/// These are reached as `Color.red`, and as `.red` for a colour or any style.
extension ShapeStyle where Self == Color {
  /// #FF3B30, as on iOS.
  public static var red: Color { Color(hex: 0xFF3B30) }
  /// #FF9500, as on iOS.
  public static var orange: Color { Color(hex: 0xFF9500) }
  /// #FFCC00, as on iOS.
  public static var yellow: Color { Color(hex: 0xFFCC00) }
  /// #34C759, as on iOS.
  public static var green: Color { Color(hex: 0x34C759) }
  /// #00C7BE, as on iOS.
  public static var mint: Color { Color(hex: 0x00C7BE) }
  /// #30B0C7, as on iOS.
  public static var teal: Color { Color(hex: 0x30B0C7) }
  /// #32ADE6, as on iOS.
  public static var cyan: Color { Color(hex: 0x32ADE6) }
  /// #007AFF, as on iOS.
  public static var blue: Color { Color(hex: 0x007AFF) }
  /// #5856D6, as on iOS.
  public static var indigo: Color { Color(hex: 0x5856D6) }
  /// #AF52DE, as on iOS.
  public static var purple: Color { Color(hex: 0xAF52DE) }
  /// #FF2D55, as on iOS.
  public static var pink: Color { Color(hex: 0xFF2D55) }
  /// #A2845E, as on iOS.
  public static var brown: Color { Color(hex: 0xA2845E) }
  /// #8E8E93, as on iOS.
  public static var gray: Color { Color(hex: 0x8E8E93) }
  /// Opaque white.
  public static var white: Color { Color(hex: 0xFFFFFF) }
  /// Opaque black.
  public static var black: Color { Color(hex: 0x000000) }
  /// Fully transparent.
  public static var clear: Color { Color(white: 0, opacity: 0) }
  /// White, which is the default colour of text.
  public static var primary: Color { Color.primary }
  /// A dimmed white.
  public static var secondary: Color { Color.secondary }
  /// A white at 30%.
  public static var tertiary: Color { Color.primary.opacity(0.3) }
  /// A white at 18%.
  public static var quaternary: Color { Color.primary.opacity(0.18) }
  /// A white at 8%.
  public static var quinary: Color { Color.primary.opacity(0.08) }
  /// Blue.
  public static var tint: Color { Color.accentColor }
}
