import Platform
import Support

/// The cues of a caption file, in order and one at a time.
package struct Transcript: Sendable {
  /// Cues that start this close together are two voices, and share a page.
  private static let simultaneous = 0.5

  let name: String
  package var cues: [Cue] = []
  /// The language that the file names.
  var language: String?

  package init(path: String, encoding: Setting?, warnings: Warnings) throws {
    try self.init(
      bytes: Files.read(path), name: path == "-" ? "standard input" : path, encoding: encoding,
      warnings: warnings)
  }

  package init(bytes: [UInt8], name: String, encoding: Setting? = nil, warnings: Warnings) throws {
    self.name = name
    // whisper.cpp cuts characters in half between its tokens.
    let hasTokens =
      encoding == nil && bytes.first == UInt8(ascii: "{")
      && bytes.contains(text: #""transcription""#)
    let repaired = hasTokens ? Array(String(decoding: bytes, as: UTF8.self).utf8) : bytes
    let source = SourceText(
      name: name,
      text: try TextFile.decode(repaired, name: name, encoding: encoding, warnings: warnings))
    let opening = Array(source.bytes.lazy.filter { $0 > 32 }.prefix(2))
    if name.fileExtension == "json" || opening.first == UInt8(ascii: "{")
      || opening == Array("[{".utf8)
    {
      try readWhisper(JSON(parsing: source, nanIsNull: true))
    } else {
      try readSubtitles(source)
    }
    cues = cues.filter { !$0.text.isEmpty }.sorted { $0.start < $1.start }.reduce(into: []) {
      cues, cue in
      guard let last = cues.indices.last, cues[last].end > cue.start else {
        return cues.append(cue)
      }
      guard
        cue.start - cues[last].start
          >= min(Self.simultaneous, (cues[last].end - cues[last].start) / 2)
      else {
        return cues[last].append(cue, separator: "\n")
      }
      if cues[last].end - cue.start > max(cue.start - cues[last].start, Self.simultaneous) {
        warnings.add(
          "this cue loses most of its time to the next, which overlaps it",
          fix: "Correct their times, or join them.",
          at: .named("\(name):\(cues[last].line)"))
      }
      cues[last].end = cue.start
      cues.append(cue)
    }
    guard !cues.isEmpty else {
      throw Problem(
        "\(name.quoted) has no captions",
        fix: "Give an SRT or WebVTT file, or the JSON of Whisper, whisper.cpp or WhisperX.")
    }
  }
}
