import Document
import Export
import Support
import Templates

/// The outputs that a run asks for, checked against the options that bear on them.
struct OutputChoice {
  /// An option, and the outputs without which it has nothing to do.
  private struct Need {
    let option: Option
    let outputs: String
    let isMet: @Sendable (Output) -> Bool

    /// A need of the formats that have a trait.
    init(_ option: Option, formats hasTrait: @escaping @Sendable (OutputFormat) -> Bool) {
      self.init(option, OutputFormat.listed(where: hasTrait)) { hasTrait($0.format) }
    }

    init(_ option: Option, _ outputs: String, isMet: @escaping @Sendable (Output) -> Bool) {
      self.option = option
      self.outputs = outputs
      self.isMet = isMet
    }
  }

  /// An option is refused if one of these is not met.
  private static let firmNeeds = [
    Need(.run.format, "-o -", isMet: \.isStream),
    Need(.run.at, "a still, such as -o still.png", isMet: \.isStill),
    Need(.run.frames, "a sequence or a video") { !$0.isStill },
    Need(.clip.maxBytes, formats: \.takesBudget),
  ]
  /// An option gets a warning if one of these is not met.
  private static let lesserNeeds = [
    Need(.clip.plays, formats: \.takesPlays),
    Need(.clip.clickURL, formats: \.isAd),
    Need(.clip.firstFrame, formats: \.isAnimatedPicture),
    Need(.run.gifWriter, "a GIF") { $0.gifWriter != nil },
  ]

  private static let needOfSound = Need(.clip.audio, formats: \.holdsSound)

  /// All but the contact sheet, in the order in which they were asked for.
  let clips: [Output]
  let sheet: Output?
  private let clip: ClipOptions
  private let run: RunOptions
  private let showsSound: Bool

  /// `unnamed` is the path to write if there is no other.
  init(
    of composition: Composition, run: RunOptions, unnamed: String,
    circumstances: RenderRequest.Circumstances,
    findings: Findings
  ) throws {
    let clip = composition.clip
    showsSound = composition.allLayers.contains { $0.kind == .waveform }
    let paths = run.output.isEmpty && run.sheet == nil ? [Located(unnamed)] : run.output
    let gifWriter = run.gifWriter?.value ?? .builtin
    var named = try paths.map { path in
      var output =
        try circumstances.served
        ?? Output(
          path: path.value, format: run.format?.value, isOnePicture: run.at != nil, at: path.place)
      if output.takesBudget { output.budget = clip.maxBytes?.value }
      output.choose(gifWriter)
      return output
    }
    // A budget that is given with a clip is meant for that, and its poster is not to stop the run.
    if named.contains(where: { $0.takesBudget && !$0.isStill }) {
      for index in named.indices { named[index].mayExceedBudget = named[index].isStill }
    }
    sheet = try run.sheet.map(Output.init(sheet:))
    clips = named
    self.clip = clip
    self.run = run
    // A server's options are for all of its formats.
    if circumstances.served == nil {
      try refuseIdleOptions()
      warnOfIdleOptions(findings)
    }
    if !circumstances.isCheck || !run.output.isEmpty { reportLostSound(findings) }
  }

  private func refuseIdleOptions() throws {
    if clips.contains(where: \.isStream), run.isOn(\.json) {
      throw Problem(
        "the report and the frames cannot both go to standard output",
        fix: "Leave out --json or -o -.", at: run.json?.place)
    }
    for need in Self.firmNeeds {
      guard let flag = flag(unmet: need) else { continue }
      throw Problem(
        "this needs \(need.outputs)", fix: "Add such an output, or leave the option out.",
        at: flag.place)
    }
  }

  private func warnOfIdleOptions(_ findings: Findings) {
    for output in clips where output.looksLikePattern {
      findings.warn(
        "\(output.path.quoted) is one still",
        fix: "For a sequence, put %d or %04d right before .png.", at: output.place)
    }
    if let plays = clip.plays, plays.value == nil, clips.contains(where: \.format.isAd) {
      findings.warn(
        "an HTML5 ad must end, so it plays once", fix: "Give a number.", at: plays.place)
    }
    for need in Self.lesserNeeds {
      guard let flag = flag(unmet: need) else { continue }
      findings.warn("this does nothing without \(need.outputs)", at: flag.place)
    }
  }

  /// Nobody expects to hear a still.
  private func reportLostSound(_ findings: Findings) {
    let need = Self.needOfSound
    guard let flag = flag(unmet: need) else { return }
    guard clips.contains(where: { !$0.isStill && !$0.isSubtitles }) else {
      if !showsSound { findings.warn("this does nothing without \(need.outputs)", at: flag.place) }
      return
    }
    let problem = Problem(
      "the sound would be lost, since no output can hold it", fix: "Write \(need.outputs).",
      at: flag.place)
    findings.add(problem.asError(.dropped))
  }

  /// A scene may speak of outputs that this run does not have, so only flags count.
  private func flag(unmet need: Need) -> Located<String>? {
    guard let given = run.origin(of: need.option) ?? clip.origin(of: need.option),
      !clips.contains(where: need.isMet)
    else { return nil }
    return given.place?.isInFile == true ? nil : given
  }
}

extension Output {
  /// Where a contact sheet goes.
  package init(sheet path: Located<String>) throws {
    guard let sheet = try? Output(path: path.value, at: path.place), sheet.isStill else {
      throw Problem(
        "a contact sheet is one PNG or JPEG file", fix: "Name it like sheet.png.", at: path.place)
    }
    self = sheet
  }
}
