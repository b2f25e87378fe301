internal import CHyphen

/// Where a dictionary lets a word break.
enum WordBreak {
  /// Between the parts of a compound.
  case joint
  case syllable
}

/// Has libhyphen divide one word. A break goes by the number of the letters before it.
struct WordDivider {
  /// One grapheme, in the dictionary's encoding.
  struct Letter {
    let bytes: [UInt8]
    /// The number of characters that libhyphen sees in it.
    let characters: Int
  }

  /// Shorter parts of a German word are mostly prefixes, such as "ver".
  private static let shortestPart = 4
  /// Shorter words turn up in the middle of others by chance.
  private static let shortestInnerWord = 6

  let letters: [Letter]
  let index: PatternIndex

  /// As the dictionary has them.
  var breaks: [Int: WordBreak] {
    let joints = index.hasCompoundLevel ? positions(by: [.compounds]) : []
    return Self.breaks(joints: joints, syllables: positions(by: [.compounds, .syllables]))
  }

  /// The German dictionary's first level is a list of words, with their prefixes marked as if they
  /// were joints. Alone it gives "Reisever-sicherung" and "Sommeran-gebot". So a break counts only
  /// if the syllable patterns agree, or if a listed word starts there.
  var germanBreaks: [Int: WordBreak] {
    let combined = positions(by: [.compounds, .syllables])
    let plain = positions(by: [.syllables])
    let marked = positions(by: [.compounds]).intersection(plain)
    let wordStarts = combined.union(plain).filter(startsListedWord)

    var joints: [Int] = []
    for position in marked.union(wordStarts).sorted() {
      if position - (joints.last ?? 0) >= Self.shortestPart { joints.append(position) }
    }
    return Self.breaks(joints: Set(joints), syllables: combined.intersection(plain))
  }

  private static func breaks(joints: Set<Int>, syllables: Set<Int>) -> [Int: WordBreak] {
    var breaks: [Int: WordBreak] = [:]
    for position in syllables { breaks[position] = .syllable }
    for position in joints { breaks[position] = .joint }
    return breaks
  }

  private func startsListedWord(at position: Int) -> Bool {
    (position + 1...letters.count).contains { end in
      let shortest = end == letters.count ? Self.shortestPart : Self.shortestInnerWord
      return end - position >= shortest
        && index.lists(letters[position..<end].lazy.flatMap(\.bytes))
    }
  }

  private func positions(by levels: [PatternIndex.Level]) -> Set<Int> {
    let word = letters.flatMap(\.bytes)
    let patterns = index.excerpt(for: word, levels: levels)
    let count = letters.reduce(0) { $0 + $1.characters }
    var marks = [Bool](repeating: false, count: count)
    tfx_hyphenate(patterns, patterns.count, word + [0], Int32(word.count), Int32(count), &marks)

    var positions: Set<Int> = []
    var passed = 0
    for (position, letter) in letters.enumerated() {
      if passed > 0, marks[passed - 1] { positions.insert(position) }
      passed += letter.characters
    }
    return positions
  }
}
