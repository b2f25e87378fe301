import Typesetting

/// The small words of a language, which tell where its phrases begin and end.
struct PhraseBreaks {
  /// Articles, prepositions, auxiliaries and the like, which lean on the word after them.
  private let leaning: Set<Substring>
  /// Conjunctions and relative pronouns, which open a phrase. They lean too.
  private let opening: Set<Substring>

  private static let byLanguage: KeyValuePairs<String, PhraseBreaks> = [
    "en": PhraseBreaks(
      leaning: """
        a an the my your his our their its this these those every each no of to in on at for from \
        with by into about as than i we they he she am is are was were be been do does did not \
        don't doesn't didn't can can't cannot will won't would could should must has have had very
        """,
      opening: "and but or so because that which who when where while if unless until"),
    "de": PhraseBreaks(
      leaning: """
        der die das den dem des ein eine einen einem einer eines kein keine mein meine dein unser \
        unsere in im am an auf aus bei mit nach von vom zu zum zur für über ich wir sehr
        """,
      opening: "und aber oder denn weil dass wenn ob als sondern"),
    "es": PhraseBreaks(
      leaning: """
        el la los las un una unos unas mi tu su mis tus sus de del a al en con por para sin no se \
        me te nos muy es son ha han
        """,
      opening: "y e o pero porque que cuando si donde aunque"),
    "fr": PhraseBreaks(
      leaning: """
        le la les un une des du de mon ma mes ton ta notre votre son sa ses ce cette ces à au aux \
        en dans sur avec pour par sans je tu il on nous ils ne se très est sont a ont
        """,
      opening: "et mais ou donc car que qui quand si où parce"),
    "it": PhraseBreaks(
      leaning: """
        il lo la i gli le un uno una di del della dei a al alla da in nel nella con su per non si \
        mi ti molto è sono ha hanno
        """,
      opening: "e ma o perché che quando se dove"),
    "pt": PhraseBreaks(
      leaning: """
        o a os as um uma meu minha seu sua de do da dos das em no na nos nas com por para sem não \
        eu muito é são
        """,
      opening: "e mas ou porque que quando se onde"),
    "nl": PhraseBreaks(
      leaning:
        "de het een mijn jouw onze hun geen van in op aan met voor naar bij te ik we wij heel",
      opening: "en maar of want omdat dat die als wanneer"),
  ]

  private init(leaning: String, opening: String) {
    self.opening = Set(opening.split(separator: " "))
    self.leaning = self.opening.union(leaning.split(separator: " "))
  }

  /// Those of the language or, if none is said, of the one that knows most of the words. Nil if
  /// there are none for it.
  init?(of language: Language?, for words: [String]) {
    let code = language?.locale.prefix(while: \.isLetter)
    let candidates = Self.byLanguage.filter { code == nil || $0.key == code ?? "" }.map(\.value)
    let counts = candidates.map { words.count(where: $0.leans) }
    guard let most = counts.max(), let best = counts.firstIndex(of: most) else { return nil }
    self = candidates[best]
  }

  func leans(_ word: String) -> Bool { leaning.contains(Self.plain(word)) }
  func opensPhrase(_ word: String) -> Bool { opening.contains(Self.plain(word)) }

  private static func plain(_ word: String) -> Substring {
    word.lowercased().replacing("’", with: "'").drop { !$0.isLetter }
  }
}
