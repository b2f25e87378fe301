import Support

/// Cuts a cue into pages: at pauses and the ends of sentences, and then wherever the count of words or the room demands.
struct Paginator {
  /// A silence this long ends a page.
  static let pause = 0.5
  private static let titles: Set<String> = [
    "mr.", "mrs.", "ms.", "dr.", "prof.", "st.", "vs.", "e.g.", "i.e.",
  ]

  let cue: Cue
  let words: [Word]
  let mostWords: Int
  let fits: (Range<Int>) throws -> Bool

  /// Ranges of `words`.
  func pages() throws -> [Range<Int>] {
    // An author timed this cue as a whole, which is better than estimates for its parts.
    if words.count <= mostWords, words.allSatisfy(\.isEstimated), try fits(words.indices) {
      return [words.indices]
    }
    let phrases = words.indices.chunked {
      words[$1].start - words[$0].end < Self.pause && !endsSentence($0)
    }
    return try phrases.flatMap { try byCount($0[0]..<$0[0] + $0.count).flatMap(byRoom) }
  }

  private func lastSign(of index: Int) -> Character {
    cue.text(of: words[index]).last { !"\"'”’»)]」』".contains($0) } ?? " "
  }

  private func endsSentence(_ index: Int) -> Bool {
    guard lastSign(of: index) == "." else { return "!?…。！？؟।".contains(lastSign(of: index)) }
    let text = cue.text(of: words[index])
    let isInitial =
      text.dropLast().suffix(2).allSatisfy { $0.isUppercase || $0 == "." }
      && (text.count == 2 || text.dropLast().contains("."))
    return !isInitial && !Self.titles.contains(text.lowercased())
      && (index + 1 == words.count || cue.text(of: words[index + 1]).first?.isLowercase != true)
  }

  /// The cut nearest to `ideal`. One after a comma or at the author's line break may be further off.
  private func cut(among cuts: ClosedRange<Int>, near ideal: Double) -> Int {
    func cost(_ cut: Int) -> Double {
      let isNatural =
        ",;:—–、，；：،".contains(lastSign(of: cut - 1))
        || cue.units[words[cut].units.lowerBound - 1] == 10
      return abs(Double(cut) - ideal) - (isNatural ? 2.25 : 0)
    }
    return cuts.reversed().min { cost($0) < cost($1) } ?? cuts.lowerBound
  }

  /// As few pages as the count allows, and even ones, so that no word is left over alone.
  private func byCount(_ range: Range<Int>) -> [Range<Int>] {
    var (pages, rest): ([Range<Int>], Range<Int>) = ([], range)
    while rest.count > mostWords {
      let needed = (rest.count + mostWords - 1) / mostWords
      let end = cut(
        among: rest.upperBound - (needed - 1) * mostWords...rest.lowerBound + mostWords,
        near: Double(rest.lowerBound) + Double(rest.count) / Double(needed))
      pages.append(rest.lowerBound..<end)
      rest = end..<rest.upperBound
    }
    return pages + [rest]
  }

  private func byRoom(_ range: Range<Int>) throws -> [Range<Int>] {
    if try fits(range) || range.count == 1 { return [range] }
    let middle = cut(
      among: range.lowerBound + 1...range.upperBound - 1,
      near: Double(range.lowerBound + range.upperBound) / 2)
    return try byRoom(range.lowerBound..<middle) + byRoom(middle..<range.upperBound)
  }
}
