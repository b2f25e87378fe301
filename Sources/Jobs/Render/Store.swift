import Assets
import Composer
import Platform
import Support
import Templates

/// What is costly to load and is kept for the whole process, so that the rows of a batch share it.
package final class Store: Sendable {
  /// A question to an ffmpeg: whether it can write a format.
  struct EncoderQuestion: Hashable {
    let format: String
    let hasSound: Bool
    let ffmpegPath: String?
  }

  package let presets: PresetStore
  package let media: MediaStore
  /// The questions that were answered with yes.
  let checkedEncoders = Memo<EncoderQuestion, Bool>(capacity: 64)
  /// Whether clips of a design are far from flashing.
  let harmlessDesigns = Memo<Digest, Bool>(capacity: 4096)

  package init(
    flags: Flags = Flags(), inputs: InputFiles = InputFiles(), isForCheck: Bool = false,
    presets: PresetStore? = nil
  ) {
    self.presets =
      presets
      ?? PresetStore(
        encoding: flags.encoding, defersWrongValues: isForCheck, workingFolder: flags.folder)
    media = MediaStore(inputs: inputs, network: flags.network)
  }

  /// Runs `body`, and counts the files that it reads among the job's inputs.
  package func reading<Result>(_ body: () throws -> Result) rethrows -> Result {
    try media.inputs.noting(body)
  }

  package func environment(for run: RunOptions = RunOptions(), findings: Findings) -> Environment {
    var environment = Environment(presets: presets, media: media, findings: findings)
    environment.ffmpegPath = run.ffmpeg
    environment.jobs = run.jobs?.value ?? Machine.cores
    return environment
  }
}
