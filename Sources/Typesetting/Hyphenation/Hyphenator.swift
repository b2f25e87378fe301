import Support

/// Finds the places where a paragraph's words may be hyphenated, when it is first asked.
struct Hyphenator: Sendable {
  /// No piece of a word is shorter.
  private static let fewestLetters = 3
  /// Text that runs for more graphemes without a space is no word.
  private static let longestWord = 100

  private let paragraph: Paragraph
  /// One for each style.
  private let dictionaries: [HyphenationDictionary?]
  /// For each code unit, the break before it. There is only ever one value.
  private let found = Memo<Int, [WordBreak?]>()

  /// Nil if no style is to be hyphenated.
  init?(_ paragraph: Paragraph, dictionaries: [HyphenationDictionary?]) {
    guard paragraph.styles.contains(where: { dictionaries[$0] != nil }) else { return nil }
    self.paragraph = paragraph
    self.dictionaries = dictionaries
  }

  /// For each code unit, the break before it.
  var breaks: [WordBreak?] { found.value(for: 0, make: findBreaks) }

  private func findBreaks() -> [WordBreak?] {
    var breaks = [WordBreak?](repeating: nil, count: paragraph.text.count)
    for word in words() where word.count >= 2 * Self.fewestLetters {
      guard let dictionary = dictionary(at: word[0]) else { continue }
      let offered = dictionary.breaks(in: word.map(paragraph.text.string))
      var taken = [0, word.count]
      for kind in [WordBreak.joint, .syllable] {
        for index in word.indices where offered[index] == kind {
          guard taken.allSatisfy({ abs($0 - index) >= Self.fewestLetters }) else { continue }
          taken.append(index)
          breaks[word[index].lowerBound] = kind
        }
      }
    }
    return breaks
  }

  private func dictionary(at grapheme: Range<Int>) -> HyphenationDictionary? {
    dictionaries[paragraph.styles[grapheme.lowerBound]]
  }

  /// The graphemes of each run of letters in one language, but for those whose author has typed
  /// soft hyphens.
  private func words() -> [[Range<Int>]] {
    let tokens = paragraph.graphemes.split { paragraph.isSpace(at: $0.lowerBound) }
    return tokens.filter { $0.count <= Self.longestWord && !isAddress($0) }.flatMap { token in
      let runs = token.split { !isLetter($0) && !isSoftHyphen($0) }
      return runs.filter { !$0.contains(where: isSoftHyphen) }.flatMap { run in
        run.chunked { dictionary(at: $0) === dictionary(at: $1) }
      }
    }
  }

  /// A hyphen in a link, a handle or a hashtag would pass for a part of it.
  private func isAddress(_ token: ArraySlice<Range<Int>>) -> Bool {
    token.indices.dropLast().contains { index in
      guard isLetter(token[index + 1]) else { return false }
      let sign = paragraph.text.scalar(at: token[index].lowerBound)
      if sign == "." { return index > token.startIndex && isLetter(token[index - 1]) }
      return sign == "@" || sign == "#"
    }
  }

  private func isLetter(_ grapheme: Range<Int>) -> Bool {
    paragraph.text.scalar(at: grapheme.lowerBound).properties.isAlphabetic
  }

  private func isSoftHyphen(_ grapheme: Range<Int>) -> Bool {
    paragraph.text[grapheme.lowerBound] == CodeUnit.softHyphen
  }
}
