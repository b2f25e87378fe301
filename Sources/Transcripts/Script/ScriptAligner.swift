import Support

/// Gives the wording of a script the times of the words that were recognized.
struct ScriptAligner {
  /// A transcript in a script's words.
  struct Alignment {
    let transcript: Transcript
    /// Where the two disagree at length.
    let disagreements: [Problem]
    /// The words that were heard and have none in their place, each with its time.
    let omissions: [String]
  }

  /// A word as it is to be shown.
  private struct Shown {
    let text: String
    /// Among the recognized cues.
    let cue: Int
    /// Nil if it is to be estimated.
    var time: ClosedRange<Double>?
    /// Nothing was recognized in its place.
    var wasMissed = false
  }

  /// With a smaller share of the letters matched, the script is for another speech.
  private static let leastMatch = 0.25
  /// This many words in a row are more than a slip.
  private static let longRun = 8
  /// In seconds, at the fastest that anyone speaks, and at a usual pace.
  private static let quickestWord = 0.12
  private static let usualWord = 0.3

  private let written: SpelledWords
  private let heard: SpelledWords
  private let scriptName: String
  private var shown: [Shown] = []
  private var disagreements: [Problem] = []
  /// The recognized words that are shown as they were heard.
  private var keptWords: Set<Int> = []

  /// Nil if the script is for another speech.
  static func align(_ script: String, named name: String, to transcript: Transcript)
    -> Alignment?
  {
    let lines = script.split(separator: "\n", omittingEmptySubsequences: false)
    let paragraphs = lines.enumerated().map { index, line in
      var paragraph = Cue(start: 0, end: 0, line: index + 1)
      paragraph.append(line.trimmed)
      return paragraph
    }
    var aligner = ScriptAligner(
      written: SpelledWords(paragraphs, language: transcript.language),
      heard: SpelledWords(transcript.cues.filter { !$0.isAside }, language: transcript.language),
      scriptName: name)
    let stretches = WordMatcher(written: aligner.written, heard: aligner.heard).stretches()
    let matched = stretches.filter(\.isMatch).map(\.letters.count).reduce(0, +)
    let shorter = min(aligner.written.letters.count, aligner.heard.letters.count)
    guard matched > 0, Double(matched) >= Self.leastMatch * Double(shorter) else { return nil }

    for stretch in stretches { aligner.add(stretch) }
    let omissions = aligner.omissions(among: stretches)
    var worded = transcript
    worded.cues = (aligner.cues + transcript.cues.filter(\.isAside)).sorted { $0.start < $1.start }
    return Alignment(transcript: worded, disagreements: aligner.disagreements, omissions: omissions)
  }

  // MARK: Words

  private mutating func add(_ stretch: WordMatcher.Stretch) {
    let letters = stretch.letters
    var said = 0..<0
    if let last = letters.last {
      said = heard.word(ofLetter: letters.lowerBound)..<heard.word(ofLetter: last) + 1
    }
    let isWrittenLong = stretch.words.count >= Self.longRun
    let isSaidLong = said.count >= Self.longRun && !stretch.isMatch
    // A number takes more words to say than to write.
    let hasNumber = stretch.words.contains { written.text(ofWord: $0).contains(where: \.isNumber) }
    let mostSaidForOne = hasNumber ? 12 : 4

    if isSaidLong, said.count > mostSaidForOne * stretch.words.count {
      warn(
        "the script lacks \(heard.quotation(of: said)), which is shown as it was heard", at: stretch
      )
      keepRecognizedWords(in: letters, among: said)
    } else if isWrittenLong, seconds(for: letters) < Self.quickestWord * Double(stretch.words.count)
    {
      warn("\(written.quotation(of: stretch.words)) was not heard, and is left out", at: stretch)
      keepRecognizedWords(in: letters, among: said)
    } else {
      let heardNumber = said.contains { heard.text(ofWord: $0).contains(where: \.isNumber) }
      if (isWrittenLong && !heardNumber) || (isSaidLong && !hasNumber) {
        let other = said.isEmpty ? "nothing" : heard.quotation(of: said)
        warn(
          "the script has \(written.quotation(of: stretch.words)) where \(other) was heard",
          at: stretch)
      }
      if letters.isEmpty { addMissed(stretch) } else { share(letters, among: stretch.words) }
    }
  }

  /// Heard words that stand between two of the script's, and were not kept.
  private func omissions(among stretches: [WordMatcher.Stretch]) -> [String] {
    var isCovered = [Bool](repeating: false, count: heard.letters.count)
    for stretch in stretches where !stretch.words.isEmpty {
      for letter in stretch.letters { isCovered[letter] = true }
    }
    let left = heard.words.indices.filter { index in
      let letters = heard.words[index].letters
      return !letters.isEmpty && !keptWords.contains(index) && !isCovered[letters].contains(true)
    }
    return left.chunked { $0 + 1 == $1 }.map { run in
      let time = heard.start(ofLetter: heard.words[run[0]].letters.lowerBound)
      return "\(heard.quotation(of: run[0]..<run[0] + run.count)) at \(time.clockText)"
    }
  }

  private mutating func share(_ letters: Range<Int>, among words: Range<Int>) {
    let weights = written.words[words].map { $0.letters.count + 1 }
    let total = weights.reduce(0, +)
    func position(after weight: Int) -> Double {
      Double(letters.lowerBound) + Double(letters.count * weight) / Double(total)
    }
    var passed = 0
    for (index, weight) in zip(words, weights) {
      let from = position(after: passed)
      passed += weight
      let to = position(after: passed)
      let entry = heard.words[heard.word(ofLetter: Int(from))]
      let start = heard.time(at: from, inWordOf: Int(from))
      let end = heard.time(at: to, inWordOf: Int(to.rounded(.up)) - 1)
      let time = entry.word.isEstimated ? nil : start...max(end, start)
      shown.append(Shown(text: written.text(ofWord: index), cue: entry.cue, time: time))
    }
  }

  /// They go with the word before, as far as they end its sentence.
  private mutating func addMissed(_ stretch: WordMatcher.Stretch) {
    let following = heard.word(ofLetter: stretch.letters.lowerBound)
    let nextCue = heard.words[min(following, heard.words.count - 1)].cue
    for index in stretch.words {
      var cue = nextCue
      if let before = shown.last, before.text.trimmed.last?.endsSentence == false {
        cue = before.cue
      }
      shown.append(Shown(text: written.text(ofWord: index), cue: cue, wasMissed: true))
    }
  }

  private mutating func keepRecognizedWords(in letters: Range<Int>, among words: Range<Int>) {
    for index in words where letters.contains(heard.words[index].letters.lowerBound) {
      let entry = heard.words[index]
      keptWords.insert(index)
      let time =
        entry.word.isEstimated ? nil : entry.word.start...max(entry.word.end, entry.word.start)
      shown.append(Shown(text: heard.text(ofWord: index), cue: entry.cue, time: time))
    }
  }

  /// From the letter before to the letter after.
  private func seconds(for letters: Range<Int>) -> Double {
    let from = letters.lowerBound > 0 ? heard.end(ofLetter: letters.lowerBound - 1) : 0
    let isLast = letters.upperBound == heard.letters.count
    let to = isLast ? heard.cues.last?.end ?? 0 : heard.start(ofLetter: letters.upperBound)
    return to - from
  }

  private mutating func warn(_ cause: String, at stretch: WordMatcher.Stretch) {
    let time = heard.start(ofLetter: min(stretch.letters.lowerBound, heard.letters.count - 1))
    let word = written.words[min(stretch.words.lowerBound, written.words.count - 1)]
    let problem = Problem(
      "at \(time.clockText), \(cause)", fix: "Correct the script, if it is wrong.",
      at: .named("\(scriptName):\(written.cues[word.cue].line)"))
    disagreements.append(problem)
  }

  // MARK: Cues

  /// The recognized cues with their new words. Missed words at a cue's edge take from the silence.
  private var cues: [Cue] {
    var cues: [Cue] = []
    for words in shown.chunked(by: { $0.cue == $1.cue }) {
      let original = heard.cues[words[0].cue]
      let lead = Double(words.prefix(while: \.wasMissed).count) * Self.usualWord
      let tail = Double(words.reversed().prefix(while: \.wasMissed).count) * Self.usualWord
      let start = min(max(original.start - lead, cues.last?.end ?? 0), original.start)
      let limit = heard.cues.dropFirst(words[0].cue + 1).first?.start ?? .infinity
      let latest = max(words.last?.time?.upperBound ?? 0, original.end + tail)

      var cue = Cue(start: start, end: max(min(latest, limit), original.end), line: original.line)
      cue.voice = original.voice
      for word in words {
        let first = cue.units.count
        cue.append(word.text)
        guard let time = word.time else { continue }
        cue.marks.append(
          Cue.Mark(units: first..<cue.units.count, start: time.lowerBound, end: time.upperBound))
      }
      cues.append(cue)
    }
    return cues
  }
}
