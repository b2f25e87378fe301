import Support
import Syntax
import Typesetting

/// Reads the JSON of AssemblyAI, Deepgram and ElevenLabs, each of which lists timed words.
struct ServiceReader {
  /// A word as it is shown. Times are in seconds.
  private struct TimedWord {
    let text: String
    let start: Double
    let end: Double
    let channel: Int
    let speaker: String
    let line: Int
    /// Whether a space stands before it. Nil if the file does not say.
    var isApart: Bool?

    var voice: String { "\(channel) \(speaker)" }
  }

  /// In seconds.
  private static let pause = 0.5
  private static let longestDirection = 60

  private var words: [TimedWord] = []
  private var language: String?
  private var lines = LineCounter()

  /// Nil if it has the shape of none of them.
  static func read(_ json: JSON, name: String) throws -> Transcript? {
    var reader = ServiceReader()
    let firstWord = try? (json["words"] ?? json).elements().first
    if let channels = json["results"]?["channels"] {
      try reader.readDeepgram(channels)
    } else if json["audio_duration"] != nil || json["audio_url"] != nil, json["segments"] == nil {
      try reader.readAssemblyAI(json, name: name)
    } else if ["word", "spacing", "audio_event"].contains(firstWord?["type"]?.text) {
      try reader.readElevenLabs([json])
    } else if let channels = try? json["transcripts"]?.elements() {
      try reader.readElevenLabs(channels)
    } else if let alignment = json["alignment"], alignment["characters"] != nil {
      try reader.readElevenLabs(alignment: alignment)
    } else {
      return nil
    }
    let language = reader.language.flatMap { Language.named($0.replacing("_", with: "-")) }
    return Transcript(name: name, cues: reader.cues, language: language)
  }

  // MARK: Services

  private mutating func readDeepgram(_ channels: JSON) throws {
    for (number, channel) in try channels.elements().enumerated() {
      language = language ?? channel["detected_language"]?.text
      let best = try channel["alternatives"]?.elementsOrNone().first
      for word in try best?["words"]?.elementsOrNone() ?? [] {
        let text = word["punctuated_word"]?.text ?? word["word"]?.text
        try add(word, text: text, channel: number, speaker: word["speaker"])
      }
    }
  }

  /// It counts milliseconds. Its sentences and paragraphs come in files of their own.
  private mutating func readAssemblyAI(_ json: JSON, name: String) throws {
    if let status = json["status"]?.text, status != "completed" {
      throw Problem(
        "the transcript's status is \(status.quoted)",
        fix: "Save it again once it is completed.", at: .named(name))
    }
    language = json["language_code"]?.text
    let parts = try (json["sentences"] ?? json["paragraphs"])?.elementsOrNone() ?? [json]
    for word in try parts.flatMap({ try $0["words"]?.elementsOrNone() ?? [] }) {
      try add(word, text: word["text"]?.text, speaker: word["speaker"], scale: 0.001)
    }
  }

  /// The spaces between its words are entries too.
  private mutating func readElevenLabs(_ channels: [JSON]) throws {
    for (number, channel) in channels.enumerated() {
      language = language ?? channel["language_code"]?.text
      let entries = try (channel["words"] ?? channel).elementsOrNone()
      let hasSpacing = entries.contains { $0["text"]?.text?.isBlank == true }
      var isApart = true
      for entry in entries {
        let isSpacing = entry["text"]?.text?.isBlank == true
        defer { isApart = isSpacing }
        guard !isSpacing else { continue }
        try add(entry, text: entry["text"]?.text, channel: number, speaker: entry["speaker_id"])
        if hasSpacing { words[words.count - 1].isApart = isApart }
      }
    }
  }

  /// What comes with speech that it has made: a time for each character.
  private mutating func readElevenLabs(alignment: JSON) throws {
    let characters = try alignment["characters"]?.elementsOrNone() ?? []
    let starts = try alignment["character_start_times_seconds"]?.elementsOrNone() ?? []
    let ends = try alignment["character_end_times_seconds"]?.elementsOrNone() ?? []
    guard starts.count == characters.count, ends.count == characters.count else {
      throw Problem("this does not have two times for each character", at: alignment.place)
    }
    var isApart = true
    var closing: String?
    for (index, character) in characters.enumerated() {
      let text = try character.plainText()
      // Directions such as [whispers] and <break /> are not spoken.
      closing =
        closing
        ?? ["[": "]", "<": ">"][text].flatMap { sign in
          characters[index...].prefix(Self.longestDirection).contains { $0.text == sign }
            ? sign : nil
        }
      guard closing == nil else {
        if text == closing { closing = nil }
        continue
      }
      defer { isApart = text.isBlank }
      guard !text.isBlank else { continue }
      let times: JSON = ["start": starts[index], "end": ends[index]]
      try add(times, text: text, speaker: nil)
      words[words.count - 1].isApart = isApart
    }
  }

  private mutating func add(
    _ json: JSON, text: String?, channel: Int = 0, speaker: JSON?, scale: Double = 1
  ) throws {
    guard let text, let start = try SpokenPiece.seconds(json["start"], scale: scale),
      let end = try SpokenPiece.seconds(json["end"], scale: scale)
    else {
      throw Problem(
        "this word lacks its text or its times", fix: "Ask the service for the times of words.",
        at: json.place)
    }
    let name = speaker?.text ?? speaker?.asTyped ?? ""
    let line = lines.line(of: json.place)
    words.append(
      TimedWord(
        text: text, start: start, end: max(start, end), channel: channel, speaker: name, line: line)
    )
  }

  // MARK: Cues

  /// A voice has a cue until it pauses and another takes over, so two that speak at once keep their
  /// sentences.
  private var cues: [Cue] {
    var cues: [Cue] = []
    var cueOfVoice: [String: Int] = [:]
    for word in words.sorted(by: { $0.start < $1.start }) where !word.text.isBlank {
      var own = Cue(start: word.start, end: word.end, line: word.line)
      own.append(word.text.trimmed)
      own.voice = word.speaker
      own.marks = [Cue.Mark(units: own.units.indices, start: word.start, end: word.end)]
      func goesOn(_ index: Int) -> Bool {
        let wasInterrupted = cues[index].end > cues[cues.count - 1].start
        return index == cues.count - 1
          || (wasInterrupted && word.start - cues[index].end < Self.pause)
      }
      guard let index = cueOfVoice[word.voice], goesOn(index) else {
        cueOfVoice[word.voice] = cues.count
        cues.append(own)
        continue
      }
      let isApart = word.isApart ?? (own.units.first?.isUnspaced != true)
      cues[index].append(own, separator: isApart ? " " : "")
    }
    return cues
  }
}
