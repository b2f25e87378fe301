import Support
import Syntax
import Typesetting

/// Reads the JSON of Whisper, of its web API, of WhisperX and of whisper.cpp.
///
/// A segment's text is what is shown. Its pieces, which are words or tokens, only lend it their
/// times, since they may lack spaces or punctuation, or be halves of characters.
struct WhisperReader {
  /// A stretch of text with the pieces that time it.
  private struct Segment {
    var bytes: [UInt8]
    var span: ClosedRange<Double>
    var pieces: [SpokenPiece]
    let line: Int
    let voice: String
  }

  /// A piece is looked for up to this many bytes after the one before.
  private static let searchDistance = 120
  /// A segment of this many seconds is more than a word, even if it has no space.
  private static let longestWord = 3.0
  /// Where no spaces tell, segments are words only if they are this quick on average.
  private static let usualWord = 0.9
  /// A piece may lie this many seconds outside its segment, whose own times are rough.
  private static let leeway = 1.0
  private static let leastConfidence = 0.5
  /// In seconds. Speech takes a tenth of a second for each byte of its text.
  private static let slowestByte = 10.0

  private let name: String
  private let findings: Findings
  /// The words that are listed beside the segments, and that no segment has taken yet.
  private var looseWords: ArraySlice<SpokenPiece>
  private var segments: [Segment] = []
  private var lines = LineCounter()
  /// The alignment of the last token so far.
  private var lastHeard = 0.0
  private var hasWarnedOfStrayTimes = false

  /// The cues as they stand in the file.
  static func read(_ json: JSON, name: String, findings: Findings) throws -> Transcript {
    let words = try (json["words"] ?? json["word_segments"])?.elementsOrNone() ?? []
    let listed = try segments(in: json)
    let language = (json["language"] ?? json["result"]?["language"])?.text.flatMap(Language.named)

    var reader = WhisperReader(
      name: name, findings: findings, looseWords: try words.map(SpokenPiece.init)[...])
    // Some services list the spaces between words too.
    let spoken = words.filter { ($0["word"] ?? $0["text"])?.text?.isBlank != true }
    for segment in listed.isEmpty ? spoken : listed { try reader.add(segment) }
    try reader.refuseImplausibleTimes()
    let transcript = Transcript(name: name, cues: reader.cues, language: language)

    // Words without segments lack the signs that the whole text has.
    guard listed.isEmpty, let text = json["text"]?.text else { return transcript }
    return transcript.worded(as: text, from: name)?.transcript ?? transcript
  }

  private static func segments(in json: JSON) throws -> [JSON] {
    if case .array(let elements) = json.value { return elements }
    return try (json["segments"] ?? json["transcription"])?.elementsOrNone() ?? []
  }

  // MARK: - Segments

  private mutating func add(_ json: JSON) throws {
    // Anything but an object is refused.
    _ = try json.members()
    let own = try SpokenPiece(json)
    let listed = try (json["words"] ?? json["tokens"])?.elementsOrNone() ?? []
    var pieces = try listed.map(SpokenPiece.init).filter { $0.bytes != nil && !$0.isControlToken }
    let span = try span(of: own, in: json, pieces: pieces)
    if pieces.isEmpty { pieces = takeLooseWords(before: span.upperBound) }

    let bytes = own.bytes ?? Array(pieces.compactMap(\.bytes).joined(separator: " ".utf8))
    var segment = Segment(
      bytes: bytes, span: span, pieces: pieces, line: lines.line(of: json.place),
      voice: json["speaker"]?.text ?? "")
    settleTimes(of: &segment)
    guard SplitCharacters.continuesCharacter(bytes), let last = segments.indices.last else {
      return segments.append(segment)
    }
    segments[last].bytes += bytes
    segments[last].pieces += segment.pieces
    let earlier = segments[last].span
    segments[last].span = earlier.lowerBound...max(earlier.upperBound, segment.span.upperBound)
  }

  /// A segment's own times, or else those of its pieces.
  private func span(
    of own: SpokenPiece, in json: JSON, pieces: [SpokenPiece]
  ) throws -> ClosedRange<Double> {
    let givenStart = own.start ?? pieces.first?.start
    let givenEnd = own.end ?? pieces.last?.end
    // A word that has no times takes none, after the word before.
    guard (givenStart != nil && givenEnd != nil) || json["word"] != nil else {
      throw Problem("this segment has no start and end", at: json.place)
    }
    let start = givenStart ?? segments.last?.span.upperBound ?? 0
    let end = givenEnd ?? start
    guard end >= start else {
      throw Problem(
        "this segment ends before it starts", fix: "Correct one of its times.", at: json.place)
    }
    return start...end
  }

  private mutating func takeLooseWords(before end: Double) -> [SpokenPiece] {
    let taken = looseWords.prefix { ($0.start ?? 0) < end }
    looseWords = looseWords.dropFirst(taken.count)
    return Array(taken)
  }

  /// Aligned tokens are timed better than their segment is, unless they are on another timeline.
  private mutating func settleTimes(of segment: inout Segment) {
    let isAligned = segment.pieces.areAligned
    if isAligned {
      let earlier = lastHeard
      lastHeard = segment.pieces.last?.heard ?? earlier
      segment.pieces = segment.pieces.timedByAlignment(after: earlier)
    }
    let starts = segment.pieces.compactMap(\.start)
    let near = segment.span.lowerBound - Self.leeway...segment.span.upperBound + Self.leeway
    if starts.count(where: { !near.contains($0) }) * 4 > starts.count {
      warnOfStrayTimes(atLine: segment.line)
      segment.pieces = []
    } else if isAligned, let start = starts.first, let end = segment.pieces.last?.end {
      segment.span = start...max(start, end)
    }
  }

  private mutating func warnOfStrayTimes(atLine line: Int) {
    guard !hasWarnedOfStrayTimes else { return }
    hasWarnedOfStrayTimes = true
    findings.warn(
      "the times of these words lie outside their segment, so such times are estimated",
      fix: "whisper.cpp's --vad does that. Transcribe without it.", at: .named("\(name):\(line)"))
  }

  /// A file of another shape may count milliseconds.
  private func refuseImplausibleTimes() throws {
    let paces = segments.map {
      ($0.span.upperBound - $0.span.lowerBound) / Double(max($0.bytes.count, 1))
    }
    guard paces.count(where: { $0 > Self.slowestByte }) * 2 > paces.count else { return }
    throw Problem(
      "its words would each last for minutes, so its times are not in seconds",
      fix: "Give the file as its service wrote it, or divide milliseconds by 1000.",
      at: .named(name))
  }

  // MARK: - Cues

  private var cues: [Cue] {
    let cues = segments.map(Self.cue)
    guard Self.areSingleWords(cues) else { return cues }

    // Some tools give each word, or each token, a segment of its own. Those become one cue.
    let opensWithSpace = segments.map { $0.bytes.first == UInt8(ascii: " ") }
    let hasLeadingSpaces = opensWithSpace.contains(true)
    var whole = Cue(start: cues[0].start, end: 0, line: cues[0].line)
    for (var cue, hasSpace) in zip(cues, opensWithSpace) where !cue.units.isEmpty {
      cue.marks = [Cue.Mark(units: cue.units.indices, start: cue.start, end: cue.end)]
      let isApart = hasLeadingSpaces ? hasSpace : !cue.units[0].isUnspaced
      whole.append(cue, separator: isApart ? " " : "")
    }
    return [whole]
  }

  private static func cue(of segment: Segment) -> Cue {
    var cue = Cue(start: segment.span.lowerBound, end: segment.span.upperBound, line: segment.line)
    let text = String(decoding: segment.bytes, as: UTF8.self)
    cue.append(text.replacing(TranscriptReader.silence, with: " ").trimmed)
    cue.voice = segment.voice
    cue.marks = marks(of: segment.pieces, in: cue.text)
    return cue
  }

  private static func areSingleWords(_ cues: [Cue]) -> Bool {
    let areShort = cues.allSatisfy { cue in
      !cue.units.contains(.space) && cue.end - cue.start < longestWord
    }
    guard cues.count > 1, areShort else { return false }
    let unspaced = cues.filter { $0.units.contains(where: \.isUnspaced) }
    let seconds = unspaced.map { $0.end - $0.start }.reduce(0, +)
    return seconds <= usualWord * Double(unspaced.count)
      && cues.allSatisfy { Set($0.marks.map(\.units.lowerBound)).count <= 1 }
  }

  /// Finds each piece in the text, a little after the one before.
  private static func marks(of pieces: [SpokenPiece], in text: String) -> [Cue.Mark] {
    let bytes = Array(text.utf8)
    // For each byte, where its character starts in UTF-16.
    var unitOffsets: [Int] = []
    var unitCount = 0
    for scalar in text.unicodeScalars {
      unitOffsets += repeatElement(unitCount, count: scalar.utf8.count)
      unitCount += scalar.utf16.count
    }
    unitOffsets.append(unitCount)

    var marks: [Cue.Mark] = []
    var offset = 0
    for piece in pieces {
      let words = (piece.bytes ?? []).split { $0 <= UInt8(ascii: " ") }
      let wanted = Array(words.joined(separator: " ".utf8))
      let nearby = bytes[offset...].prefix(wanted.count + searchDistance)
      guard !wanted.isEmpty, let found = nearby.firstRange(of: wanted) else { continue }
      offset = found.upperBound
      guard let start = piece.start else { continue }
      let first = unitOffsets[found.lowerBound]
      var mark = Cue.Mark(
        units: first..<max(unitOffsets[offset], first + 1), start: start, end: piece.end)
      mark.isUnsure = piece.isSpoken && piece.confidence ?? 1 < leastConfidence
      marks.append(mark)
    }
    return marks
  }
}

extension JSON {
  func elementsOrNone() throws -> [JSON] {
    isNull ? [] : try elements()
  }
}
