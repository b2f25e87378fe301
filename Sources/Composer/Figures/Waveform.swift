import Document
import External
import Platform
import Raster
import Rendering
import Support

/// The clip's sound in each frame, with the low tones in the middle and the high ones at the ends.
struct WaveformKind: FigureKind {
  private static let barCounts = 5...81
  private static let pointsOfLine = 240

  func ownSize(of source: FigureSource) -> OwnSize? { nil }

  /// Silence, which holds the place while the layer is measured.
  func content(of source: FigureSource, filling frame: Rect) -> Figure.Content {
    let path = Self.path(of: source.layer, showing: SoundLevels.Instant(), in: frame)
    return .path(Outline(path, in: frame), isLine: source.layer.isLine)
  }

  /// The measured figure with the sound of the clip's `frames`.
  static func playing(
    _ figure: Figure, of layer: Layer, in frames: Range<Int>, context: ComposerContext
  )
    throws -> Figure
  {
    let levels = try locating(at: layer.place) { try context.soundLevels(for: "a waveform") }
    var playing = figure
    playing.contoursInFrame = { [bounds = figure.bounds] frame in
      path(of: layer, showing: levels[frames.lowerBound + frame], in: bounds)
    }
    return playing
  }

  private static func path(of layer: Layer, showing sound: SoundLevels.Instant, in frame: Rect)
    -> Path
  {
    layer.isLine ? line(of: sound, in: frame) : bars(of: sound, in: frame)
  }

  private static func bars(of sound: SoundLevels.Instant, in frame: Rect) -> Path {
    // An odd number has one bar in the middle.
    let count = Int(min(frame.width / frame.height * 7, 1000)).clamped(to: barCounts) | 1
    let step = frame.width / (Double(count) - 0.45)
    let width = min(step * 0.55, frame.height)
    var path = Path()
    for index in 0..<count {
      let strength = sound.strength(across: Double(index) / Double(count - 1))
      let height = width + (frame.height - width) * strength
      let bar = Rect(
        x: frame.minX + Double(index) * step, y: frame.midY - height / 2, width: width,
        height: height)
      path.addContours(of: Path(roundedRect: bar, cornerRadius: width / 2))
    }
    return path
  }

  private static func line(of sound: SoundLevels.Instant, in frame: Rect) -> Path {
    let waves = (frame.width / frame.height * 2).clamped(to: 3...15).rounded()
    let points = (0...pointsOfLine).map { index in
      let share = Double(index) / Double(pointsOfLine)
      let swing = sound.strength(across: share) * cos((share - 0.5) * waves * 2 * .pi)
      return Point(x: frame.minX + frame.width * share, y: frame.midY - swing * frame.height / 2)
    }
    return Path(through: points)
  }
}

extension SoundLevels.Instant {
  /// From 0 to 1, at a share of the width. It tapers towards the ends, and the two sides take turns
  /// with the bands, so that they do not mirror each other.
  fileprivate func strength(across share: Double) -> Double {
    let distance = abs(share - 0.5) * 2
    let lastOfSide = Self.bandCount / 2 - 1
    let position = distance * Double(lastOfSide)
    let inner = min(Int(position), lastOfSide - 1)
    let side = share < 0.5 ? 1 : 0
    let near = band(inner == 0 ? 0 : 2 * inner + side)
    let far = band(2 * (inner + 1) + side)
    let taper = 1 - 0.6 * distance * distance
    return (near + (far - near) * (position - Double(inner))) * taper
  }
}
