/// Orders families as fallbacks, by their names alone, so that the choice does not hang on a machine's configuration.
struct FallbackRanking: Hashable {
  let script: Script
  let language: Language?
  let wantsEmoji: Bool
  /// Whether the text's own font has serifs.
  let isSerif: Bool

  /// Words that mark a cut for a special use, which is a poor stand-in.
  private static let specialCuts: Set<Substring> = [
    "Mono", "UI", "Display", "Looped", "Kufi", "Rashi", "Nastaliq", "Math", "Condensed", "Unjoined",
    "Slanted",
  ]
  /// Families with wide coverage, best first.
  private static let generalists = [
    "Inter", "Noto Sans", "Noto Sans Symbols", "Noto Sans Symbols2", "DejaVu Sans",
  ]

  /// The faces grouped by family, the best family first.
  func sorted(_ faces: [FaceRecord]) -> [[FaceRecord]] {
    let (scriptName, hint) = (script.name, regionalHint)
    return Dictionary(grouping: faces, by: \.family)
      .map { (score: score($1[0], scriptName: scriptName, hint: hint), name: $0, faces: $1) }
      .sorted { ($1.score, $0.name.count, $0.name) < ($0.score, $1.name.count, $1.name) }
      .map(\.faces)
  }

  /// The word in a family's name that marks it as made for the language.
  private var regionalHint: Substring? {
    let subtags = language?.subtags ?? []
    if script.name == "Arabic" { return subtags.first == "ur" ? "Nastaliq" : nil }
    if subtags.first == "ja" { return script.isEastAsian || !script.isSpecific ? "JP" : nil }
    guard script.isEastAsian || (!script.isSpecific && ["zh", "ko", "yue"].contains(subtags.first))
    else { return nil }
    if subtags.first == "ko" || script.name == "Hangul" { return "KR" }
    if subtags.contains("Hant") {
      return subtags.contains("HK") || subtags.contains("MO") ? "HK" : "TC"
    }
    return subtags.first != "zh" && ["Hiragana", "Katakana"].contains(script.name) ? "JP" : "SC"
  }

  private func score(_ face: FaceRecord, scriptName: String, hint: Substring?) -> Int {
    let words = face.family.split(separator: " ")
    var score = face.hasColor == wantsEmoji ? 1000 : 0
    if let hint, words.contains(hint) { score += 400 }
    if script.isEastAsian ? words.contains("CJK") : face.family.hasSuffix(" \(scriptName)") {
      score += 100
    }
    if words.contains(where: { $0 != hint && Self.specialCuts.contains($0) }) { score -= 50 }
    if (words.contains("Serif") || words.contains("Naskh")) == isSerif { score += 20 }
    if let rank = Self.generalists.firstIndex(of: face.family) { score += 10 - rank }
    return score + (words.first == "Noto" ? 1 : 0)
  }
}
