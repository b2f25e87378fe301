import Support
import Typesetting

/// A word of a cue, with the space or punctuation after it, and when it is said.
package struct Word: Sendable {
  let units: Range<Int>
  package var start: Double
  package var end: Double
  /// The file gave no time for it.
  package var isEstimated = true

  /// Thai, Lao, Myanmar, Khmer, kana, ideographs and their punctuation.
  static func isUnspaced(_ unit: UInt16) -> Bool {
    [
      0x0E00...0x0EFF, 0x1000...0x109F, 0x1780...0x17FF, 0x3000...0x30FF, 0x3400...0x9FFF,
      0xD840...0xD8BF,
      0xF900...0xFAFF, 0xFF00...0xFF9F,
    ].contains { $0.contains(unit) }
  }
}

extension Cue {
  package func text(of word: Word) -> String {
    String(decoding: units[word.units], as: UTF16.self).trimmed
  }

  package func words(language: Language?) -> [Word] {
    var words = wordRanges(language: language).map { Word(units: $0, start: start, end: end) }
    var (marks, earliest) = (marks[...], start)
    var (starts, ends) = (
      [Double?](repeating: nil, count: words.count), [Double?](repeating: nil, count: words.count)
    )
    for (index, word) in words.enumerated() {
      // A time that stands before the space belongs to the next word.
      let limit = units[word.units].lastIndex { $0 > 32 } ?? word.units.lowerBound
      let own = marks.prefix { $0.units.lowerBound <= limit }
      marks = marks.dropFirst(own.count)
      // In WebVTT the first word has no timestamp, as it starts with the cue.
      let isImplied =
        index == 0 && self.marks.first.map { $0.units.isEmpty && $0.units.lowerBound > 0 } == true
      guard let given = isImplied ? start : own.first?.start else { continue }
      earliest = given.clamped(to: earliest...max(end, earliest))
      (starts[index], ends[index], words[index].isEstimated) = (earliest, own.last?.end, false)
    }
    for group in words.indices.chunked(by: { starts[$1] == nil }) {
      var (rest, from) = (group[...], starts[group[0]] ?? start)
      let to = starts.dropFirst(group[0] + group.count).first.flatMap { $0 } ?? end
      if let known = ends[group[0]], group.count == 1 || known < to {
        (words[group[0]].start, words[group[0]].end) = (
          from, known.clamped(to: from...max(to, from))
        )
        (rest, from) = (rest.dropFirst(), words[group[0]].end)
      }
      // The words between two known times share them by length.
      let weights = rest.map { Double(words[$0].units.count + 2) }
      let total = weights.reduce(0, +)
      var passed = 0.0
      for (index, weight) in zip(rest, weights) {
        (words[index].start, words[index].end) = (
          mix(from, to, passed / total), mix(from, to, (passed + weight) / total)
        )
        passed += weight
      }
    }
    return words
  }

  /// Words end at spaces and, in scripts without them, where ICU allows both a word and a line to end.
  private func wordRanges(language: Language?) -> [Range<Int>] {
    let hasUnspaced = units.contains(where: Word.isUnspaced)
    let (wordMarks, lineMarks) =
      hasUnspaced
      ? (
        Boundaries.word.marks(in: units, language: language),
        Boundaries.line.marks(in: units, language: language)
      )
      : ([], [])
    let starts = units.indices.filter { offset in
      guard offset > 0, units[offset] > 32 else { return offset == 0 }
      return units[offset - 1] <= 32
        || (hasUnspaced && wordMarks[offset] && lineMarks[offset]
          && (Word.isUnspaced(units[offset]) || Word.isUnspaced(units[offset - 1])))
    }
    func isSpoken(_ range: Range<Int>) -> Bool {
      String(decoding: units[range], as: UTF16.self).contains { $0.isLetter || $0.isNumber }
    }
    func opensLine(_ range: Range<Int>) -> Bool {
      range.lowerBound == 0 || units[range.lowerBound - 1] == 10
    }
    let pieces = zip(starts, starts.dropFirst() + [units.count]).map { $0..<$1 }
    return pieces.chunked { before, next in
      // A dash or an opening quote goes with the word after it, and other signs with the one before.
      let opens = { (range: Range<Int>) in
        !isSpoken(range) && (opensLine(range) || "«“„(¿¡".utf16.contains(units[range.lowerBound]))
      }
      // So do Japanese particles and endings.
      let isEnding =
        units[next].prefix { (0x3041...0x309F).contains($0) }.count
        == units[next].count { $0 > 0x3040 && $0 < 0xFF00 }
        && (0x3041...0x309F).contains(units[next.lowerBound]) && next.count <= 3
        && units[before.upperBound - 1] > 0x3040
      return !opensLine(next) && (opens(before) || isEnding || (!isSpoken(next) && !opens(next)))
    }.map { $0[0].lowerBound..<$0[$0.count - 1].upperBound }
  }
}
