import Motion
import Raster
import Support

/// A point in a clip.
package struct Moment: Sendable {
  /// What is drawn. Contrast is measured between the letters and all that lies behind them.
  package enum Parts: Sendable {
    case all, letters, behindLetters
  }

  package var time: Double
  package var frame: Int
  /// Loops keep their colours but do not move the text, as a still needs it.
  package var isAtRest = false
  package var parts = Parts.all

  package init(time: Double, frame: Int, isAtRest: Bool = false) {
    (self.time, self.frame, self.isAtRest) = (time, frame, isAtRest)
  }
}

package protocol Layer: Sendable {
  /// Draws the layer as it is at `context.moment`.
  func draw(in context: GraphicsContext) throws
}

/// A resolved clip. Each frame is a pure function of the scene and its number.
package struct Scene: Sendable {
  package var canvas: PixelRect
  package var background: Background
  package var layers: [any Layer]
  package var frameRate = Fraction(30)
  package var frameCount = 1
  /// When everything has entered and nothing has begun to leave.
  package var restTime = 0.0
  package var seed: UInt64 = 0
  package var motionBlurSamples = 1
  /// Frame 0 shows the text at rest, for viewers that show no other.
  package var opensAtRest = false
  private var frozen: Moment?
  private var view = Transform.identity

  package init(canvas: PixelRect, background: Background, layers: [any Layer]) {
    (self.canvas, self.background, self.layers) = (canvas, background, layers)
  }

  package func moment(ofFrame frame: Int) -> Moment {
    if opensAtRest, frame == 0 { return moment(at: nil) }
    return frozen ?? Moment(time: frameRate.time(ofFrame: frame), frame: frame)
  }

  /// The moments that make up a frame. The shutter opens at the frame's time and stays open for half a frame.
  func exposure(ofFrame frame: Int) -> [Moment] {
    (0..<motionBlurSamples).map { sample in
      var moment = moment(ofFrame: frame)
      if !moment.isAtRest { moment.time += Double(sample) / Double(motionBlurSamples) / 2 / frameRate.value }
      return moment
    }
  }

  private func moment(at time: Double?) -> Moment {
    let shown = time ?? restTime
    return Moment(time: shown, frame: Int(shown * frameRate.value + 1e-6), isAtRest: time == nil)
  }

  /// What has changed of the background in `frame`.
  func backdrop(forFrame frame: Int) throws -> Background? {
    try background.changed(forFrame: moment(ofFrame: frame).frame)
  }

  /// A scene of one frame that shows `time`, or the text at rest.
  package func still(at time: Double?) -> Scene {
    var still = self
    still.frozen = moment(at: time)
    still.frameCount = 1
    return still
  }

  /// A scene of the layers alone, on a clear canvas that shows `area`.
  package func layers(in area: Rect, scale: Double = 1) -> Scene {
    var part = self
    part.canvas = PixelRect(covering: Rect(x: 0, y: 0, width: area.width * scale, height: area.height * scale))
    (part.background, part.view) = (
      .color(.clear), .scale(x: scale, y: scale) * .translation(x: -area.minX, y: -area.minY)
    )
    return part
  }

  package func record(at moment: Moment, viewport: PixelRect? = nil) throws -> DisplayList {
    let recorder = Recorder(moment: moment, seed: seed, viewport: viewport ?? canvas)
    for layer in layers {
      var context = GraphicsContext(recorder: recorder)
      context.transform = view
      try layer.draw(in: context)
      recorder.flush()
    }
    return try recorder.finish()
  }

  /// All that is inked in `frames`, on the canvas or off it.
  package func inkBounds(inFrames frames: some Sequence<Int>, withHaze: Bool = true) throws -> PixelRect {
    let everywhere = PixelRect(minX: -1 << 28, minY: -1 << 28, maxX: 1 << 28, maxY: 1 << 28)
    return try frames.lazy.flatMap(exposure).reduce(.empty) { bounds, moment in
      let list = try record(at: moment, viewport: everywhere)
      return bounds.union(withHaze ? list.bounds : list.solidBounds)
    }
  }

  package func makePainter() -> any FramePainter { motionBlurSamples > 1 ? MotionBlurPainter(self) : Compositor(self) }
}

package enum Background: Sendable {
  case color(Color)
  /// As large as the canvas.
  case bitmap(Bitmap, isOpaque: Bool)
  case footage(any BackdropSource)

  package init(_ paint: Paint, canvas: PixelRect) {
    guard case .color(let color) = paint else {
      let bitmap = Bitmap(canvas, format: .color)
      bitmap.fill(canvas, with: paint.shader(over: canvas.rect, transform: .identity))
      self = .bitmap(bitmap, isOpaque: paint.leastAlpha == 1)
      return
    }
    self = .color(color)
  }

  /// The middle of `picture`, enlarged or shrunk until it covers the canvas.
  package init(covering canvas: PixelRect, with picture: Bitmap) {
    let bitmap = picture.covering(width: canvas.width, height: canvas.height)
    self = .bitmap(bitmap, isOpaque: bitmap.isOpaque)
  }

  package var isOpaque: Bool {
    switch self {
    case .color(let color): color.pixel >> 24 == 255
    case .bitmap(_, let isOpaque): isOpaque
    case .footage: true
    }
  }

  /// The footage's picture for a frame, or nil for a background that stays.
  func changed(forFrame frame: Int) throws -> Background? {
    guard case .footage(let source) = self else { return nil }
    return .bitmap(try source.bitmap(forFrame: frame), isOpaque: true)
  }

  /// Footage is painted through `changed(forFrame:)`.
  func paint(_ area: PixelRect, into target: Bitmap) {
    switch self {
    case .color(let color): target.fill(area, with: .solid(color.pixel))
    case .bitmap(let bitmap, _): target.copy(area, from: bitmap)
    case .footage: break
    }
  }
}
