import Motion
import Support

/// The first sound track of a file. Times are in seconds.
package struct Sound: Sendable {
  private static let fadeLength = 0.5

  let path: String
  let codec: String
  let duration: Double
  /// It belongs to the footage, so it is not faded, and is copied if the container can hold it.
  let isOriginal: Bool
  /// How long after the file's start the footage's first frame comes.
  let lead: Double
}

extension Sound {
  package init(path: String, ffmpeg: FFmpeg) throws {
    let file = try ffmpeg.probe(path)
    guard let codec = file.soundCodec else {
      throw Problem("\(path.quoted) has no sound", fix: "Choose a file with a sound track.")
    }
    self.init(
      path: path, codec: codec, duration: file.duration ?? .infinity, isOriginal: false, lead: 0)
  }

  /// ffmpeg's arguments for reading the sound as input number `inputIndex`, and for encoding it.
  /// Nil for a format without sound.
  func arguments(for job: OutputJob, inputIndex: Int) -> TrackArguments? {
    guard let encoder = job.output.format.ffmpeg?.sound else { return nil }
    let start = job.source.frameRate.time(ofFrame: job.frames.lowerBound)
    let length = job.timing.seconds

    var input = FFmpeg.localInputOnly
    let skipped = start + lead
    if skipped > 0 { input += ["-ss", skipped.ffmpegTime] }
    input += ["-t", length.ffmpegTime]
    input += ["-i", FFmpeg.url(ofFile: path)]

    var output = ["-map", "\(inputIndex):a:0"]
    let reducedBitRate = job.output.reduction.soundBitRate
    if isOriginal, encoder.copiedCodecs.contains(codec), reducedBitRate == nil {
      output += ["-c:a", "copy"]
    } else {
      output += ["-af", filters(start: start, length: length)]
      output += ["-c:a", encoder.name]
      output += ["-ar", "48000"]
      if let bitRate = reducedBitRate ?? encoder.bitRate { output += ["-b:a", "\(bitRate)k"] }
    }
    return TrackArguments(input: input, output: output)
  }

  /// Pads a short sound with silence, and fades a long one out.
  private func filters(start: Double, length: Double) -> String {
    let padding = "apad=whole_dur=\(length.ffmpegTime)"
    // Music that is cut off in the middle ends on a click.
    let isCutOff = !isOriginal && duration > start + length + 0.1
    guard isCutOff, length > 2 * Self.fadeLength else { return padding }
    let fadeStart = length - Self.fadeLength
    return "\(padding),afade=t=out:st=\(fadeStart.text()):d=\(Self.fadeLength)"
  }
}
