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
  /// Whether the layer is sure to draw the same at two moments, so that it need not be drawn again.
  func isAlike(at first: Moment, and second: Moment) throws -> Bool
}

extension Layer {
  package func isAlike(at first: Moment, and second: Moment) -> Bool { false }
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
      if !moment.isAtRest {
        moment.time += Double(sample) / Double(motionBlurSamples) / 2 / frameRate.value
      }
      return moment
    }
  }

  /// The frame that is on screen at `time`.
  package func frame(at time: Double) -> Int { Int(time * frameRate.value + 1e-6) }

  private func moment(at time: Double?) -> Moment {
    let shown = time ?? restTime
    return Moment(time: shown, frame: frame(at: shown), isAtRest: time == nil)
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
    part.canvas = PixelRect(
      covering: Rect(x: 0, y: 0, width: area.width * scale, height: area.height * scale))
    (part.background, part.view) = (
      .color(.clear), .scale(x: scale, y: scale) * .translation(x: -area.minX, y: -area.minY)
    )
    return part
  }

  /// Layers that are as they were in `earlier`, a recording for the same viewport, are taken from it.
  package func record(
    at moment: Moment, viewport: PixelRect? = nil, after earlier: Recording? = nil
  ) throws
    -> Recording
  {
    let recorder = Recorder(moment: moment, seed: seed, viewport: viewport ?? canvas)
    let lists = try layers.enumerated().map { index, layer in
      if let earlier, try layer.isAlike(at: earlier.moment, and: moment) {
        return earlier.lists[index]
      }
      var context = GraphicsContext(recorder: recorder)
      context.transform = view
      try layer.draw(in: context)
      return try recorder.takeList()
    }
    return Recording(moment: moment, lists: lists)
  }

  /// All that is inked in `frames`, on the canvas or off it.
  package func inkBounds(inFrames frames: some Sequence<Int>, withHaze: Bool = true) throws
    -> PixelRect
  {
    let everywhere = PixelRect(minX: -1 << 28, minY: -1 << 28, maxX: 1 << 28, maxY: 1 << 28)
    var (bounds, latest): (PixelRect, Recording?) = (.empty, nil)
    for moment in frames.lazy.flatMap(exposure) {
      latest = try record(at: moment, viewport: everywhere, after: latest)
      for list in latest?.lists ?? [] {
        bounds = bounds.union(withHaze ? list.bounds : list.solidBounds)
      }
    }
    return bounds
  }

  package func makePainter() -> any FramePainter {
    motionBlurSamples > 1 ? MotionBlurPainter(self) : Compositor(self)
  }
}
