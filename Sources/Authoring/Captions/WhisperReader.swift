import Support

/// The JSON of Whisper, of its web API, of WhisperX and of whisper.cpp.
///
/// A segment's text is what is shown. Its words or tokens only lend it their times, since they may lack spaces or
/// punctuation, or be halves of characters.
extension Transcript {
  mutating func readWhisper(_ json: JSON) throws {
    language = (json["language"] ?? json["result"]?["language"])?.text.flatMap {
      $0.count <= 3 ? $0 : nil
    }
    let loose = try (json["words"] ?? json["word_segments"])?.elementsOrNone() ?? []
    var segments =
      try (json["segments"] ?? json["transcription"])?.elementsOrNone() ?? (try? json.elements())
      ?? []
    if segments.isEmpty { segments = loose }
    var (unused, lines) = (loose[...], LineCounter())
    for segment in segments {
      _ = try segment.members()
      var pieces =
        try (segment["words"] ?? segment["tokens"])?.elementsOrNone().filter {
          $0.spokenText != nil
        } ?? []
      let own = try segment.times()
      guard
        let start = try own.start ?? pieces.first?.times().start
          ?? (segment["word"] == nil ? nil : cues.last?.end ?? 0),
        let end = try own.end ?? pieces.last?.times().end ?? (segment["word"] == nil ? nil : start)
      else { throw Problem("this segment has no start and end", at: segment.place) }
      guard end >= start else {
        throw Problem(
          "this segment ends before it starts", fix: "Correct one of its times.", at: segment.place)
      }
      if pieces.isEmpty {
        pieces = try Array(unused.prefix { try $0.times().start ?? 0 < end })
        unused = unused.dropFirst(pieces.count)
      }
      var cue = Cue(start: start, end: end, line: lines.line(of: segment.place))
      cue.append(segment.spokenText ?? pieces.compactMap(\.spokenText).joined(separator: " "))
      try cue.mark(pieces)
      cues.append(cue)
    }
    joinSingleWords(segments)
  }

  /// Some tools give each word, or each token, a segment of its own.
  private mutating func joinSingleWords(_ segments: [JSON]) {
    guard cues.count > 1,
      cues.allSatisfy({ !$0.units.contains(32) && $0.marks.count <= 1 && $0.end - $0.start < 3 })
    else { return }
    let hasSpaces = segments.contains { $0.spokenText?.hasPrefix(" ") == true }
    var whole = Cue(start: cues[0].start, end: 0, line: cues[0].line)
    for (var cue, segment) in zip(cues, segments) {
      cue.marks = [.init(units: 0..<cue.units.count, start: cue.start, end: cue.end)]
      let isApart =
        hasSpaces
        ? segment.spokenText?.hasPrefix(" ") == true : !Word.isUnspaced(cue.units.first ?? 0)
      whole.append(cue, separator: isApart ? " " : "")
    }
    cues = [whole]
  }
}

extension Cue {
  /// Finds each piece in the text, a little after the one before.
  fileprivate mutating func mark(_ pieces: [JSON]) throws {
    var offset = 0
    for piece in pieces {
      let wanted = Array((piece.spokenText ?? "").trimmed.utf16)
      guard !wanted.isEmpty,
        let found = units[offset...].prefix(wanted.count + 40).firstRange(of: wanted)
      else {
        continue
      }
      offset = found.upperBound
      let times = try piece.times()
      if let start = times.start { marks.append(Mark(units: found, start: start, end: times.end)) }
    }
  }
}

extension JSON {
  fileprivate var spokenText: String? { (self["word"] ?? self["text"])?.text }

  fileprivate func elementsOrNone() throws -> [JSON] {
    if case .null = value { [] } else { try elements() }
  }

  /// In seconds. whisper.cpp's `offsets` are milliseconds.
  fileprivate func times() throws -> (start: Double?, end: Double?) {
    func seconds(_ json: JSON?, scale: Double) throws -> Double? {
      guard let json else { return nil }
      if case .null = json.value { return nil }
      guard let number = Double(decimal: try json.setting().text), abs(number * scale) < 4e7 else {
        throw json.wrong("a time as a number")
      }
      return max(number * scale, 0)
    }
    guard let offsets = self["offsets"] else {
      return (try seconds(self["start"], scale: 1), try seconds(self["end"], scale: 1))
    }
    return (try seconds(offsets["from"], scale: 0.001), try seconds(offsets["to"], scale: 0.001))
  }
}
