import Platform
import Support

/// All that a clip has to hear: its own sound, and those of its video layers.
package struct Soundtrack: Sendable {
  fileprivate let main: Sound?
  fileprivate let layers: [LayerSound]

  fileprivate static let silence = Soundtrack(main: nil, mixedWith: [])

  private init(main: Sound?, mixedWith layers: [LayerSound]) {
    self.main = main
    self.layers = layers
  }

  /// Nil for a silent clip.
  package init?(main: Sound?, layers: [LayerSound]) {
    guard main != nil || !layers.isEmpty else { return nil }
    self.init(main: main, mixedWith: layers)
  }
}

/// A soundtrack made ready for one output's encoder, with the hidden files that this takes.
struct PreparedSound: Sendable {
  /// Nil if the output has no sound.
  private(set) var arguments: TrackArguments?
  private var files: [StagedFile] = []

  init(for job: OutputJob, ffmpeg: FFmpeg) throws {
    let wanted = job.source.sound ?? (job.output.rules?.needsSound == true ? .silence : nil)
    guard let track = wanted, let encoder = job.output.format.ffmpeg?.sound else { return }
    do {
      try prepare(track, for: job, encoder: encoder, ffmpeg: ffmpeg)
    } catch {
      discard()
      throw error
    }
  }

  func discard() {
    for file in files { file.discard() }
  }

  private mutating func prepare(
    _ track: Soundtrack, for job: OutputJob, encoder: SoundEncoder, ffmpeg: FFmpeg
  ) throws {
    // The piped frames come before, and the footage of an overlay.
    let firstInput = job.source.overlay == nil ? 1 : 2
    let copy = try track.main?.cleanCopy(for: job, ffmpeg: ffmpeg)
    if let copy { files.append(copy) }
    // A channel gets stereo at the usual rate, whatever the sound had.
    guard !track.layers.isEmpty || job.output.rules != nil else {
      arguments = track.main?.arguments(for: job, inputIndex: firstInput, copy: copy?.path)
      return
    }

    var voices: [Voice] = []
    if let main = track.main {
      let input = main.input(from: job.startTime, length: job.timing.seconds, copy: copy?.path)
      let filters = main.filters(for: job, encoder: encoder) + main.mixingFilters
      voices.append(Voice(input: input, filters: filters))
    }
    for layer in track.layers where layer.isHeard(in: job) {
      let lap = layer.repeats(in: job) ? try StagedFile(for: job.output.path) : nil
      if let lap {
        files.append(lap)
        try layer.writeLap(to: lap, ffmpeg: ffmpeg)
      }
      voices.append(layer.voice(in: job, lap: lap?.path))
    }
    let input = voices.flatMap(\.input)
    let seconds = job.timing.seconds
    var chain = [Self.graph(mixing: voices, firstInput: firstInput, seconds: seconds)]
    if let target = job.output.rules?.loudness, !voices.isEmpty {
      let alone = Self.graph(mixing: voices, firstInput: 0, seconds: seconds)
      chain += Self.filters(from: try ffmpeg.loudness(input: input, graph: alone), to: target)
    }
    if job.output.rules?.allowsEditList == false, encoder.leadingSamples > 0 {
      // No edit list tells players to skip the encoder's lead, so it takes the place of the start.
      chain.append("atrim=start_sample=\(encoder.leadingSamples)")
    }
    let graph = chain.joined(separator: ",") + "[sound]"
    arguments = TrackArguments(
      input: input,
      output: ["-filter_complex", graph, "-map", "[sound]"] + encoder.arguments(for: job))
  }

  /// One gain for the whole clip, which keeps its dynamics, and a limiter at -1.5 dB for its peaks.
  private static func filters(from loudness: Double, to target: Double) -> [String] {
    guard loudness.isFinite else { return [] }
    // More would turn a room's hum into the programme.
    let mostGain = 30.0
    let gain = min(target - loudness, mostGain)
    return ["volume=\(gain.text(places: 2))dB", "alimiter=limit=0.84:level=0:attack=1"]
  }

  /// Adds the voices to a silence, which gives the mix its length whatever they do.
  private static func graph(mixing voices: [Voice], firstInput: Int, seconds: Double) -> String {
    let rate = SoundEncoder.sampleRate
    let samples = Int((seconds * Double(rate)).rounded())
    var chains = ["anullsrc=r=\(rate):cl=stereo,atrim=end_sample=\(samples)[silence]"]
    var labels = "[silence]"
    for (index, voice) in voices.enumerated() {
      let filters = voice.filters.joined(separator: ",")
      chains.append("[\(firstInput + index):a:0]\(filters)[voice\(index)]")
      labels += "[voice\(index)]"
    }
    chains.append("\(labels)amix=inputs=\(voices.count + 1):duration=first:normalize=0")
    return chains.joined(separator: ";")
  }
}
