import Document
import Support

/// Cuts a cue into pages: at pauses and the ends of sentences, and then wherever the count of words
/// or the room demands.
struct Paginator {
  /// A silence of this many seconds ends a page.
  static let pause = 0.5
  /// Their full stops end no sentence.
  private static let abbreviations: Set<String> = [
    "mr.", "mrs.", "ms.", "dr.", "prof.", "st.", "vs.", "e.g.", "i.e.",
  ]
  /// How many words further from the ideal a natural cut may be, and still win.
  private static let naturalCutBonus = 2.25

  let cue: Cue
  let words: [Word]
  let mostWords: Int
  /// Whether a range of `words` has room on one page.
  let fits: (Range<Int>) throws -> Bool

  /// Ranges of `words`.
  func pages() throws -> [Range<Int>] {
    // An author timed this cue as a whole, which is better than estimates for its parts.
    if words.count <= mostWords, words.allSatisfy(\.isEstimated), try fits(words.indices) {
      return [words.indices]
    }
    return try phrases().flatMap(splitByCount).flatMap(splitByRoom)
  }

  // MARK: - Phrases

  private func phrases() -> [Range<Int>] {
    let phrases = words.indices.chunked { before, next in
      let silence = words[next].start - words[before].end
      return silence < Self.pause && !endsSentence(before)
    }
    return phrases.map { phrase in phrase[0]..<phrase[0] + phrase.count }
  }

  private func endsSentence(_ index: Int) -> Bool {
    let sign = lastSign(of: index)
    guard sign == "." else { return "!?…。！？؟।".contains(sign) }
    if Self.isAbbreviation(cue.text(of: words[index])) { return false }
    guard index + 1 < words.count else { return true }
    let goesOnInLowerCase = cue.text(of: words[index + 1]).first?.isLowercase ?? false
    return !goesOnInLowerCase
  }

  /// Such as "Dr.", "J." and "U.S.".
  private static func isAbbreviation(_ word: String) -> Bool {
    let stem = word.dropLast()
    let endsInCapital = stem.suffix(2).allSatisfy { $0.isUppercase || $0 == "." }
    let isInitials = endsInCapital && (stem.count == 1 || stem.contains("."))
    return isInitials || abbreviations.contains(word.lowercased())
  }

  /// A word's last character before any closing quotes and brackets.
  private func lastSign(of index: Int) -> Character {
    cue.text(of: words[index]).last { !"\"'”’»)]」』".contains($0) } ?? " "
  }

  // MARK: - Splitting a phrase

  /// As few pages as the count allows, and even ones, so that no word is left over alone.
  private func splitByCount(_ range: Range<Int>) -> [Range<Int>] {
    var pages: [Range<Int>] = []
    var rest = range
    while rest.count > mostWords {
      let pagesNeeded = (rest.count + mostWords - 1) / mostWords
      let earliest = rest.upperBound - (pagesNeeded - 1) * mostWords
      let latest = rest.lowerBound + mostWords
      let even = Double(rest.lowerBound) + Double(rest.count) / Double(pagesNeeded)
      let cut = bestCut(among: earliest...latest, near: even)
      pages.append(rest.lowerBound..<cut)
      rest = cut..<rest.upperBound
    }
    return pages + [rest]
  }

  /// Halves `range` until each part fits, or is one word.
  private func splitByRoom(_ range: Range<Int>) throws -> [Range<Int>] {
    if try fits(range) || range.count == 1 { return [range] }
    let middle = Double(range.lowerBound + range.upperBound) / 2
    let cut = bestCut(among: (range.lowerBound + 1)...(range.upperBound - 1), near: middle)
    return try splitByRoom(range.lowerBound..<cut) + splitByRoom(cut..<range.upperBound)
  }

  /// The cut nearest to `ideal`, and the later of two. A natural one may be further off.
  private func bestCut(among cuts: ClosedRange<Int>, near ideal: Double) -> Int {
    func cost(_ cut: Int) -> Double {
      abs(Double(cut) - ideal) - (isNatural(cut) ? Self.naturalCutBonus : 0)
    }
    return cuts.reversed().min { cost($0) < cost($1) } ?? cuts.lowerBound
  }

  /// Whether the cut before a word is after a comma or the like, or at the author's line break.
  private func isNatural(_ cut: Int) -> Bool {
    let followsPunctuation = ",;:—–、，；：،".contains(lastSign(of: cut - 1))
    return followsPunctuation || cue.units[words[cut].units.lowerBound - 1] == .lineFeed
  }
}
