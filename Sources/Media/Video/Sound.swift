import Support

/// The first sound track of a file.
package struct Sound: Sendable {
  private static let fadeOut = 0.5

  let path: String
  let codec: String
  let duration: Double
  /// It belongs to the footage, so it is not faded, and is copied if the container can hold it.
  let isOriginal: Bool
  /// How long after the file's start the footage's first frame comes.
  var lead = 0.0

  init(path: String, codec: String, duration: Double, isOriginal: Bool) {
    (self.path, self.codec, self.duration, self.isOriginal) = (path, codec, duration, isOriginal)
  }

  package init(path: String, ffmpeg: FFmpeg) throws {
    let sections = try ffmpeg.probe(path, entries: "stream=codec_type,codec_name:format=duration")
    guard let codec = sections.first(where: { $0["codec_type"] == "audio" })?["codec_name"] else {
      throw Problem("\(path.quoted) has no sound", fix: "Choose a file with a sound track.")
    }
    self.init(
      path: path, codec: codec,
      duration: sections.last?["duration"].flatMap { Double($0) } ?? .infinity,
      isOriginal: false)
  }

  /// ffmpeg's arguments for reading the sound as input number `index`, and for encoding it. Nil for a format without sound.
  func arguments(for output: Output, index: Int, start: Double, length: Double) -> (
    input: [String], encoding: [String]
  )? {
    guard let encoder = output.encoders?.sound else { return nil }
    let skipped = start + lead
    let input =
      FFmpeg.localInputOnly + (skipped > 0 ? ["-ss", skipped.text(places: 6)] : []) + [
        "-t", length.text(places: 6), "-i", "file:\(path)",
      ]
    let streams = ["-map", "\(index):a:0"]
    let copyable =
      output.kind == .webm ? ["opus", "vorbis"] : ["aac", "mp3", "ac3", "eac3", "alac"]
    if isOriginal, copyable.contains(codec), output.reduction.level == nil {
      return (input, streams + ["-c:a", "copy"])
    }
    // Music that is cut off in the middle ends on a click.
    let fade = !isOriginal && duration > start + length + 0.1 && length > 2 * Self.fadeOut
    let filters =
      ["apad=whole_dur=\(length.text(places: 6))"]
      + (fade ? ["afade=t=out:st=\((length - Self.fadeOut).text()):d=\(Self.fadeOut)"] : [])
    let bitRate = output.reduction.level.map { $0 > 36 ? "48k" : "96k" } ?? "192k"
    return (
      input,
      streams + ["-af", filters.joined(separator: ","), "-c:a", encoder, "-ar", "48000"]
        + (output.kind == .mov ? [] : ["-b:a", bitRate])
    )
  }
}
