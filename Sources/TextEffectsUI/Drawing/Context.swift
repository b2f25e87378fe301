import Foundation
import Raster
import Rendering
import Typesetting

extension GraphicsContext {
  /// Options for clipping.
  public struct ClipOptions: OptionSet, Sendable {
    /// The options as bits.
    public let rawValue: UInt32

    /// The options with these bits.
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// Keeps what lies outside.
    public static let inverse = Self(rawValue: 1)
  }

  /// The map from the context's coordinates to those of the layout.
  public var transform: CGAffineTransform {
    get { CGAffineTransform(textTransform) }
    set { textTransform = newValue.map }
  }

  /// The bounds of the canvas, in the context's coordinates.
  public var clipBoundingRect: CGRect { CGRect(canvasArea) }

  /// Applies `matrix` to later drawing, before the present transform.
  public mutating func concatenate(_ matrix: CGAffineTransform) {
    textTransform = textTransform * matrix.map
  }

  /// Keeps later drawing inside `path`, or outside it.
  public mutating func clip(to path: Path, options: ClipOptions) {
    if options.contains(.inverse) {
      clip(outside: path)
    } else {
      clip(to: path)
    }
  }

  /// Keeps later drawing where `content` has ink, or where it has none.
  public mutating func clipToLayer(
    opacity: Double = 1, options: ClipOptions = [], content: (inout GraphicsContext) throws -> Void
  ) rethrows {
    try mask(isInverted: options.contains(.inverse)) { layer in
      layer.opacity = opacity
      try layer.drawLayer(content: content)
    }
  }

  /// Draws on a clear layer, which then takes this context's opacity and blend mode as one.
  public func drawLayer(content: (inout GraphicsContext) throws -> Void) rethrows {
    try drawIsolated(content)
  }

  /// Draws along a path with a pen.
  public func stroke(_ path: Path, with shading: Shading, style: StrokeStyle) {
    fill(path.strokedPath(style), with: shading)
  }

  /// Draws along a path, with pointed corners and flat ends.
  public func stroke(_ path: Path, with shading: Shading, lineWidth: Double = 1) {
    stroke(path, with: shading, style: StrokeStyle(lineWidth: lineWidth))
  }

  /// Draws some of a run's slices at their laid-out positions.
  public func draw(_ slices: Slice<TextLayout.Run>, options: TextDrawingOptions = []) {
    draw(slices: slices)
  }
}
