import Document
import Support

/// Reads the JSON of Whisper, of its web API, of WhisperX and of whisper.cpp.
///
/// A segment's text is what is shown. Its pieces, which are words or tokens, only lend it their
/// times, since they may lack spaces or punctuation, or be halves of characters.
struct WhisperReader {
  /// A piece is looked for up to this many units after the one before.
  private static let searchDistance = 40
  /// A segment of this many seconds is more than a word, even if it has no space.
  private static let longestWord = 3.0

  /// The words that are listed beside the segments, and that no segment has taken yet.
  private var looseWords: ArraySlice<JSON>
  private var cues: [Cue] = []
  private var lines = LineCounter()

  /// The cues as they stand in the file.
  static func read(_ source: SourceText) throws -> Transcript {
    let json = try JSON(parsing: source, nanIsNull: true)
    let words = try (json["words"] ?? json["word_segments"])?.elementsOrNone() ?? []
    let listed = try segments(in: json)
    let segments = listed.isEmpty ? words : listed

    var reader = WhisperReader(looseWords: words)
    for segment in segments { try reader.addCue(for: segment) }
    let cues = joiningSingleWords(reader.cues, of: segments)
    return Transcript(name: source.name, cues: cues, language: language(in: json))
  }

  private init(looseWords: [JSON]) {
    self.looseWords = looseWords[...]
  }

  private static func segments(in json: JSON) throws -> [JSON] {
    if case .array(let elements) = json.value { return elements }
    return try (json["segments"] ?? json["transcription"])?.elementsOrNone() ?? []
  }

  /// A code such as "en". The web API gives a name, which is of no use.
  private static func language(in json: JSON) -> String? {
    let language = json["language"] ?? json["result"]?["language"]
    guard let code = language?.text, code.count <= 3 else { return nil }
    return code
  }

  private mutating func addCue(for segment: JSON) throws {
    // Anything but an object is refused.
    _ = try segment.members()
    let listed = try (segment["words"] ?? segment["tokens"])?.elementsOrNone() ?? []
    var pieces = listed.filter { $0.spokenText != nil }
    let span = try span(of: segment, pieces: pieces)
    if pieces.isEmpty { pieces = try takeLooseWords(before: span.upperBound) }

    var cue = Cue(start: span.lowerBound, end: span.upperBound, line: lines.line(of: segment.place))
    cue.append(segment.spokenText ?? pieces.compactMap(\.spokenText).joined(separator: " "))
    cue.marks = try Self.marks(of: pieces, in: cue.units)
    cues.append(cue)
  }

  /// A segment's own times, or else those of its pieces.
  private func span(of segment: JSON, pieces: [JSON]) throws -> ClosedRange<Double> {
    // A word that has no times takes none, after the word before.
    let isWord = segment["word"] != nil
    let untimed = Problem("this segment has no start and end", at: segment.place)
    let own = try Times(of: segment)

    let givenStart = try own.start ?? pieces.first.map(Times.init(of:))?.start
    guard givenStart != nil || isWord else { throw untimed }
    let start = givenStart ?? cues.last?.end ?? 0

    let givenEnd = try own.end ?? pieces.last.map(Times.init(of:))?.end
    guard givenEnd != nil || isWord else { throw untimed }
    let end = givenEnd ?? start

    guard end >= start else {
      throw Problem(
        "this segment ends before it starts", fix: "Correct one of its times.", at: segment.place)
    }
    return start...end
  }

  private mutating func takeLooseWords(before end: Double) throws -> [JSON] {
    let taken = try looseWords.prefix { word in (try Times(of: word).start ?? 0) < end }
    looseWords = looseWords.dropFirst(taken.count)
    return Array(taken)
  }

  /// Finds each piece in the text, a little after the one before.
  private static func marks(of pieces: [JSON], in units: [UInt16]) throws -> [Cue.Mark] {
    var marks: [Cue.Mark] = []
    var offset = 0
    for piece in pieces {
      let wanted = Array((piece.spokenText ?? "").trimmed.utf16)
      let nearby = units[offset...].prefix(wanted.count + searchDistance)
      guard !wanted.isEmpty, let found = nearby.firstRange(of: wanted) else { continue }
      offset = found.upperBound
      let times = try Times(of: piece)
      if let start = times.start {
        marks.append(Cue.Mark(units: found, start: start, end: times.end))
      }
    }
    return marks
  }

  /// Some tools give each word, or each token, a segment of its own. Those become one cue.
  private static func joiningSingleWords(_ cues: [Cue], of segments: [JSON]) -> [Cue] {
    guard cues.count > 1, cues.allSatisfy(isSingleWord) else { return cues }
    let hasLeadingSpaces = segments.contains(where: \.startsWithSpace)
    var whole = Cue(start: cues[0].start, end: 0, line: cues[0].line)
    for (var cue, segment) in zip(cues, segments) {
      cue.marks = [Cue.Mark(units: cue.units.indices, start: cue.start, end: cue.end)]
      let isUnspaced = cue.units.first?.isUnspaced ?? false
      let isApart = hasLeadingSpaces ? segment.startsWithSpace : !isUnspaced
      whole.append(cue, separator: isApart ? " " : "")
    }
    return [whole]
  }

  private static func isSingleWord(_ cue: Cue) -> Bool {
    !cue.units.contains(.space) && cue.marks.count <= 1 && cue.end - cue.start < longestWord
  }
}

/// The times that a segment or a piece gives, in seconds.
private struct Times {
  /// Over a year.
  private static let latest = 4e7

  let start: Double?
  let end: Double?

  init(of json: JSON) throws {
    // whisper.cpp counts milliseconds.
    if let offsets = json["offsets"] {
      start = try Self.seconds(offsets["from"], scale: 0.001)
      end = try Self.seconds(offsets["to"], scale: 0.001)
    } else {
      start = try Self.seconds(json["start"], scale: 1)
      end = try Self.seconds(json["end"], scale: 1)
    }
  }

  private static func seconds(_ json: JSON?, scale: Double) throws -> Double? {
    guard let json, !json.isNull else { return nil }
    guard let number = Double(decimal: try json.plainText()), abs(number * scale) < latest else {
      throw json.wrong("a time as a number")
    }
    return max(number * scale, 0)
  }
}

extension JSON {
  fileprivate var spokenText: String? { (self["word"] ?? self["text"])?.text }
  fileprivate var startsWithSpace: Bool { spokenText?.hasPrefix(" ") ?? false }

  fileprivate var isNull: Bool {
    if case .null = value { true } else { false }
  }

  fileprivate func elementsOrNone() throws -> [JSON] {
    isNull ? [] : try elements()
  }
}
