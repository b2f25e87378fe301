import Media
import Motion
import Rendering
import Support

/// The whole of `textfx render`, resolved. Once this exists, the request is known to be right.
package struct RenderRequest: Sendable {
  package let filled: FilledScene
  package let resolved: ResolvedScene
  package var job: RenderJob
  /// In the order in which they were asked for.
  package let outputs: [Output]
  private let isLooping: Bool

  package init(_ filled: FilledScene, captions: Captions? = nil, store: Store, warnings: Warnings)
    throws
  {
    let settings = filled.document.clip
    let sheet = try settings[.sheet].map(Self.sheet)
    let clips = try Self.clips(settings)
    (self.filled, outputs) = (filled, clips + (sheet.map { [$0] } ?? []))
    try Self.checkCombination(of: clips, settings: settings, warnings: warnings)
    resolved = try ResolvedScene(
      filled, captions: captions, isForGIF: clips.sharedFrameRates != nil,
      store: store,
      warnings: warnings)
    let (scene, resources) = (resolved.scene, resolved.resources)
    for input in resources.inputs {
      guard let output = outputs.first(where: { $0.claims(input) }) else { continue }
      throw Problem(
        "this would overwrite the input \(input.quoted)", fix: "Write to another path.",
        at: output.place)
    }
    for format in clips.map(\.format) {
      guard let fastest = format.frameRates?.fastest,
        try settings.value(.fps, Parse.frameRate) ?? scene.frameRate > fastest
      else { continue }
      warnings.add(
        "\(format.titleWithArticle) plays at \(fastest) fps at most, so it is written at that rate",
        at: settings[.fps]?.place)
    }
    job = try RenderJob(
      scene, content: resolved.content, outputs: clips,
      frames: try settings.value(.frames) { try Self.frames($0, of: scene) },
      stillTime: try settings.value(.at) { try Self.time($0, in: scene) },
      opensAtRest: try settings.choice(.firstFrame) == FirstFrame.rest)
    job.settings.quality = try settings.choice(.quality) ?? .standard
    job.settings.jobs = try settings.jobs
    job.settings.plays = try settings.value(.plays) {
      $0.folded == "forever" ? nil : try Parse.integer(in: 1...65535)($0)
    }.flatMap { $0 }
    isLooping =
      job.settings.plays == nil && clips.allSatisfy { $0.isAnimatedPicture || $0.isStill }
    job.settings.ffmpeg = try clips.first(where: \.needsFFmpeg).map {
      try resources.ffmpeg(for: $0.path.quoted)
    }

    // Asking costs as much as starting ffmpeg. The usual formats find a lack when their encoder starts.
    let isDryRun = try settings.isOn(.dryRun)
    for output in clips
    where output.needsFFmpeg && (isDryRun || output.format.isEncoderCheckedBeforehand) {
      _ = try store.checkedEncoders.value(
        for: "\(output.formatName) \(resolved.sound != nil) \(settings[.ffmpeg]?.text ?? "")"
      ) {
        try job.settings.ffmpeg?.requireEncoder(for: output, withSound: resolved.sound != nil)
          != nil
      }
    }
    for task in job.tasks { _ = try task.affordableWorkers() }
    if let sheet {
      try job.add(
        ContactSheet.scene(
          of: ContactSheet.cells(of: scene), font: resolved.labelFont, library: resources.fonts),
        content: .init(description: resolved.description), frames: nil, outputs: [sheet])
    }
  }

  /// Records frames, about `slices` letters in all. That is quick, and finds an expression that gives no number.
  package func rehearse(slices: Int) throws {
    let scene = resolved.scene
    let trials = slices / max(resolved.layers.reduce(0) { $0 + $1.pieceCount }, 100)
    for frame in (0..<scene.frameCount).sampled(trials) {
      _ = try scene.record(at: scene.moment(ofFrame: frame))
    }
  }

  package func checkLegibility() throws {
    try resolved.checkLegibility(
      isStill: outputs.allSatisfy { $0.isStill }, isLooping: isLooping)
  }

  package static func sheet(_ setting: Setting) throws -> Output {
    guard let sheet = try? Output(path: setting.text, at: setting.place), sheet.isStill
    else {
      throw Problem(
        "a contact sheet is one PNG file", fix: "Name it like sheet.png.", at: setting.place)
    }
    return sheet
  }

  static func clips(_ settings: Settings) throws -> [Output] {
    let (format, budget): (Output.StreamFormat?, Int?) = (
      try settings.choice(.format), try settings.value(.maxBytes, Parse.bytes)
    )
    let named = try settings.all(.output).map { setting in
      var output = try Output(path: setting.text, format: format, at: setting.place)
      output.budget = output.takesBudget ? budget : nil
      return output
    }
    return named.isEmpty && settings[.sheet] == nil ? [try Output(path: "frames/")] : named
  }

  private static func checkCombination(of outputs: [Output], settings: Settings, warnings: Warnings)
    throws
  {
    let isStreaming = outputs.contains(where: \.isStream)
    if isStreaming, try settings.isOn(.json) {
      throw Problem(
        "the report and the frames cannot both go to standard output",
        fix: "Leave out --json or -o -.",
        at: settings[.json]?.place)
    }
    let needs: [(Option, Bool, String)] = [
      (.format, isStreaming, "-o -"),
      (.at, outputs.contains { $0.isStill }, "a still, such as -o still.png"),
      (.frames, outputs.contains { !$0.isStill }, "a sequence or a video"),
      (
        .maxBytes, outputs.contains(where: \.takesBudget), OutputFormat.listed(where: \.takesBudget)
      ),
    ]
    // A scene may speak of outputs that this run does not have.
    func flag(_ option: Option) -> Setting? {
      if case .source = settings[option]?.place { nil } else { settings[option] }
    }
    for (option, isMet, what) in needs where !isMet {
      if let setting = flag(option) {
        throw Problem(
          "this needs \(what)", fix: "Add such an output, or leave the option out.",
          at: setting.place)
      }
    }
    for output in outputs where output.looksLikePattern {
      warnings.add(
        "\(output.path.quoted) is one still",
        fix: "For a sequence, put %d or %04d right before .png.", at: output.place
      )
    }
    let isAnimated = outputs.contains(where: \.isAnimatedPicture)
    let animated = OutputFormat.listed(where: \.isAnimatedPicture)
    let wishes: [(Option, Bool, String)] = [
      (.plays, isAnimated, animated), (.firstFrame, isAnimated, animated),
      (.audio, outputs.contains(where: \.holdsSound), OutputFormat.listed(where: \.holdsSound)),
    ]
    for (option, isMet, what) in wishes where !isMet {
      if let setting = flag(option) {
        warnings.add("this does nothing without \(what)", at: setting.place)
      }
    }
  }

  private static func frames(_ text: String, of scene: Scene) throws -> Range<Int> {
    let ends = text.split(separator: "-", omittingEmptySubsequences: false).map { Int($0.trimmed) }
    guard ends.count <= 2, let first = ends[0], let last = ends[ends.count - 1], first <= last,
      last < scene.frameCount
    else {
      throw Parse.wrong(
        text, is: "a range of this clip's frames", "Write A-B within 0-\(scene.frameCount - 1).")
    }
    return first..<last + 1
  }

  private static func time(_ text: String, in scene: Scene) throws -> Double {
    let (time, end) = (try Parse.time(text).value, scene.frameRate.time(ofFrame: scene.frameCount))
    guard time <= end + 1e-9 else {
      throw Problem(
        "\(time.text()) s is after the clip's end",
        fix: "Use at most \(end.text()) s, or a longer --duration.")
    }
    return time
  }
}

private enum FirstFrame: String, CaseIterable {
  case start, rest
}
