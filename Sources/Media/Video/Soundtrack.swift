import Platform
import Support

/// All that a clip has to hear: its own sound, and those of its video layers.
package struct Soundtrack: Sendable {
  fileprivate let main: Sound?
  fileprivate let layers: [LayerSound]

  /// Nil for a silent clip.
  package init?(main: Sound?, layers: [LayerSound]) {
    guard main != nil || !layers.isEmpty else { return nil }
    self.main = main
    self.layers = layers
  }
}

/// A soundtrack made ready for one output's encoder, with the hidden files that this takes.
struct PreparedSound: Sendable {
  /// Nil if the output has no sound.
  private(set) var arguments: TrackArguments?
  private var files: [StagedFile] = []

  init(for job: OutputJob, ffmpeg: FFmpeg) throws {
    guard let track = job.source.sound, let encoder = job.output.format.ffmpeg?.sound else {
      return
    }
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
    guard !track.layers.isEmpty else {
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
    let graph = Self.graph(mixing: voices, firstInput: firstInput, seconds: job.timing.seconds)
    arguments = TrackArguments(
      input: voices.flatMap(\.input),
      output: ["-filter_complex", graph, "-map", "[sound]"] + encoder.arguments(for: job))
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
    chains.append("\(labels)amix=inputs=\(voices.count + 1):duration=first:normalize=0[sound]")
    return chains.joined(separator: ";")
  }
}
