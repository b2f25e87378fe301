import Motion
import Raster
import Support

/// Frames to export. This is all that the exporters know of a scene.
package struct FrameSource: Sendable {
  package var canvas: PixelRect
  package var frameRate: Fraction
  package var frameCount: Int
  package var isOpaque: Bool
  /// Colours that a palette must hold exactly.
  package var keyColors: [Color] = []
  /// There are gradients or photographs, in which a palette's steps would show as bands.
  package var hasSmoothAreas = false
  /// The whole picture moves, not only the text.
  package var hasFootage = false
  /// The frames are clear, and cover only this area of the footage, on which the encoder lays them.
  package var overlay: (footage: Footage, area: PixelRect)?
  /// The first frame is not part of the motion, and must not be thinned out.
  package var opensWithPoster = false
  package var sound: Sound?
  /// The text, for metadata.
  package var description = ""
  package var makePainter: @Sendable () -> any FramePainter

  package init(
    canvas: PixelRect, frameRate: Fraction, frameCount: Int, isOpaque: Bool,
    makePainter: @escaping @Sendable () -> any FramePainter
  ) {
    (self.canvas, self.frameRate, self.frameCount, self.isOpaque) = (
      canvas, frameRate, frameCount, isOpaque
    )
    self.makePainter = makePainter
  }

  /// Short enough for a command line, and for repeating in each file of a sequence.
  var metadata: String {
    String(String.UnicodeScalarView(description.unicodeScalars.filter { $0 != "\0" }.prefix(4000)))
  }
}

package struct OutputReport: Sendable {
  package let output: Output
  package let canvas: PixelRect
  package var frameRate: Fraction
  package var frameCount: Int
  package var bytes: Int
}
