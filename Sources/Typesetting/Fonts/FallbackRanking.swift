/// Orders families as fallbacks, by their names alone, so that the choice does not hang on a
/// machine's configuration.
struct FallbackRanking: Hashable {
  let script: Script
  let language: Language?
  let wantsEmoji: Bool
  /// Whether the text's own font has serifs.
  let isSerif: Bool

  /// A family with its score.
  private struct Candidate {
    let name: String
    let faces: [FaceRecord]
    let score: Int

    /// The shorter name wins a tie.
    func isBetter(than other: Candidate) -> Bool {
      if score != other.score { return score > other.score }
      if name.count != other.name.count { return name.count < other.name.count }
      return name < other.name
    }
  }

  /// What each trait of a family adds to its score.
  private enum Points {
    static let rightColor = 1000
    static let madeForLanguage = 400
    static let madeForScript = 100
    static let specialCut = -50
    static let rightSerifs = 20
    /// Each further generalist gets one less.
    static let bestGeneralist = 10
    static let noto = 1
  }

  /// Words that mark a cut for a special use, which is a poor stand-in.
  private static let specialCuts: Set<Substring> = [
    "Mono", "UI", "Display", "Looped", "Kufi", "Rashi", "Nastaliq", "Math", "Condensed",
    "Unjoined", "Slanted",
  ]

  /// Families with wide coverage, best first.
  private static let generalists = [
    "Inter", "Noto Sans", "Noto Sans Symbols", "Noto Sans Symbols2", "DejaVu Sans",
  ]

  /// The faces grouped by family, the best family first.
  func sorted(_ faces: [FaceRecord]) -> [[FaceRecord]] {
    let scriptSuffix = " \(script.name)"
    let languageMark = languageMark
    let candidates = Dictionary(grouping: faces, by: \.family).map { name, faces in
      let score = score(faces[0], scriptSuffix: scriptSuffix, languageMark: languageMark)
      return Candidate(name: name, faces: faces, score: score)
    }
    return candidates.sorted { $0.isBetter(than: $1) }.map(\.faces)
  }

  /// The word in a family's name that marks it as made for the language.
  private var languageMark: Substring? {
    let subtags = language?.subtags ?? []
    let code = subtags.first ?? ""
    if script == .arabic { return code == "ur" ? "Nastaliq" : nil }

    let isEastAsianPunctuation = !script.isSpecific && ["ja", "ko", "zh", "yue"].contains(code)
    guard script.isEastAsian || isEastAsianPunctuation else { return nil }
    if code == "ja" { return "JP" }
    if code == "ko" || script == .hangul { return "KR" }
    if subtags.contains("Hant") {
      let isHongKongOrMacao = subtags.contains("HK") || subtags.contains("MO")
      return isHongKongOrMacao ? "HK" : "TC"
    }
    return script.isKana && code != "zh" ? "JP" : "SC"
  }

  private func score(_ face: FaceRecord, scriptSuffix: String, languageMark: Substring?) -> Int {
    let name = face.family
    let words = name.split(separator: " ")
    let isForScript = script.isEastAsian ? words.contains("CJK") : name.hasSuffix(scriptSuffix)
    let isSpecialCut = words.contains { $0 != languageMark && Self.specialCuts.contains($0) }
    let hasSerifs = words.contains("Serif") || words.contains("Naskh")

    var score = 0
    if face.hasColor == wantsEmoji { score += Points.rightColor }
    if let languageMark, words.contains(languageMark) { score += Points.madeForLanguage }
    if isForScript { score += Points.madeForScript }
    if isSpecialCut { score += Points.specialCut }
    if hasSerifs == isSerif { score += Points.rightSerifs }
    if let rank = Self.generalists.firstIndex(of: name) { score += Points.bestGeneralist - rank }
    if words.first == "Noto" { score += Points.noto }
    return score
  }
}
