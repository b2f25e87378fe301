import Composer
import Document
import Formats
import Media
import Motion
import Platform
import Rendering
import Support

/// A composition with the outputs of one run, composed and checked. Nothing is written yet.
package struct RenderRequest: Sendable {
  /// What a request is made for, besides what its flags say.
  package struct Circumstances: Sendable {
    /// Tells a batch's clips apart, in the name of an output that nobody has named.
    var clipName: String?
    /// Nothing will be written, so an output that nobody has named needs no folder and no encoder.
    package var isCheck = false
    var excusedLayers: Set<Problem.LayerMark> = []

    package init() {}

    fileprivate func unnamedPath(for channel: Channel?) -> String {
      let format = OutputFormat.all.first { $0.name == channel?.rules.formats.first }
      guard let ending = format?.endings.first else {
        return clipName.map { "frames/\($0)/" } ?? "frames/"
      }
      return clipName.map { "clips/\($0).\(ending)" } ?? "clip.\(ending)"
    }
  }

  package let composed: ComposedScene
  package private(set) var job: RenderJob
  /// In the order in which they were asked for, and the contact sheet last.
  package let outputs: [Output]
  package let hasChannel: Bool
  private let viewing: ComposedScene.Viewing
  private let selection: RenderJob.Selection
  private let store: Store
  /// Nil unless it comes from a scene or from flags that a batch may repeat.
  private var filled: FilledScene?

  package init(
    _ filled: FilledScene, store: Store, circumstances: Circumstances = Circumstances(),
    warnings: Warnings
  ) throws {
    // The files of a row that turns out wrong are not to be overwritten either.
    for path in filled.namedFiles { store.media.inputs.note(path) }
    let run = try RunOptions(reading: filled.run)
    let composition = try filled.composition(
      presets: store.presets, excused: circumstances.excusedLayers, warnings: warnings)
    try self.init(
      composition, run: run, store: store, circumstances: circumstances, warnings: warnings)
    self.filled = filled
  }

  package init(
    _ asked: Composition, run: RunOptions, store: Store,
    circumstances: Circumstances = Circumstances(), warnings: Warnings
  ) throws {
    let channelName = asked.clip.channel.map { Located($0.value.text, at: $0.place) }
    let channel = try store.presets.channel(channelName, warnings: warnings)
    let unnamed = circumstances.unnamedPath(for: channel)
    let choice = try OutputChoice(clip: asked.clip, run: run, unnamed: unnamed, warnings: warnings)
    let plan = try channel.map { try ChannelPlan($0, clip: asked.clip, outputs: choice.clips) }
    var composition = asked
    composition.clip = plan?.clip ?? asked.clip
    let clip = composition.clip

    var environment = store.environment(for: run, warnings: warnings)
    environment.frameRates = choice.clips.sharedFrameRates
    environment.leastDuration = channel?.rules.leastDuration ?? 0
    environment.excusedLayers = circumstances.excusedLayers
    let composed = try Composer.compose(composition, in: environment)
    composed.resources.noteInput(channel?.path)

    var selection = try Self.selection(of: composed.scene, clip: clip, run: run)
    selection.stepRate = plan?.stepRate
    let shown = selection.clip(of: composed)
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
    viewing = Self.viewing(of: clips, plays: plays)
    job = try RenderJob(composed, outputs: clips, selection: selection)
    job.settings.quality = clip.quality?.value ?? .standard
    job.settings.jobs = environment.jobs
    job.settings.plays = plays
    job.settings.clickURL = clip.clickURL?.value

    try plan?.refuseBreaches(of: job.plan)
    warnOfDroppedFrames(askedRate: clip.fps, warnings: warnings)
    try findEncoders(run: run, store: store)
    for task in job.tasks { _ = try task.affordableWorkers() }
    if let sheet = choice.sheet { try addSheet(sheet) }
  }

  /// The clip's rate, if a scene of it would have to name it. The default depends on the outputs,
  /// which a scene does not hold.
  package var unusualRate: Fraction? {
    composed.scene.frameRate == Defaults.frameRate || hasChannel ? nil : composed.scene.frameRate
  }

  /// The scene at the pace at which it is written.
  package var pacedScene: Scene { selection.clip(of: composed) }

  /// Records frames, about `slices` letters in all. That is quick, and finds an expression that
  /// gives no number.
  package func rehearse(slices: Int) throws {
    let scene = composed.scene
    let trials = slices / max(composed.pieceCount, 100)
    for frame in (0..<scene.frameCount).sampled(trials) {
      _ = try scene.record(at: scene.moment(ofFrame: frame))
    }
  }

  package func checkPaths(warnings: Warnings) throws {
    try job.checkPaths(against: composed.resources.jobInputs, warnings: warnings)
  }

  package func checkLegibility() throws { try composed.checkLegibility(viewing: viewing) }

  /// The problem of a clip that flashes. To find out, every frame is painted; but of clips that
  /// differ only in their words, one that is far from flashing answers for all.
  package func flashProblem() throws -> Problem? {
    guard viewing != .still else { return nil }
    func measure() throws -> ComposedScene.FlashVerdict {
      try composed.checkFlashes(in: selection.clip(of: composed))
    }
    guard var design = filled?.digestOfLook else { return try measure().problem }
    design.add(composed.motionOfTexts)

    var own: ComposedScene.FlashVerdict?
    let isHarmless = try store.harmlessDesigns.value(for: design) {
      own = try measure()
      return own?.isFarFromFailing == true
    }
    return isHarmless ? nil : try (own ?? measure()).problem
  }

  /// No channel takes a clip that flashes.
  package func refuseFlashesOnChannel() throws {
    if hasChannel, let problem = try flashProblem() { throw problem }
  }

  private static func viewing(of clips: [Output], plays: Int?) -> ComposedScene.Viewing {
    let moving = clips.filter { !$0.isStill && !$0.isSubtitles }
    if moving.isEmpty { return .still }
    return plays == nil && moving.allSatisfy({ $0.format.takesPlays && !$0.format.isAd })
      ? .looping : .once
  }

  private static func selection(
    of scene: Scene, clip: ClipOptions, run: RunOptions
  ) throws -> RenderJob.Selection {
    var selection = RenderJob.Selection()
    selection.opensAtRest = clip.firstFrame?.value == .rest
    selection.frames = try run.frames?.use { frames in
      guard frames.upperBound < scene.frameCount else {
        throw Problem(
          "frame \(frames.upperBound) is after the clip's end",
          fix: "Write A-B within 0-\(scene.frameCount - 1).")
      }
      return Range(frames)
    }
    selection.stillTime = try run.at?.use { time in
      let end = scene.frameRate.time(ofFrame: scene.frameCount)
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

  private func warnOfDroppedFrames(askedRate: Located<Fraction>?, warnings: Warnings) {
    let rate = selection.stepRate ?? askedRate?.value ?? composed.scene.frameRate
    for format in outputs.map(\.format) {
      guard let fastest = format.frameRates?.fastest, rate > fastest else { continue }
      warnings.add(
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
        format: output.formatName, hasSound: composed.sound != nil, ffmpegPath: run.ffmpeg?.value)
      _ = try store.checkedEncoders.value(for: question) {
        try ffmpeg.requireEncoder(for: output, withSound: question.hasSound)
        return true
      }
    }
  }

  private mutating func addSheet(_ output: Output) throws {
    let cells = try ContactSheet.cells(of: composed.scene)
    let sheet = try ContactSheet.scene(
      of: cells, font: composed.labelFont, library: composed.resources.fonts)
    try job.add(sheet, content: .init(description: composed.description), outputs: [output])
  }
}
