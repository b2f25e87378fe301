import Checks
import Composer
import Document
import Export
import Motion
import Rendering
import Support
import Templates

/// A composition with the outputs of one run, composed and ready for its `check`. Nothing is
/// written yet.
package struct RenderRequest: Sendable {
  /// What a request is made for, besides what its flags say.
  package struct Circumstances: Sendable {
    /// Tells a batch's clips apart, in the name of an output that nobody has named.
    var clipName: String?
    /// Nothing will be written, so an output that nobody has named needs no folder and no encoder.
    package var isCheck = false
    var excusedLayers: Set<Problem.LayerMark> = []
    /// The one output of a web request.
    var served: Output?
    var bounds: Bounds?

    package init() {}

    fileprivate func unnamedPath(for channel: Channel?) -> String {
      let format = OutputFormat.all.first { $0.name == channel?.rules.formats.first }
      guard let ending = format?.endings.first else {
        return clipName.map { "frames/\($0)/" } ?? "frames/"
      }
      return clipName.map { "clips/\($0).\(ending)" } ?? "clip.\(ending)"
    }
  }

  /// The most work that a web request may ask for.
  struct Bounds: Sendable {
    let frames: Int
    let pixelsInFrame: Int
    let pixels: Int

    fileprivate func check(_ tree: NodeTree, isStill: Bool) throws {
      let frameCount = isStill ? 1 : tree.frameCount
      let area = tree.canvas.area
      guard frameCount > frames || area > pixelsInFrame || frameCount * area > pixels else {
        return
      }
      throw Limits.exceeded(
        "the clip has \(frameCount.counted("frame")) of \(tree.canvas.width)x\(tree.canvas.height)",
        limit:
          "\(frames.grouped) frames, \(pixelsInFrame.grouped) pixels in one, and \(pixels.grouped) in all"
      )
    }
  }

  package let composed: ComposedClip
  package internal(set) var job: RenderJob
  /// In the order in which they were asked for, and the contact sheet last.
  package let outputs: [Output]
  package let hasChannel: Bool
  /// Nil if nothing is drawn, as for a subtitle file.
  let viewing: Viewing?
  let selection: RenderJob.Selection
  let store: Store
  /// Nil unless it comes from a scene or from flags that a batch may repeat.
  private(set) var digestOfLook: Digest?

  init(_ bound: BoundScene, store: Store, circumstances: Circumstances, findings: Findings) throws {
    try self.init(
      bound.composition, run: bound.run, store: store, circumstances: circumstances,
      findings: findings)
    digestOfLook = bound.digestOfLook
    if let samples = bound.problemOfSamples {
      findings.add(hasChannel && !circumstances.isCheck ? samples.asError : samples)
    }
  }

  package init(
    _ asked: Composition, run: RunOptions, store: Store,
    circumstances: Circumstances = Circumstances(), findings: Findings
  ) throws {
    let channelName = asked.clip.channel.map { Located($0.value.text, at: $0.place) }
    let channel = try store.presets.channel(channelName)
    let unnamed = circumstances.unnamedPath(for: channel)
    let choice = try OutputChoice(
      of: asked, run: run, unnamed: unnamed, circumstances: circumstances,
      findings: findings)
    let plan = try channel.map { try ChannelPlan($0, clip: asked.clip, outputs: choice.clips) }
    var composition = asked
    composition.clip = plan?.clip ?? asked.clip
    let clip = composition.clip

    var environment = store.environment(for: run, findings: findings)
    environment.frameRates = choice.clips.sharedFrameRates
    environment.leastDuration = plan?.leastDuration ?? 0
    environment.mostDuration = plan?.mostDuration
    environment.excusedLayers = circumstances.excusedLayers
    let composed = try Composer.compose(composition, in: environment)
    composed.resources.noteInput(channel?.path)

    var selection = try Self.selection(of: composed.tree, clip: clip, run: run)
    selection.stepRate = plan?.stepRate
    let shown = selection.clip(of: composed)
    try circumstances.bounds?.check(shown, isStill: choice.clips.allSatisfy(\.isStill))
    let seconds = shown.frameRate.time(ofFrame: shown.frameCount)
    let plays = plan.map { $0.plays(lasting: seconds) } ?? clip.plays?.value
    let clips = try choice.clips.map { output in
      var held = try plan?.holding(output, canvas: shown.canvas, seconds: seconds) ?? output
      held.isNotional = circumstances.isCheck && run.output.isEmpty
      return held
    }

    self.composed = composed
    self.selection = selection
    self.store = store
    hasChannel = channel != nil
    outputs = clips + (choice.sheet.map { [$0] } ?? [])
    viewing = Viewing(
      of: clips, plays: plays, stillTime: selection.stillTime, channel: channel)
    job = try RenderJob(composed, outputs: clips, selection: selection)
    job.settings.quality = clip.quality?.value ?? .standard
    job.settings.jobs = environment.jobs
    job.settings.plays = plays
    job.settings.clickURL = clip.clickURL?.value

    try plan?.refuseBreaches(of: job.plan)
    warnOfDroppedFrames(askedRate: clip.fps, findings: findings)
    try findEncoders(run: run, store: store)
    for task in job.tasks { _ = try task.affordableWorkers() }
    if let sheet = choice.sheet { try addSheet(sheet) }
  }

  /// The clip's rate, if a scene of it would have to name it. The default depends on the outputs,
  /// which a scene does not hold.
  package var unusualRate: Fraction? {
    composed.tree.frameRate == Defaults.frameRate || hasChannel ? nil : composed.tree.frameRate
  }

  /// The tree at the pace at which it is written.
  package var pacedTree: NodeTree { selection.clip(of: composed) }

  var findings: Findings { composed.resources.findings }

  /// Whether only rendering can tell that it is right: by a budget, or by a video's last frame.
  var mayBeRefusedLate: Bool {
    outputs.contains { $0.budget != nil } || job.tasks.contains(where: \.source.hasFootage)
  }

  private static func selection(
    of tree: NodeTree, clip: ClipOptions, run: RunOptions
  ) throws -> RenderJob.Selection {
    var selection = RenderJob.Selection()
    selection.opensAtRest = clip.firstFrame?.value == .rest
    selection.frames = try run.frames?.use { frames in
      guard frames.upperBound < tree.frameCount else {
        throw Problem(
          "frame \(frames.upperBound) is after the clip's end",
          fix: "Write A-B within 0-\(tree.frameCount - 1).")
      }
      return Range(frames)
    }
    selection.stillTime = try run.at?.use { time in
      guard let time else { return nil }
      let end = tree.frameRate.time(ofFrame: tree.frameCount)
      guard time <= end + 1e-9 else {
        let setter: LengthSetter = clip.over == nil ? .clip : .video
        throw Problem(
          "\(time.text()) s is after the clip's end",
          fix: "Use at most \(end.text()) s, or \(setter.moreTime(duration: "--duration")).")
      }
      return time
    }
    return selection
  }

  private func warnOfDroppedFrames(askedRate: Located<Fraction>?, findings: Findings) {
    let rate = selection.stepRate ?? askedRate?.value ?? composed.tree.frameRate
    for format in outputs.map(\.format) {
      guard let fastest = format.frameRates?.fastest, rate > fastest else { continue }
      findings.warn(
        "\(format.titleWithArticle) plays at \(fastest) fps at most, so it is written at that rate",
        at: askedRate?.place)
    }
  }

  private mutating func findEncoders(run: RunOptions, store: Store) throws {
    let encoded = outputs.filter { $0.needsFFmpeg && !$0.isNotional }
    guard let first = encoded.first else { return }
    let ffmpeg = try composed.resources.ffmpeg(for: first.path.quoted)
    job.settings.ffmpeg = ffmpeg

    // Asking costs as much as starting ffmpeg. The usual formats find a lack when they start.
    for output in encoded where run.isOn(\.dryRun) || output.format.isEncoderCheckedBeforehand {
      let question = Store.EncoderQuestion(
        format: output.formatName, hasSound: composed.sound?.isHeard == true,
        ffmpegPath: run.ffmpeg?.value)
      _ = try store.checkedEncoders.value(for: question) {
        try ffmpeg.requireEncoder(for: output, withSound: question.hasSound)
        return true
      }
    }
  }

  private mutating func addSheet(_ output: Output) throws {
    let cells = try ContactSheet.cells(of: composed.tree)
    let sheet = try ContactSheet.tree(
      of: cells, font: composed.labelFont, library: composed.resources.fonts)
    try job.add(sheet, content: .init(description: job.description), outputs: [output])
  }
}

extension Viewing {
  /// Nil if the outputs are all subtitles.
  fileprivate init?(of outputs: [Output], plays: Int?, stillTime: Double?, channel: Channel?) {
    let drawn = outputs.filter { !$0.isSubtitles }
    guard !drawn.isEmpty || outputs.isEmpty else { return nil }
    let moving = drawn.filter { !$0.isStill }
    let repeats = moving.allSatisfy { $0.format.takesPlays && !$0.format.isAd }
    if moving.isEmpty {
      // A contact sheet alone shows the whole clip.
      self.init(drawn.isEmpty ? .once : .still(at: stillTime))
    } else {
      self.init(plays == nil && repeats ? .looping : .once)
    }
    hasHardAlpha = drawn.contains { $0.gifWriter != nil }
    isForChannel = channel != nil
    grounds = channel?.grounds ?? []
  }
}
