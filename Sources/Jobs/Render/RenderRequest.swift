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
  package let composed: ComposedScene
  package private(set) var job: RenderJob
  /// In the order in which they were asked for, and the contact sheet last.
  package let outputs: [Output]
  private let viewing: ComposedScene.Viewing

  package init(_ filled: FilledScene, store: Store, warnings: Warnings) throws {
    // The files of a row that turns out wrong are not to be overwritten either.
    for path in filled.namedFiles { store.media.inputs.note(path) }
    let run = try RunOptions(reading: filled.run)
    let composition = try filled.composition(presets: store.presets, warnings: warnings)
    try self.init(composition, run: run, store: store, warnings: warnings)
  }

  package init(_ composition: Composition, run: RunOptions, store: Store, warnings: Warnings) throws
  {
    let clip = composition.clip
    let choice = try OutputChoice(clip: clip, run: run, warnings: warnings)
    var environment = store.environment(for: run, warnings: warnings)
    environment.frameRates = choice.clips.sharedFrameRates
    composed = try Composer.compose(composition, in: environment)
    outputs = choice.all
    viewing = Self.viewing(of: choice, clip: clip)

    let selection = try Self.selection(of: composed.scene, clip: clip, run: run)
    job = try RenderJob(composed, outputs: choice.clips, selection: selection)
    job.settings.quality = clip.quality?.value ?? .standard
    job.settings.jobs = environment.jobs
    job.settings.plays = clip.plays?.value

    warnOfDroppedFrames(askedRate: clip.fps, warnings: warnings)
    try findEncoders(run: run, store: store)
    for task in job.tasks { _ = try task.affordableWorkers() }
    if let sheet = choice.sheet { try addSheet(sheet) }
  }

  /// The clip's rate, if a scene of it would have to name it. The default depends on the outputs,
  /// which a scene does not hold.
  package var unusualRate: Fraction? {
    composed.scene.frameRate == Defaults.frameRate ? nil : composed.scene.frameRate
  }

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

  private static func viewing(of choice: OutputChoice, clip: ClipOptions) -> ComposedScene.Viewing {
    let moving = choice.clips.filter { !$0.isStill }
    if moving.isEmpty { return .still }
    let playsForever = clip.plays?.value == nil
    return playsForever && moving.allSatisfy(\.isAnimatedPicture) ? .looping : .once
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
        throw Problem(
          "\(time.text()) s is after the clip's end",
          fix: "Use at most \(end.text()) s, or a longer --duration.")
      }
      return time
    }
    return selection
  }

  private func warnOfDroppedFrames(askedRate: Located<Fraction>?, warnings: Warnings) {
    let rate = askedRate?.value ?? composed.scene.frameRate
    for format in outputs.map(\.format) {
      guard let fastest = format.frameRates?.fastest, rate > fastest else { continue }
      warnings.add(
        "\(format.titleWithArticle) plays at \(fastest) fps at most, so it is written at that rate",
        at: askedRate?.place)
    }
  }

  private mutating func findEncoders(run: RunOptions, store: Store) throws {
    let encoded = outputs.filter(\.needsFFmpeg)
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
