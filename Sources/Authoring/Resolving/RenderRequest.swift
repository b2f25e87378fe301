import Media
import Motion
import Rendering
import Support

/// The whole of `textfx render`, resolved. Once this exists, the request is known to be right.
package struct RenderRequest {
  package let resolved: ResolvedScene
  package private(set) var job: RenderJob
  /// In the order in which they were asked for.
  package let outputs: [Output]

  package init(_ settings: Settings, resources: Resources) throws {
    let format: Output.StreamFormat? = try settings.choice(.format)
    let sheet = try settings[.sheet].map { setting in
      guard let sheet = try? Output(path: setting.text, at: setting.place), sheet.kind == .still else {
        throw Problem("a contact sheet is one PNG file", fix: "Name it like sheet.png.", at: setting.place)
      }
      return sheet
    }
    let named = try settings.all(.output).map { try Output(path: $0.text, format: format, at: $0.place) }
    let clips = named.isEmpty && sheet == nil ? [try Output(path: "frames/")] : named
    outputs = clips + (sheet.map { [$0] } ?? [])
    if let input = settings[.background]?.text, let output = outputs.first(where: { $0.claims(input) }) {
      throw Problem(
        "this would overwrite the background \(input.quoted)", fix: "Write to another path.", at: output.place)
    }
    try Self.checkCombination(of: clips, settings: settings, warnings: resources.warnings)

    let isAllGIF = !clips.isEmpty && clips.allSatisfy { $0.kind == .gif }
    resolved = try ResolvedScene(
      settings, standardRate: isAllGIF ? Defaults.gifFrameRate : Defaults.frameRate,
      fastestRate: isAllGIF ? Output.fastestGIF : nil,
      resources: resources)
    let scene = resolved.scene
    if clips.contains(where: { $0.kind == .gif }),
      try settings.value(.fps, Parse.frameRate) ?? scene.frameRate > Output.fastestGIF
    {
      resources.warnings.add("a GIF plays at 50 fps at most, so it is written at that rate", at: settings[.fps]?.place)
    }
    job = try RenderJob(
      scene, description: resolved.description, paints: resolved.paints, outputs: clips,
      frames: try settings.value(.frames) { try Self.frames($0, of: scene) },
      stillTime: try settings.value(.at) { try Self.time($0, in: scene) })
    job.settings.quality = try settings.choice(.quality) ?? .standard
    job.settings.jobs = try settings.value(.jobs, Parse.integer(in: 1...1024)) ?? job.settings.jobs
    job.settings.plays = try settings.value(.plays) {
      $0.folded == "forever" ? nil : try Parse.integer(in: 1...65535)($0)
    }.flatMap { $0 }
    job.settings.ffmpeg = try clips.first(where: \.needsFFmpeg).map { try resources.ffmpeg(for: $0.path.quoted) }

    // Drawing is only recorded here, which is quick, and finds an expression that gives no number.
    let trials = (try settings.isOn(.dryRun) ? 1_000_000 : 2000) / max(resolved.layout.data.slices.count, 100)
    for frame in (0..<scene.frameCount).sampled(trials) { _ = try scene.record(at: scene.moment(ofFrame: frame)) }
    if let sheet {
      try job.add(
        resolved.contactSheet(fonts: resources.fonts), description: resolved.description, paints: [], frames: nil,
        outputs: [sheet])
    }
  }

  private static func checkCombination(of outputs: [Output], settings: Settings, warnings: Warnings) throws {
    let isStreaming = outputs.contains(where: \.isStream)
    if isStreaming, try settings.isOn(.json) {
      throw Problem(
        "the report and the frames cannot both go to standard output", fix: "Leave out --json or -o -.",
        at: settings[.json]?.place)
    }
    let needs: [(Option, Bool, String)] = [
      (.format, isStreaming, "-o -"), (.at, outputs.contains { $0.kind == .still }, "a still, such as -o still.png"),
      (.frames, outputs.contains { $0.kind != .still }, "a sequence or a video"),
    ]
    for (option, isMet, what) in needs where !isMet {
      if let setting = settings[option] {
        throw Problem("this needs \(what)", fix: "Add such an output, or leave the option out.", at: setting.place)
      }
    }
    for output in outputs where output.looksLikePattern {
      warnings.add(
        "\(output.path.quoted) is one still", fix: "For a sequence, put %d or %04d right before .png.", at: output.place
      )
    }
    if let plays = settings[.plays], !outputs.contains(where: { $0.kind == .gif }) {
      warnings.add("this does nothing without a GIF", at: plays.place)
    }
  }

  private static func frames(_ text: String, of scene: Scene) throws -> Range<Int> {
    let ends = text.split(separator: "-", omittingEmptySubsequences: false).map { Int($0.trimmed) }
    guard ends.count <= 2, let first = ends[0], let last = ends[ends.count - 1], first <= last, last < scene.frameCount
    else {
      throw Parse.wrong(text, is: "a range of this clip's frames", "Write A-B within 0-\(scene.frameCount - 1).")
    }
    return first..<last + 1
  }

  private static func time(_ text: String, in scene: Scene) throws -> Double {
    let (time, end) = (try Parse.time(text).value, scene.frameRate.time(ofFrame: scene.frameCount))
    guard time <= end + 1e-9 else {
      throw Problem(
        "\(time.text()) s is after the clip's end", fix: "Use at most \(end.text()) s, or a longer --duration.")
    }
    return time
  }
}
