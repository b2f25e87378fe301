import Document
import Transcripts
import Typesetting

/// Cuts a cue into pages: at pauses and the ends of sentences, and then wherever the count of words
/// or the room demands.
struct Paginator {
  /// Some of `words`, as one page.
  struct Part {
    let words: Range<Int>
    let keepsLines: Bool
    /// Each may take all the lines that a page is allowed.
    var languageCount = 1
  }

  /// What speaks against a way of cutting. One unit is a cut that lies a word off the middle.
  private enum Cost {
    static let page = 5.0
    static let unevenness = 4.0
    static let loneWord = 7.0
    static let cutInPhrase = 4.5
    static let cutBeforePhrase = -1.25
    static let cutAtSign = -2.25
  }

  private let cue: Cue
  private let words: [Word]
  private let mostWords: Int
  private let lineBreaks: LineBreaks
  /// An author timed the cue as a whole, which is better than estimates for its parts.
  private let isTimedWhole: Bool
  private let isBilingual: Bool
  private let sentenceEnds: SentenceEnds
  private let breaks: PhraseBreaks?
  /// Whether a part has room on one page.
  private let fits: (Part) throws -> Bool

  init(cue: Cue, words: [Word], style: Style, fits: @escaping (Part) throws -> Bool) {
    self.cue = cue
    self.words = words
    self.fits = fits
    mostWords = style.maxWords?.value ?? Defaults.wordsOnPage
    lineBreaks = style.lineBreaks?.value ?? .auto
    let isTimedWhole = cue.isPage || words.allSatisfy(\.isEstimated)
    self.isTimedWhole = isTimedWhole
    isBilingual = isTimedWhole && lineBreaks != .flow && cue.hasLinesInTwoScripts
    sentenceEnds = SentenceEnds(in: cue, words: words, language: style.lang?.value)
    breaks = PhraseBreaks(of: style.lang?.value, for: words.prefix(200).map(cue.text(of:)))
  }

  func pages() throws -> [Part] {
    guard isTimedWhole else { return try split(words.indices) }
    let lines = ranges(in: words.indices) { !startsLine($0) }
    // The lines of two languages are read side by side, so each may have the full count.
    let count = isBilingual ? lines.map(\.count).max() ?? 0 : words.count
    if count <= mostWords {
      let mayKeep = lineBreaks != .flow && cue.units.dropLast().contains(.lineFeed)
      let kept = Part(words: words.indices, keepsLines: true, languageCount: isBilingual ? 2 : 1)
      if mayKeep, try fits(kept) { return [kept] }
      if !isBilingual, try fits(part(words.indices)) { return [part(words.indices)] }
    }
    return try isBilingual ? lines.flatMap(split) : split(words.indices)
  }

  private func part(_ range: Range<Int>) -> Part {
    Part(words: range, keepsLines: lineBreaks == .keep || isBilingual)
  }

  private func split(_ range: Range<Int>) throws -> [Part] {
    let phrases = ranges(in: range) { next in
      let silence = words[next].start - words[next - 1].end
      return silence < Word.pause && !sentenceEnds.contains(next - 1)
    }
    return try phrases.flatMap(splitByCount).flatMap(splitByRoom).map(part)
  }

  /// The stretches of `range` in which each word goes on from the one before.
  private func ranges(in range: Range<Int>, goesOn: (_ word: Int) -> Bool) -> [Range<Int>] {
    range.chunked { _, next in goesOn(next) }.map { $0[0]..<$0[0] + $0.count }
  }

  private func startsLine(_ word: Int) -> Bool {
    cue.units[words[word].units.lowerBound - 1] == .lineFeed
  }

  // MARK: - Splitting a phrase

  /// Few and even pages that end where phrases do, with no word left over alone.
  private func splitByCount(_ range: Range<Int>) -> [Range<Int>] {
    guard range.count > mostWords else { return [range] }
    // For each count of words from the start, the least cost of their pages, and the last one's size.
    var costs = [0.0]
    var lastSizes = [0]
    for count in 1...range.count {
      let cut = count < range.count ? cost(ofCutBefore: range.lowerBound + count) : 0
      let choices = (1...min(mostWords, count)).map { costs[count - $0] + cost(ofPageOf: $0) }
      let best = choices.indices.min { choices[$0] < choices[$1] - 1e-9 } ?? 0
      costs.append(choices[best] + cut)
      lastSizes.append(best + 1)
    }
    let ends = sequence(first: range.count) { $0 > lastSizes[$0] ? $0 - lastSizes[$0] : nil }
    return ends.reversed().map { range.lowerBound + $0 - lastSizes[$0]..<range.lowerBound + $0 }
  }

  /// The square makes even pages cheaper than uneven ones.
  private func cost(ofPageOf wordCount: Int) -> Double {
    let fullness = Double(wordCount) / Double(mostWords)
    return Cost.page + Cost.unevenness * fullness * fullness + (wordCount == 1 ? Cost.loneWord : 0)
  }

  /// Halves `range` until each part fits, or is one word.
  private func splitByRoom(_ range: Range<Int>) throws -> [Range<Int>] {
    if try fits(part(range)) || range.count == 1 { return [range] }
    let cut = bestCut(in: range)
    return try splitByRoom(range.lowerBound..<cut) + splitByRoom(cut..<range.upperBound)
  }

  /// The cut nearest to the middle, and the later of two. A better one may be further off.
  private func bestCut(in range: Range<Int>) -> Int {
    let middle = Double(range.lowerBound + range.upperBound) / 2
    func total(_ cut: Int) -> Double {
      let leavesWordAlone = cut == range.lowerBound + 1 || cut == range.upperBound - 1
      let ofCut = abs(Double(cut) - middle) + cost(ofCutBefore: cut)
      return ofCut + (leavesWordAlone ? Cost.loneWord : 0)
    }
    return range.dropFirst().reversed().min { total($0) < total($1) } ?? range.lowerBound + 1
  }

  /// A cut is natural after a comma or the like, and at the author's line break. Inside a phrase, a
  /// full stop is an abbreviation's, which belongs with the next word.
  private func cost(ofCutBefore word: Int) -> Double {
    let sign = sentenceEnds.lastSign(of: word - 1)
    if ",;:—–、，；：،".contains(sign) || startsLine(word) { return Cost.cutAtSign }
    if sign == "." || breaks?.leans(cue.text(of: words[word - 1])) == true {
      return Cost.cutInPhrase
    }
    return breaks?.opensPhrase(cue.text(of: words[word])) == true ? Cost.cutBeforePhrase : 0
  }
}

extension Cue {
  /// Such as a line of Chinese over its translation.
  fileprivate var hasLinesInTwoScripts: Bool {
    let lines = units.split(separator: .lineFeed)
    guard lines.count > 1 else { return false }
    return Set(lines.compactMap { Script.prevailing(in: Array($0)) }).count > 1
  }
}
