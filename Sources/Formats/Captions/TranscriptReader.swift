import Document
import Platform
import Support

/// Reads a caption file of any format, and leaves its cues in order and one at a time.
package enum TranscriptReader {
  /// Cues that start within this many seconds are two voices, and share a page.
  private static let simultaneous = 0.5

  /// Reads a file, or standard input for `-`. An encoding that is nil is detected.
  package static func read(
    path: String, encoding: TextEncoding? = nil, warnings: Warnings
  ) throws -> Transcript {
    let name = TextFile.name(ofPath: path)
    return try read(bytes: Files.read(path), name: name, encoding: encoding, warnings: warnings)
  }

  package static func read(
    bytes: [UInt8], name: String, encoding: TextEncoding? = nil, warnings: Warnings
  ) throws -> Transcript {
    let bytes = encoding == nil ? repairingTokens(in: bytes) : bytes
    let source = try TextFile.source(bytes, name: name, encoding: encoding, warnings: warnings)
    let isJSON = name.fileExtension == "json" || source.opens(with: "{") || source.opens(with: "[{")
    var transcript = try isJSON ? WhisperReader.read(source) : SubtitleReader.read(source)

    let ordered = transcript.cues.filter { !$0.text.isEmpty }.sorted { $0.start < $1.start }
    guard !ordered.isEmpty else {
      throw Problem(
        "\(name.quoted) has no captions",
        fix: "Give an SRT or WebVTT file, or the JSON of Whisper, whisper.cpp or WhisperX.")
    }
    transcript.cues = resolvingOverlaps(in: ordered, name: name, warnings: warnings)
    return transcript
  }

  /// whisper.cpp cuts characters in half between its tokens, which is no reason to refuse a file.
  private static func repairingTokens(in bytes: [UInt8]) -> [UInt8] {
    let hasTokens = bytes.first == UInt8(ascii: "{") && bytes.contains(text: #""transcription""#)
    return hasTokens ? Array(String(decoding: bytes, as: UTF8.self).utf8) : bytes
  }

  /// A cue that overlaps the one before joins it if they start together, or else cuts it short.
  private static func resolvingOverlaps(in cues: [Cue], name: String, warnings: Warnings) -> [Cue] {
    var resolved: [Cue] = []
    for cue in cues {
      guard let last = resolved.indices.last, resolved[last].end > cue.start else {
        resolved.append(cue)
        continue
      }
      let duration = resolved[last].end - resolved[last].start
      let timeAlone = cue.start - resolved[last].start
      if timeAlone < min(simultaneous, duration / 2) {
        resolved[last].append(cue, separator: "\n")
        continue
      }
      let timeLost = resolved[last].end - cue.start
      if timeLost > max(timeAlone, simultaneous) {
        warnings.add(
          "this cue loses most of its time to the next, which overlaps it",
          fix: "Correct their times, or join them.", at: .named("\(name):\(resolved[last].line)"))
      }
      resolved[last].end = cue.start
      resolved.append(cue)
    }
    return resolved
  }
}
