import Effects
import Export
import Motion
import Raster
import Rendering
import Support
import Transcripts
import Typesetting

/// A layer that knows how long it would like to be, and waits for its frames.
struct ReadyLayer {
  /// What the layer shows. Captions bring their own times.
  private indirect enum Content {
    case text(TextLayout, fittedBy: TextFitter)
    case figure(Figure)
    case waveform(Figure)
    case video(VideoLayer)
    case captions(TimedCaptions)
    case group(MeasuredGroup, LayerTimes)
    case nothing
  }

  @Boxed private(set) var measured: MeasuredLayer
  let isStill: Bool
  /// When it and all that it holds have entered, if they take all the time that they would like.
  let entered: Double
  @Boxed private var timeline: Timeline
  private let content: Content

  /// Exits are shortened to `longestExit` seconds, and left out for 0.
  init(_ measured: MeasuredLayer, longestExit: Double = .infinity, context: ComposerContext) throws
  {
    self.measured = measured
    let timeline = try Timeline(
      of: measured, longestExit: longestExit, travellers: context.travellers,
      findings: context.resources.findings)
    var hasStillContent =
      measured.styled.text?.swap == nil && measured.styled.layer.speakerTurns == nil
    var contentEntered = 0.0
    switch measured.content {
    case .text(let layout, let fitter): content = .text(layout, fittedBy: fitter)
    case .figure(let figure) where measured.styled.layer.kind == .video:
      content = .video(try VideoLayer(measured, figure: figure, context: context))
      hasStillContent = false
    case .figure(let figure) where measured.styled.layer.kind == .waveform:
      content = .waveform(figure)
      hasStillContent = false
    case .figure(let figure): content = .figure(figure)
    case .nothing: content = .nothing
    case .pages(let pages):
      content = .captions(try TimedCaptions(pages, context: context))
      hasStillContent = false
    case .group(let group):
      let stagger = measured.style.stagger?.value ?? 0
      let times = try LayerTimes(group.layers, stagger: stagger, context: context)
      content = .group(group, times)
      hasStillContent = times.isStill
      contentEntered = times.entered
    }
    isStill = timeline.isStill && hasStillContent && measured.style.animate == nil
    entered = max(timeline.entered, contentEntered)
    self.timeline = timeline
  }

  var exitLength: Double { timeline.exitLength }

  /// With `forReading`, a long text rests until it can have been read.
  func naturalLength(forReading: Bool) -> Double {
    max(contentLength(forReading: forReading), measured.style.motionLength)
  }

  /// Whether it loses nothing in less than its natural length.
  var isElastic: Bool {
    guard measured.style.motionLength == 0 else { return false }
    switch content {
    case .captions, .video: return false
    case .group(_, let times): return times.isElastic
    case .text, .figure, .waveform, .nothing: return measured.styled.text?.swap == nil
    }
  }

  private func contentLength(forReading: Bool) -> Double {
    switch content {
    case .captions(let captions):
      return captions.length
    case .video(let video):
      return max(video.length, timeline.naturalLength(rest: 0))
    case .group(_, let times):
      let rest = times.length(forReading: forReading) - (times.isStill ? 0 : timeline.entered)
      return timeline.naturalLength(rest: max(rest, Defaults.rest))
    case .text, .figure, .waveform, .nothing:
      let readingTime = forReading ? measured.styled.text?.readingTime ?? 0 : 0
      let swapping = measured.styled.text?.swap?.naturalLength ?? 0
      return timeline.naturalLength(rest: max(Defaults.rest, readingTime, swapping))
    }
  }

  func timed(in frames: Range<Int>, setBy setter: Located<LengthSetter>, context: ComposerContext)
    throws -> TimedLayer
  {
    func builder() throws -> NodeBuilder {
      let schedule = try timeline.schedule(
        frameCount: frames.count, rate: context.format.rate, setBy: setter,
        findings: context.resources.findings)
      return NodeBuilder(
        layer: measured, frames: frames, schedule: schedule, isStill: isStill, context: context)
    }
    let timed =
      switch content {
      case .text(let layout, let fitter): try builder().text(layout, fitter: fitter)
      case .figure(let figure): try builder().figure(figure)
      case .waveform(let figure): try builder().waveform(figure)
      case .video(let video): try video.layer(builtBy: builder())
      case .nothing: try builder().nothing()
      case .group(let group, let times):
        try builder().group(group, of: times.timed(in: frames, setBy: setter, context: context))
      case .captions(let captions): captions.layer(measured, in: frames)
      }
    return try MotionBuilder(measured: measured, context: context).moving(timed)
  }
}

/// A layer with its node and its time.
package struct TimedLayer: Sendable {
  @Boxed package private(set) var measured: MeasuredLayer
  var node: any Node
  /// The text at rest. Nil for any other layer.
  package let layout: TextLayout?
  /// In the clip's frames and seconds.
  package var frames: Range<Int>
  package var rest: ClosedRange<Double>
  package var restTime: Double
  package let isStill: Bool
  package var opacity: Double
  package var masking = Masking()
  /// For a `swap`, when each word stands, in seconds from the layer's start.
  package var wordTimes: [ClosedRange<Double>] = []
  /// For captions, the pages that stand for all in reports and checks.
  var samplePages: [TimedLayer]?
  /// For captions, their pages on the clip's clock.
  var subtitles: (@Sendable () throws -> [Subtitle])?
  /// For captions, what those of some of the clip's frames say.
  package var wordsOfPages: (@Sendable (Range<Int>) -> String)?
  /// A group's layers, which its node draws.
  var children: [TimedLayer] = []
  /// The position of its card, if it has one.
  package var card: Int?
  /// What the groups round it leave of the canvas. Nil if none of them clips.
  var window: Rect?
  /// Its `rotation` and its `animate`.
  @Boxed var motion: LayerMotion? = nil
  /// Its `shader` and its `blur`. Nil if it has neither.
  @Boxed var filters: FilteredNode.Filters? = nil
  /// For a layer that is taken out of its groups, how they are turned at rest.
  var outerTurn: Transform?
  /// Where the innermost `animate` stands that takes it from its place or from sight.
  package var mover: Place?
  /// Nil unless it is a video that is heard.
  package var sound: LayerSound?

  /// False for a group without a panel, and for a figure without an area.
  package var hasOwnInk: Bool {
    if case .nothing = measured.content { return false }
    return measured.group?.panel.isEmpty != true
  }

  /// Adds the layer and all that it holds, each by itself as it is seen while the groups round it
  /// rest.
  func addFamily(to all: inout [TimedLayer]) {
    all.append(self)
    guard let group = measured.group else { return }
    let first = all.count
    all[first - 1].node = BoxNode(at: origin, panel: group.panel)
    all[first - 1].children = []
    for index in children.indices { children[index].addFamily(to: &all) }
    for index in first..<all.count { hold(&all[index]) }
  }

  private func hold(_ member: inout TimedLayer) {
    member.rest = member.rest.clamped(to: rest)
    member.restTime = member.restTime.clamped(to: member.rest)
    member.opacity *= opacity
    if !masking.isPlain { member.masking = member.masking.inside(masking) }
    member.card = card
    if measured.style.isOn(\.clip) {
      member.window = measured.box.intersection(member.window ?? measured.box)
    }
    if let motion { member.outerTurn = motion.turn * (member.outerTurn ?? .identity) }
    if member.mover == nil { member.mover = mover }
  }

  /// What an inspection knows its letters by. Nil unless it is a text.
  package var textID: Digest? { (node as? TextNode)?.label?.id }

  /// How many parts of the layer may move alone.
  var pieceCount: Int { layout?.data.slices.count ?? 1 }

  /// The canvas position of the top left at rest.
  package var origin: Point {
    if let layout, let text = node as? TextNode { return text.origin(of: layout) }
    return Point(x: measured.box.minX, y: measured.box.minY)
  }

  /// Takes the points of a layout of its text to the canvas, at rest.
  package func toCanvas(from data: LayoutData) -> Transform {
    turn * .translation(x: origin.x, y: origin.y) * data.toBlock
  }

  package func isAtRest(at time: Double) -> Bool {
    time + 1e-9 >= rest.lowerBound && time - 1e-9 <= rest.upperBound
  }

  /// The node on its own clock.
  func group(inClipOf frameCount: Int, rate: Fraction) -> GroupNode {
    group(within: 0..<frameCount, rate: rate)
  }

  /// A layer that lasts to its parent's end also shows at that very moment, which a still may ask
  /// for.
  func group(within parent: Range<Int>, rate: Fraction) -> GroupNode {
    let start = frames.lowerBound - parent.lowerBound
    let end = frames.upperBound == parent.upperBound ? Int.max : start + frames.count
    if masking.isMask { return GroupNode([], frames: start..<end, rate: rate) }
    var group = GroupNode(
      [movingNode], frames: start..<end, rate: rate, opacity: opacity)
    group.label = { [layer = measured.styled.layer] in
      LayerLabel(name: layer.name, place: layer.place)
    }
    group.compositing = masking.compositing(within: parent, rate: rate)
    if hasReadingState {
      let opening = rate.time(ofFrame: frames.lowerBound)
      group.rest = max(rest.lowerBound - opening, 0)...max(rest.upperBound - opening, 0)
    }
    return group
  }

  /// False if what it says changes all the time, as with a counter or a bar that runs down.
  private var hasReadingState: Bool {
    let isGauge = layout == nil && children.isEmpty && rest.upperBound - rest.lowerBound < 1e-6
    return !isStill && !isGauge && measured.pages == nil && measured.styled.text?.counter == nil
  }

  /// A group that only places its layers is taken apart, so that those that stand still are not
  /// recorded again when another moves.
  func topLevelNodes(inClipOf frameCount: Int, rate: Fraction) -> [GroupNode] {
    guard masking.isPlain else { return [self.group(inClipOf: frameCount, rate: rate)] }
    guard let group = measured.group, node is BoxNode, motion == nil, filters == nil, opacity == 1,
      !measured.style.isOn(\.clip)
    else { return [self.group(inClipOf: frameCount, rate: rate)] }
    var panel = self
    panel.node = BoxNode(at: origin, panel: group.panel)
    let own = hasOwnInk ? [panel.group(inClipOf: frameCount, rate: rate)] : []
    return own + children.flatMap { $0.topLevelNodes(inClipOf: frameCount, rate: rate) }
  }
}
