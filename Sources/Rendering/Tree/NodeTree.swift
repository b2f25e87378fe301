import Motion
import Raster

/// A resolved clip. Each frame is a pure function of the tree and its number.
package struct NodeTree: Sendable {
  /// A viewport that drops nothing.
  static let everywhere = PixelRect(
    minX: -1 << 28, minY: -1 << 28, maxX: 1 << 28, maxY: 1 << 28)

  package var canvas: PixelRect
  package var background: Background
  /// From the back to the front.
  package var nodes: [any Node]
  package var frameRate = Fraction(30)
  package var frameCount = 1
  /// When everything has entered and nothing has begun to leave.
  package var restTime = 0.0
  /// That of the whole clip, also in a tree that shows only some of its moments.
  package var clock = ClipClock()
  package var motionBlurSamples = 1
  /// Whether a node may blend with the background, and so cannot be painted without it.
  package var hasBlends = false
  /// Frame 0 shows the text at rest, for viewers that show no other.
  package var opensAtRest = false
  /// Nil unless some of the nodes are videos.
  package var films: (any FilmSupply)?
  /// Nil unless the tree is drawn for a vector format.
  var flatPictures: FlatPictures?
  /// The one moment that a still shows.
  private var frozen: Moment?
  /// What each frame shows, if that does not follow from the rate.
  private var chosen: [Moment]?
  /// The rate that the nodes count in, if the frames have another.
  private var ownRate: Fraction?
  /// From the nodes' coordinates to the canvas.
  private var view = Transform.identity

  package init(canvas: PixelRect, background: Background, nodes: [any Node]) {
    self.canvas = canvas
    self.background = background
    self.nodes = nodes
  }

  // MARK: Time

  package func moment(ofFrame frame: Int) -> Moment {
    if opensAtRest, frame == 0 { return restMoment }
    if let chosen { return chosen[frame] }
    return frozen ?? Moment(time: frameRate.time(ofFrame: frame), frame: frame)
  }

  /// The frame that is on screen at `time`.
  package func frame(at time: Double) -> Int { Int(time * frameRate.value + 1e-6) }

  /// The moments that make up a frame. The shutter opens at the frame's time and stays open for
  /// half a frame.
  func exposure(ofFrame frame: Int) -> [Moment] {
    (0..<motionBlurSamples).map { sample in
      var moment = moment(ofFrame: frame)
      if !moment.isAtRest {
        moment.time += Double(sample) / Double(motionBlurSamples) / 2 / frameRate.value
      }
      return moment
    }
  }

  package var restMoment: Moment {
    let frame = Int(restTime * (ownRate ?? frameRate).value + 1e-6)
    return Moment(time: restTime, frame: frame, isAtRest: true)
  }

  // MARK: Derived trees

  /// A tree of one frame that shows `time`, or the text at rest.
  package func still(at time: Double?) -> NodeTree {
    var still = self
    still.frozen = time.map { Moment(time: $0, frame: frame(at: $0)) } ?? restMoment
    still.frameCount = 1
    return still
  }

  /// A tree that shows these moments, one after another at `rate`.
  package func showing(_ moments: [Moment], at rate: Fraction) -> NodeTree {
    var shown = self
    shown.chosen = moments
    shown.ownRate = frameRate
    shown.frameRate = rate
    shown.frameCount = moments.count
    shown.motionBlurSamples = 1
    return shown
  }

  /// A tree of the nodes alone, on a clear canvas that shows `area`.
  package func layers(in area: Rect, scale: Double = 1) -> NodeTree {
    let scaled = Rect(x: 0, y: 0, width: area.width * scale, height: area.height * scale)
    var part = self
    part.canvas = PixelRect(covering: scaled)
    part.background = .color(.clear)
    part.view = .scale(x: scale, y: scale) * .translation(x: -area.minX, y: -area.minY)
    return part
  }

  /// The whole tree, smaller. Its background is only sampled.
  func shrunk(by scale: Double) -> NodeTree {
    var small = layers(in: canvas.rect, scale: scale)
    small.background = background.sampled(in: small.canvas, scale: scale)
    return small
  }

  // MARK: Drawing

  /// Nodes that are as they were in `earlier`, a recording for the same viewport, are taken from
  /// it.
  package func record(
    at moment: Moment, viewport: PixelRect? = nil, after earlier: Recording? = nil,
    isSketching: Bool = false, logsLetters: Bool = false
  ) throws -> Recording {
    let recorder = Recorder(moment: moment, clock: clock, viewport: viewport ?? canvas)
    recorder.flatPictures = flatPictures
    recorder.isForVectors = flatPictures != nil
    recorder.isSketching = isSketching
    if logsLetters { recorder.letters = LetterLog() }
    var context = GraphicsContext(recorder: recorder)
    context.transform = view
    var fleeting: Set<Int> = []
    let lists = try nodes.enumerated().map { index, node in
      if let earlier, !earlier.fleeting.contains(index),
        try node.isAlike(at: earlier.moment, and: moment)
      {
        return earlier.lists[index]
      }
      recorder.hasMovingShader = false
      try node.draw(in: context)
      if recorder.hasMovingShader { fleeting.insert(index) }
      return try recorder.takeList()
    }
    return Recording(moment: moment, lists: lists, letters: recorder.letters, fleeting: fleeting)
  }

  /// All that is inked in `frames`, on the canvas or off it.
  package func inkBounds(
    inFrames frames: some Sequence<Int>, withHaze: Bool = true
  ) throws -> PixelRect {
    var bounds = PixelRect.empty
    var previous: Recording?
    for moment in frames.lazy.flatMap(exposure) {
      let recording = try record(at: moment, viewport: Self.everywhere, after: previous)
      for list in recording.lists {
        bounds = bounds.union(withHaze ? list.bounds : list.solidBounds)
      }
      previous = recording
    }
    return bounds
  }

  package var makePainter: PainterMaker {
    let maker = PainterMaker(bytes: paintingBytes, make: painter)
    guard let films else { return maker }
    return maker.supplied(by: films) { [chosen] frame in chosen?[frame].frame ?? frame }
  }

  private func painter() -> any FramePainter {
    motionBlurSamples > 1 ? MotionBlurPainter(self) : Compositor(self)
  }

  /// Nil for a background that stays.
  func changedBackground(inFrame frame: Int) throws -> Background? {
    try background.changed(at: moment(ofFrame: frame), of: clock)
  }
}
