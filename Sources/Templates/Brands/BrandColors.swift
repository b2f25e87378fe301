import Platform
import Raster

/// A brand's colours, with those that it does not name made so that text reads on them.
struct BrandColors {
  /// WCAG's level AAA, which leaves room for a ground with depth.
  static let strongContrast = 7.0
  /// WCAG's level AA, and a little for rounding and dither.
  private static let leastContrast = 4.8
  private static let standardGround = Color(hex: 0x101828)
  private static let standardAccent = Color(hex: 0xFFC940)
  /// Below this chroma a colour is a grey, whose hue says nothing.
  private static let leastChroma = 0.02

  let ground: Color
  let ink: Color
  let accent: Color
  private let given: [WrittenBrand.Role: Color]

  init(_ given: [WrittenBrand.Role: Color]) {
    self.given = given
    let isInkDark = given[.ink].map { $0.bestOpposite == .white } ?? false
    ground = given[.ground] ?? (isInkDark ? .white : Self.standardGround)
    ink = given[.ink] ?? ground.text
    accent = given[.accent] ?? Self.standardAccent
  }

  /// By the names that follow `brand.`.
  var all: [String: Color] {
    let panel = given[.panel] ?? underInk(ground.mixed(with: ink, by: 0.07))
    let glows = [glow(turnedBy: 0), glow(turnedBy: isDark ? 24 : -14)].map(underInk)
    let grounds = [ground, panel] + glows
    let second = given[.secondAccent] ?? accent.changed { $0.hue -= 45 }
    let dark = (isDark ? ground : ink).readable(on: [.white], by: 14)
    return [
      "ground": ground, "ink": ink, "accent": accent, "accent-2": second, "panel": panel,
      "on-accent": given[.onAccent] ?? onAccent,
      "muted": given[.muted] ?? readable(ink.mixed(with: ground, by: 0.3), on: grounds),
      "highlight": readable(accent, on: grounds),
      "glow": glows[0], "glow-2": glows[1],
      "dark": dark,
      "light": (isDark ? ink : ground).readable(on: [.black], by: 18),
      "bright": accent.readable(on: [dark], by: Self.strongContrast),
    ]
  }

  private var isDark: Bool { Polar(ground).lightness < Polar(ink).lightness }

  private var onAccent: Color {
    let own = [ground, ink, .white].first { $0.contrast(with: accent) >= Self.leastContrast }
    return own ?? accent.text
  }

  /// Light that falls on the ground. A dark ground keeps its own hue, since a dark orange or yellow
  /// is only brown.
  private func glow(turnedBy degrees: Double) -> Color {
    let ofAccent = Polar(accent)
    let hasHue = Polar(ground).chroma >= Self.leastChroma
    return ground.changed { light in
      let keepsHue = hasHue && (isDark || light.lightness < 0.9)
      light.hue = (keepsHue ? light.hue : ofAccent.hue) + degrees
      let isBrown = isDark && (50...125).contains(light.hue)
      let added = min(isDark && !isBrown ? 0.07 : 0.035, max(light.chroma, ofAccent.chroma))
      light.chroma += added
      light.lightness += isDark ? 0.13 : -0.06
    }
  }

  /// A ground on which the ink reads well, or no worse than on the brand's own.
  private func underInk(_ color: Color) -> Color {
    color.readable(on: [ink], by: min(Self.strongContrast, ink.contrast(with: ground)))
  }

  private func readable(_ color: Color, on grounds: [Color]) -> Color {
    color.readable(on: grounds, by: Self.leastContrast)
  }
}

/// A colour in Oklab, by its hue in degrees.
private struct Polar {
  var lightness: Double
  var chroma: Double
  var hue: Double

  init(_ color: Color) {
    let coordinates = Oklab.coordinates(of: color)
    lightness = coordinates.x
    chroma = (coordinates.y * coordinates.y + coordinates.z * coordinates.z).squareRoot()
    let degrees = atan2(coordinates.z, coordinates.y) * 180 / .pi
    hue = degrees < 0 ? degrees + 360 : degrees
  }
}

extension Color {
  /// Black or white.
  fileprivate var bestOpposite: Color {
    contrast(with: .white) >= contrast(with: .black) ? .white : .black
  }

  /// For text on this colour: white, or nearly black with its hue.
  fileprivate var text: Color {
    guard bestOpposite == .black else { return .white }
    let deep = changed { tinted in
      tinted.lightness = 0.22
      tinted.chroma = min(tinted.chroma, 0.04)
    }
    return deep.readable(on: [self], by: BrandColors.strongContrast)
  }

  fileprivate func changed(by change: (inout Polar) -> Void) -> Color {
    var polar = Polar(self)
    change(&polar)
    let exact = Color(
      lightness: polar.lightness.clamped(to: 0...1), chroma: polar.chroma, hue: polar.hue)
    return Color(pixel: exact.pixel)
  }

  /// The nearest colour of this hue that has the contrast with all grounds, or else black or white.
  fileprivate func readable(on grounds: [Color], by contrast: Double) -> Color {
    func reads(_ color: Color) -> Bool {
      grounds.allSatisfy { color.contrast(with: $0) >= contrast }
    }
    let end = grounds[0].bestOpposite
    let steps = 50
    let candidates = (0...steps).lazy.map { step in
      let share = Double(step) / Double(steps)
      return self.changed { polar in
        polar.lightness += (Polar(end).lightness - polar.lightness) * share
        polar.chroma *= 1 - share * share
      }
    }
    return candidates.first(where: reads) ?? end
  }
}
