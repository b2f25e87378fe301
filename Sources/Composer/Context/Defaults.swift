import Motion
import Raster
import Typesetting
import Values

/// What the command line and the library do when nothing is said.
package enum Defaults {
  package static let canvas = CanvasSize.standard
  package static let background = Color(hex: 0x101828)
  package static let frameRate = Fraction(30)
  /// How long text stands between its entrance and its exit.
  package static let rest = 1.5
  package static let stillDuration = 3.0

  static let autoCanvasFontSize = 96.0
  static let autoCanvasPadding = 2.0
  /// That of a graph or a waveform, in the ems of a figure.
  static let lineWidth = Length(ems: 0.05)
  static let countDuration = 2.0
  static let wordsOnPage = 12
  static let keywordColor = Color(hex: 0xFFD400)
  /// Below this, an automatic size is more likely a wrong input than a wish.
  package static let smallestLegibleSize = 8.0

  static func padding(of canvas: PixelRect) -> Double { 0.06 * canvas.shorterSide }
  static func gap(on canvas: PixelRect) -> Double { 0.02 * canvas.shorterSide }
  static func largestFontSize(on canvas: PixelRect) -> Double {
    max(canvas.shorterSide / 6, smallestLegibleSize)
  }
  static func captionFontSize(on canvas: PixelRect) -> Double { 0.055 * canvas.shorterSide }

  /// Upright video is watched in apps that cover its lower third.
  static func captionSafeArea(on canvas: PixelRect) -> String {
    canvas.height * 2 >= canvas.width * 3 ? "reels" : "action"
  }

  /// Inter's `calt` would turn "2x4" into "2×4". Someone who names a font gets it as it was
  /// designed.
  static func features(for font: FontRequest, in library: FontLibrary) -> [FontFeature] {
    font.names.isEmpty && library.defaultFamily == "Inter" ? [FontFeature("calt", value: 0)] : []
  }
}
