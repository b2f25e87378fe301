import Composer
import Document
import Jobs
import Media
import Motion
import Raster
import Rendering
import Support
import Typesetting
import Values

/// Text on a canvas, drawn by a renderer and written to files.
public struct Clip: Sendable {
  /// What is drawn.
  public var text: Text
  /// The canvas's width in pixels.
  public var width: Int
  /// The canvas's height in pixels.
  public var height: Int
  /// The length in seconds. Nil gives a repeating animation one period, and any other 1.5 s of
  /// rest.
  public var duration: Double?
  /// Frames in a second.
  public var framesPerSecond = 30.0
  /// The canvas's colour. It may be clear.
  public var background = Defaults.background
  /// In pixels. Nil for the largest that fits, up to a sixth of the canvas's shorter side.
  public var fontSize: Double?
  /// A BCP 47 tag, such as "ja".
  public var language: String?
  /// Whether optional ligatures form. Turn it off for a renderer that shows letters one by one.
  public var usesLigatures = true
  /// Varies the context's random numbers.
  public var seed: UInt64 = 0

  private var renderers = RendererSequence()

  /// A clip of still text.
  public init(_ text: Text, width: Int = 1920, height: Int = 1080, duration: Double? = nil) {
    self.text = text
    self.width = width
    self.height = height
    self.duration = duration
  }

  /// The clip drawn by `renderer`, which may read the context's `time`.
  public func textRenderer(_ renderer: some TextRenderer) -> Clip {
    var copy = self
    copy.renderers.animation = nil
    copy.renderers.main = { _ in renderer }
    return copy
  }

  /// The clip drawn by `end`, with animatable data that travels there from that of `start`.
  public func textRenderer<Renderer: TextRenderer>(
    from start: Renderer, to end: Renderer, animation: Animation
  ) -> Clip {
    var copy = self
    copy.renderers.animation = animation
    copy.renderers.main = { time in
      var renderer = end
      renderer.animatableData = start.animatableData.interpolated(
        towards: end.animatableData, amount: animation.progress(at: time))
      return renderer
    }
    return copy
  }

  /// The clip with text that enters at its start, and has left by its last frame. Transitions
  /// replace the renderer while they run.
  public func transition(insertion: TextTransition? = nil, removal: TextTransition? = nil) -> Clip {
    var copy = self
    copy.renderers.entrance = insertion
    copy.renderers.exit = removal
    return copy
  }

  /// The lines, runs and slices that a renderer is given.
  public func layout() throws -> TextLayout {
    guard let text = try composed(warnings: Warnings()).firstText else {
      throw Problem("the clip has no text")
    }
    return text.layout
  }

  /// Renders to each path, whose ending chooses the format as with `textfx render -o`. Returns the
  /// warnings.
  @discardableResult
  public func write(to paths: String...) throws -> [String] {
    let warnings = Warnings()
    let composed = try composed(warnings: warnings)
    let job = try RenderJob(composed, outputs: paths.map { try Output(path: $0) })
    try job.checkPaths(against: composed.resources.jobInputs, warnings: warnings)
    _ = try job.run()
    return warnings.all.map(\.summary)
  }

  private func composed(warnings: Warnings) throws -> ComposedScene {
    let composition = Composition(clip: try clipOptions(), layers: [try layer()])
    return try Composer.compose(composition, in: Store().environment(warnings: warnings))
  }

  private func clipOptions() throws -> ClipOptions {
    let canvas = PixelRect(maxX: width, maxY: height)
    try Limits.check(canvas: canvas)
    var clip = ClipOptions()
    clip.size = Located(.fixed(canvas))
    // As text, 29.97 is known for the broadcast rate that it stands for.
    clip.fps = Located(try Grammar.frameRate.read(framesPerSecond.text()))
    clip.duration = Located(Fraction(approximating: duration ?? renderers.naturalDuration))
    clip.background = Located(.paint(.color(background)))
    clip.seed = Located(seed)
    return clip
  }

  private func layer() throws -> Layer {
    var style = Style()
    style.fontSize = fontSize.map { Located(Dimension($0)) }
    style.lang = try language.map { Located(try Language(parsing: $0)) }
    var richText = text.richText
    richText.separatesLetters = !usesLigatures
    richText.drawing = renderers.drawing
    return Layer(.text(richText), style: style)
  }
}
