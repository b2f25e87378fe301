import Document
import Raster
import Rendering

/// A kind of layer that is one figure. Placing, looks, effects, masks and vectors then work on it as
/// on any other.
protocol FigureKind {
  /// Nil for one that fills any room.
  func ownSize(of source: FigureSource) throws -> OwnSize?
  /// What it shows in a frame of whole pixels.
  func content(of source: FigureSource, filling frame: Rect) throws -> Figure.Content
}

extension LayerKind {
  /// Nil for a text and a group.
  var figure: (any FigureKind)? {
    switch self {
    case .text, .group: nil
    case .picture: PictureKind()
    case .video: VideoKind()
    case .rectangle: RectangleKind()
    case .ellipse: EllipseKind()
    case .path: PathKind()
    case .line: GraphKind(isFilled: false)
    case .area: GraphKind(isFilled: true)
    case .qr: QRKind()
    case .waveform: WaveformKind()
    }
  }
}

/// What a figure is made from.
struct FigureSource {
  let layer: Layer
  /// About how wide it will be, in pixels.
  let width: Double
  let context: ComposerContext

  var style: Style { layer.style }

  func radius() throws -> Double { try context.canvas.length(style.radius)?.pixels ?? 0 }
}

/// The size of a figure that keeps its proportions.
struct OwnSize {
  /// In pixels, for a room without bounds.
  let natural: SIMD2<Double>
  /// Neither is 0. In a row or column it takes no more pixels than these, unless it is told to.
  let proportions: SIMD2<Double>

  init(ofPixels bounds: PixelRect) {
    natural = bounds.rect.size
    proportions = natural
  }

  /// For a figure that is sharp at any size.
  init(natural: SIMD2<Double>, proportions: SIMD2<Double>) {
    self.natural = natural
    // So many pixels keep the proportions exact.
    self.proportions = proportions / proportions.max() * 1e7
  }
}
