import Motion
import Raster
import Typesetting

/// What the command line and the library do when nothing is said.
package enum Defaults {
  package static let canvas = PixelRect(maxX: 1920, maxY: 1080)
  package static let background = Color(hex: 0x101828)
  package static let frameRate = Fraction(30)
  /// 25 fps is a whole number of the hundredths of a second that GIF counts in.
  static let gifFrameRate = Fraction(25)
  static let autoCanvasFontSize = 96.0
  static let autoCanvasPadding = 2.0
  static let countDuration = 2.0
  /// How long text stands between its entrance and its exit.
  package static let rest = 1.5
  package static let stillDuration = 3.0

  package static func padding(of canvas: PixelRect) -> Double { 0.06 * canvas.shorterSide }
  package static func largestFontSize(on canvas: PixelRect) -> Double {
    max(canvas.shorterSide / 6, 1)
  }

  /// Inter's `calt` would turn "2x4" into "2×4". Someone who names a font gets it as it was designed.
  package static func features(for font: FontRequest, in library: FontLibrary) -> [FontFeature] {
    font.names.isEmpty && library.defaultFamily == "Inter" ? [FontFeature("calt", value: 0)] : []
  }
}
