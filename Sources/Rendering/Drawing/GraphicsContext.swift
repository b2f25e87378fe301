import Motion
import Raster

/// Where a renderer draws. It is a value: changing a copy leaves the original alone, yet what the
/// copy draws is kept.
public struct GraphicsContext {
  /// An effect on all that is drawn afterwards.
  public struct Filter: Sendable {
    fileprivate var blur = 0.0
    fileprivate var shadow: ResolvedShadow?
    fileprivate var recoloring: Recoloring?
    fileprivate var shader: Shader?

    /// The shader is run on each thing that is drawn, once that is complete.
    package static func shader(_ shader: Shader) -> Filter { Filter(shader: shader) }

    package static func recoloring(_ recoloring: Recoloring) -> Filter {
      Filter(recoloring: recoloring)
    }

    /// A Gaussian blur whose standard deviation is `radius` pixels.
    public static func blur(radius: Double) -> Filter { Filter(blur: max(radius, 0)) }

    /// A shadow behind the drawing, blurred as by `blur(radius:)`.
    public static func shadow(
      color: Color = .black.opacity(0.33), radius: Double, x: Double = 0, y: Double = 0
    ) -> Filter {
      Filter(shadow: ResolvedShadow(x: x, y: y, sigma: max(radius, 0), paint: .color(color)))
    }
  }

  /// What a path is filled or stroked with.
  public struct Shading: Sendable {
    /// Nil for the text's own.
    package let paint: Paint?
    /// What a gradient spans. Nil for the bounds of the path.
    package let box: Rect?

    package init(paint: Paint?, box: Rect? = nil) {
      self.paint = paint
      self.box = box
    }

    /// One colour.
    public static func color(_ color: Color) -> Shading { Shading(paint: .color(color)) }
  }

  /// Options for drawing text.
  public struct TextDrawingOptions: OptionSet, Sendable {
    /// The options as bits.
    public let rawValue: UInt32

    /// The options with these bits.
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// Accepted for code that comes from SwiftUI. Text always stands at fractional positions.
    public static let disablesSubpixelQuantization = Self(rawValue: 1)
  }

  package let recorder: Recorder
  package var transform = Transform.identity
  var blur = 0.0
  private(set) var shadows: [ResolvedShadow] = []
  var clips: [ClipRegion] = []
  var activeBend: ActiveBend?
  /// The looks of the layout that is being drawn.
  var looks: LookTable?
  /// Vertical text is being drawn, which is turned while its paints are not.
  var isInColumns = false
  /// Enlarges each figure that is a picture inside its own bounds.
  package var zoom: Zoom?
  /// Nil unless a layer's `animate` changes its colour.
  package var tint: LayerTint?
  /// These two bear only on the public ways of drawing.
  private(set) var recoloring: Recoloring?
  package var finishing: Finishing?

  /// Multiplies the opacity of all that is drawn afterwards.
  public var opacity = 1.0

  init(recorder: Recorder) { self.recorder = recorder }

  package var moment: Moment { recorder.moment }

  /// The seconds since the clip's start.
  public var time: Double { recorder.moment.time }

  /// Random numbers that depend only on the seed and the frame. All copies of a context draw from
  /// one sequence.
  public var random: SeededGenerator {
    get { recorder.random }
    nonmutating set { recorder.random = newValue }
  }

  /// Moves later drawing right and down.
  public mutating func translateBy(x: Double, y: Double) {
    transform = transform * .translation(x: x, y: y)
  }

  /// Scales later drawing about the origin.
  public mutating func scaleBy(x: Double, y: Double) { transform = transform * .scale(x: x, y: y) }

  /// Turns later drawing clockwise about the origin.
  public mutating func rotate(by angle: Angle) { transform = transform * .rotation(angle) }

  /// Applies a filter to later drawing. Its lengths are taken at the current scale.
  public mutating func addFilter(_ filter: Filter) {
    let scale = transform.meanScale
    // The variances of Gaussians add.
    blur = (blur * blur + filter.blur * scale * filter.blur * scale).squareRoot()
    // As in SwiftUI, a filter works on what those that are added later have made.
    if var shadow = filter.shadow?.scaled(by: scale) {
      shadow.paint = recolored(shadow.paint)
      shadows.append(shadow)
    }
    if let change = filter.recoloring { recoloring = change.followed(by: recoloring) }
    if let shader = filter.shader { finishThrough(shader) }
  }

  /// Keeps later drawing inside `path`.
  public mutating func clip(to path: Path) {
    recorder.check(path)
    clips.append(ClipRegion(shape: Artwork(.outline(path)), transform: transform))
  }

  /// Keeps later drawing out of `path`.
  package mutating func clip(outside path: Path) {
    recorder.check(path)
    clip(outside: Artwork(.outline(path.applying(transform))))
  }

  /// Keeps later drawing inside `path`, and its shadows too.
  mutating func clip(toFrame path: Path) {
    recorder.check(path)
    clips.append(ClipRegion(shape: Artwork(.outline(path)), transform: transform, role: .frame))
  }

  /// Keeps later drawing out of a shape that is in the canvas's coordinates.
  package mutating func clip(outside shape: Artwork) {
    clips.append(ClipRegion(shape: shape, transform: .identity, role: .hole))
  }

  /// The context without its clips and its opacity.
  var uncut: GraphicsContext {
    var uncut = self
    uncut.clips = []
    uncut.opacity = 1
    return uncut
  }

  /// Keeps later drawing beyond a soft edge, which opens as the x of `edge` goes from 0 to 1.
  package mutating func clip(toSoftEdge edge: Transform) {
    clips.append(ClipRegion(shape: nil, transform: transform * edge))
  }

  /// Gives all that `draw` draws one opacity, so that no part of it shows through another.
  package func drawAsOne(
    opacity: Double, of owner: LayerLabel.Maker? = nil, _ draw: () throws -> Void
  ) rethrows {
    if recorder.isSketching {
      let group = IsolatedGroup(try recorder.recordApart(draw))
      group.owner = owner
      recorder.add(group, opacity: opacity)
    } else if opacity < 1 {
      try recorder.addFaded(by: opacity, draw)
    } else {
      try draw()
    }
  }

  /// Where a point must lie, in the context's coordinates, for ink within `reach` of it to show.
  package func visibleArea(reach: Double) -> Rect {
    guard reach.isFinite, transform.isAffine, blur == 0, shadows.isEmpty, activeBend == nil,
      recorder.letters?.wantsEveryLetter != true, let inverse = transform.inverse
    else { return Rect(minX: -.infinity, minY: -.infinity, maxX: .infinity, maxY: .infinity) }
    // The reach counts before and after the transform, since a blur does not shrink with it.
    let viewport = recorder.viewport.rect.insetBy(dx: -reach - 2, dy: -reach - 2)
    return inverse.bounds(of: viewport).insetBy(dx: -reach, dy: -reach)
  }
}
