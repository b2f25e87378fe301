import Platform

/// Björn Ottosson's colour space, in which equal distances look equal. Its matrices lead through the
/// responses of the eye's cones to linear sRGB.
package enum Oklab {
  static let toCones: [SIMD3<Double>] = [
    [1, 0.3963377774, 0.2158037573], [1, -0.1055613458, -0.0638541728],
    [1, -0.0894841775, -1.2914855480],
  ]
  static let conesToLight: [SIMD3<Double>] = [
    [4.0767416621, -3.3077115913, 0.2309699292], [-1.2684380046, 2.6097574011, -0.3413193965],
    [-0.0041960863, -0.7034186147, 1.7076147010],
  ]
  private static let lightToCones: [SIMD3<Double>] = [
    [0.4122214708, 0.5363325363, 0.0514459929], [0.2119034982, 0.6806995451, 0.1073969566],
    [0.0883024619, 0.2817188376, 0.6299787005],
  ]
  private static let fromCones: [SIMD3<Double>] = [
    [0.2104542553, 0.7936177850, -0.0040720468], [1.9779984951, -2.4285922050, 0.4505937099],
    [0.0259040371, 0.7827717662, -0.8086757660],
  ]

  /// Lightness, a and b.
  package static func coordinates(of color: Color) -> SIMD3<Double> {
    let cones = product(lightToCones, color.linearLight)
    return product(fromCones, SIMD3(cones.indices.map { pow(cones[$0], 1.0 / 3) }))
  }

  /// Colours outside sRGB are clipped.
  package static func color(at coordinates: SIMD3<Double>, opacity: Double = 1) -> Color {
    let roots = product(toCones, coordinates)
    return Color(linearLight: product(conesToLight, roots * roots * roots), opacity: opacity)
  }

  private static func product(_ rows: [SIMD3<Double>], _ vector: SIMD3<Double>) -> SIMD3<Double> {
    SIMD3(rows.map { ($0 * vector).sum() })
  }
}
