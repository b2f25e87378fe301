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
  private static let leastChroma = 0.008
  private static let mostChromaOfGlow = 0.17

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
    let glows = [glow(turnedBy: 0), glow(turnedBy: isDark ? 16 : -10)].map(underInk)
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

  /// Light that falls on the ground. A ground with a hue keeps it, and a grey takes a little of the
  /// accent's, so that cream stays cream and black stays black.
  private func glow(turnedBy degrees: Double) -> Color {
    let own = Polar(ground)
    let ofAccent = Polar(accent)
    return ground.changed { light in
      let hasHue = own.chroma >= Self.leastChroma
      light.hue = hasHue ? own.hue + degrees : ofAccent.hue
      // A dark orange or yellow is only brown.
      let isRich = isDark && hasHue && !(50...125).contains(light.hue)
      let added = min(isRich ? 0.07 : 0.018, max(own.chroma, ofAccent.chroma))
      light.chroma = max(min(own.chroma + added, Self.mostChromaOfGlow), own.chroma)
      let lift = own.lightness < 0.35 ? 0.12 : 0.07
      light.lightness += isDark ? lift : -0.03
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
