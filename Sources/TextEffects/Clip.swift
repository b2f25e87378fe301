import Authoring
import Media
import Support

/// Text on a canvas, drawn by a renderer and written to files.
public struct Clip: Sendable {
  /// What is drawn.
  public var text: Text
  /// The canvas's width in pixels.
  public var width: Int
  /// The canvas's height in pixels.
  public var height: Int
  /// The length in seconds. Nil gives a repeating animation one period, and any other 1.5 s of rest.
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

  private var renderer: @Sendable (_ time: Double) -> any TextRenderer = { _ in PlainRenderer() }
  private var animation: Animation?
  private var entrance: TextTransition?
  private var exit: TextTransition?

  /// A clip of still text.
  public init(_ text: Text, width: Int = 1920, height: Int = 1080, duration: Double? = nil) {
    (self.text, self.width, self.height, self.duration) = (text, width, height, duration)
  }

  /// The clip drawn by `renderer`, which may read the context's `time`.
  public func textRenderer(_ renderer: some TextRenderer) -> Clip {
    var copy = self
    (copy.renderer, copy.animation) = ({ _ in renderer }, nil)
    return copy
  }

  /// The clip drawn by `end`, with animatable data that travels there from that of `start`.
  public func textRenderer<Renderer: TextRenderer>(
    from start: Renderer, to end: Renderer, animation: Animation
  ) -> Clip {
    var copy = self
    copy.animation = animation
    copy.renderer = { time in
      var renderer = end
      renderer.animatableData = start.animatableData.interpolated(
        towards: end.animatableData, amount: animation.progress(at: time))
      return renderer
    }
    return copy
  }

  /// The clip with text that enters at its start, and has left by its last frame. Transitions replace the renderer
  /// while they run.
  public func transition(insertion: TextTransition? = nil, removal: TextTransition? = nil) -> Clip {
    var copy = self
    (copy.entrance, copy.exit) = (insertion, removal)
    return copy
  }

  /// The lines, runs and slices that a renderer is given.
  public func layout() throws -> TextLayout { try resolve(warnings: Warnings()).layout }

  /// Renders to each path, whose ending chooses the format as with `textfx render -o`. Returns the warnings.
  @discardableResult
  public func write(to paths: String...) throws -> [String] {
    let warnings = Warnings()
    let (scene, layout) = try resolve(warnings: warnings)
    let paints = layout.data.styles.compactMap { $0.attributes[Look.self]?.fill }
    let description = layout.data.lines.map(\.text).joined(separator: " ")
    _ = try RenderJob(
      scene, content: .init(description: description, paints: paints),
      outputs: paths.map { try Output(path: $0) }
    )
    .run()
    return warnings.all.map(\.summary)
  }

  private var naturalDuration: Double {
    guard animation != nil || entrance != nil || exit != nil else { return Defaults.stillDuration }
    let transitions = (entrance?.length ?? 0) + (exit?.length ?? 0)
    if let animation, animation.end == nil {
      return max(animation.period, transitions > 0 ? transitions + Defaults.rest : 0)
    }
    return max(animation?.end ?? 0, entrance?.length ?? 0) + Defaults.rest + (exit?.length ?? 0)
  }

  private func resolve(warnings: Warnings) throws -> (scene: Scene, layout: TextLayout) {
    let canvas = PixelRect(maxX: width, maxY: height)
    guard !canvas.isEmpty else {
      throw Problem("the canvas is \(width)x\(height)", fix: "Use a width and a height above 0.")
    }
    try Limits.check(canvas: canvas)
    let rate = try Parse.frameRate(framesPerSecond.text())
    let frameCount = try Limits.frameCount(
      duration: Fraction(approximating: duration ?? naturalDuration), rate: rate)
    let last = rate.time(ofFrame: frameCount - 1)
    let leaving = last - (exit?.length ?? 0)
    @Sendable func renderer(at time: Double) -> any TextRenderer {
      if let exit, time > leaving {
        return exit.renderer(time >= last ? 0 : 1 - exit.animation.progress(at: time - leaving))
      }
      if let entrance, time < min(entrance.length, last) {
        return entrance.renderer(entrance.animation.progress(at: time))
      }
      return self.renderer(time)
    }

    let fonts = try FontLibrary()
    let styled = text.styled(
      language: try language.map(Language.init(parsing:)), separatesLetters: !usesLigatures,
      fonts: fonts)
    let typesetter = try Typesetter(styled, library: fonts, warnings: warnings)
    let insets = (0..<frameCount).sampled(32).map {
      renderer(at: rate.time(ofFrame: $0)).displayPadding
    }
    let margin = Defaults.padding(of: canvas)
    let box = canvas.rect.insetBy(
      dx: insets.reduce(margin) { max($0, $1.leading, $1.trailing) },
      dy: insets.reduce(margin) { max($0, $1.top, $1.bottom) })
    var fitter = TextFitter()
    (fitter.width, fitter.height) = (box.width, box.height)
    let size =
      fontSize ?? fitter.largestSize(for: typesetter, upTo: Defaults.largestFontSize(on: canvas))
      ?? 1
    try Limits.check(fontSize: size)
    let table = LookTable(try fitter.layout(typesetter, size: size, overflow: .error))

    let node = TextNode(box: box, alignment: Point(x: 0.5, y: 0.5)) {
      TextNode.Content(text: table, renderer: renderer(at: $0.time))
    }
    var scene = Scene(canvas: canvas, background: .color(background), nodes: [node])
    (scene.frameRate, scene.frameCount, scene.restTime, scene.seed) = (
      rate, frameCount, max(leaving, 0), seed
    )
    return (scene, table.layout)
  }
}
