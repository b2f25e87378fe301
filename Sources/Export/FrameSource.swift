import External
import Motion
import Raster
import Transcripts
import Vectors

/// Frames to export. This is all that the exporters know of a scene.
package struct FrameSource: Sendable {
  /// Footage on which the encoder lays the frames. They are clear, and cover only `area` of it.
  package struct Overlay: Sendable {
    package let footage: Footage
    package var area: PixelRect
    package var watcher: Watcher?

    package init(footage: Footage, area: PixelRect) {
      self.footage = footage
      self.area = area
    }
  }

  /// Gets to see small copies of the frames that only the encoder has whole, and may stop it.
  package struct Watcher: Sendable {
    let size: PixelRect
    let see: @Sendable (Bitmap, _ frame: Int) throws -> Void

    package init(size: PixelRect, see: @escaping @Sendable (Bitmap, _ frame: Int) throws -> Void) {
      self.size = size
      self.see = see
    }
  }

  /// The captions as they are shown.
  package struct Subtitles: Sendable {
    let language: String?
    /// By their starts.
    package let makeCues: @Sendable () throws -> [Subtitle]

    package init(language: String?, makeCues: @escaping @Sendable () throws -> [Subtitle]) {
      self.language = language
      self.makeCues = makeCues
    }
  }

  /// In scalars: short enough for a command line, and for repeating in each file of a sequence.
  private static let longestMetadata = 4000

  package var canvas: PixelRect
  package var frameRate: Fraction
  package var frameCount: Int
  package var isOpaque: Bool
  /// Colours that a palette must hold exactly.
  package var keyColors: [Color] = []
  /// Frames that may have colours which no other has.
  package var keyFrames: [Int] = []
  /// There are gradients or photographs, in which a palette's steps would show as bands.
  package var hasSmoothAreas = false
  /// Some of those areas may be photographs.
  package var hasPictures = false
  /// The whole picture moves, not only the text.
  package var hasFootage = false
  package var overlay: Overlay?
  /// The first frame is not part of the motion, and must not be thinned out.
  package var opensWithPoster = false
  package var sound: Soundtrack?
  package var subtitles: Subtitles?
  /// Nil unless it is for vector outputs.
  package var vectors: VectorClip?
  /// The text, for metadata.
  package var description = ""
  /// The part of it that every frame has.
  package var descriptionOfEachFrame = ""
  /// Each frame becomes a file of its own.
  private(set) var isOfSequence = false
  package var makePainter: PainterMaker

  package init(
    canvas: PixelRect, frameRate: Fraction, frameCount: Int, isOpaque: Bool,
    makePainter: PainterMaker
  ) {
    self.canvas = canvas
    self.frameRate = frameRate
    self.frameCount = frameCount
    self.isOpaque = isOpaque
    self.makePainter = makePainter
  }

  /// The source of files that are one frame each.
  var asSequence: FrameSource {
    var source = self
    source.description = descriptionOfEachFrame
    source.isOfSequence = true
    return source
  }

  /// The description as a file can hold it.
  var metadata: String {
    let scalars = description.unicodeScalars.filter { $0 != "\0" }
    return String(String.UnicodeScalarView(scalars.prefix(Self.longestMetadata)))
  }
}
