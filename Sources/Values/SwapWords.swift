import Support

extension Grammar where Value == [String] {
  private static let mostWords = 32

  /// The words of a swap: one to a line or, in a single line, between bars. Empty ones are passed
  /// over.
  package static let swapWords = Grammar("'WORD|WORD'") { text in
    let hasLines = text.contains(where: \.isNewline)
    let pieces = text.split { hasLines ? $0.isNewline : $0 == "|" }
    let words = pieces.map { String($0).trimmed }.filter { !$0.isEmpty }
    guard words.count <= mostWords else {
      throw Limits.exceeded("the swap has \(words.count.grouped) words", limit: "\(mostWords)")
    }
    return words
  }
}
