import Support

/// Finds the font for each grapheme of one style: the requested fonts in order, then the library's best fallback.
final class FontStack {
  private struct Key: Hashable {
    let text: [UInt16]
    let script: Script
  }

  let primary: Font
  private let matcher: FontMatcher
  private let requested: [FontMatcher.Match]
  private let warnings: Warnings
  private var choices: [Key: Font?] = [:]
  private var fallbacks: [String: FontMatcher.Match] = [:]

  init(_ request: FontRequest, library: FontLibrary, warnings: Warnings) throws {
    let matcher = FontMatcher(library: library, request: request)
    let names =
      request.names.isEmpty
      ? library.defaultFamily.map { [FontRequest.Name($0)] } ?? [] : request.names
    var matches: [FontMatcher.Match] = []
    for name in names {
      matches.append(
        try locating(at: name.place) {
          try matcher.match(matcher.family(named: name), like: matches.first?.font)
        })
    }
    guard let first = matches.first else {
      throw Problem(
        "no font is available", remedy: .provideFont)
    }
    (self.matcher, self.warnings, primary, requested) = (matcher, warnings, first.font, matches)
  }

  /// Nil if no font can draw the grapheme.
  func font(for grapheme: [UInt16], script: Script) -> Font? {
    let key = Key(text: grapheme, script: script)
    if let known = choices[key] { return known }
    let match = choose(for: grapheme, script: script)
    for caveat in match?.caveats ?? [] { warnings.add(caveat.cause, fix: caveat.fix) }
    choices[key] = .some(match?.font)
    return match?.font
  }

  private func choose(for grapheme: [UInt16], script: Script) -> FontMatcher.Match? {
    let scalars = Array(grapheme.scalars(in: grapheme.indices))
    if scalars[0].properties.generalCategory == .control { return nil }
    let wantsEmoji = Self.hasEmojiPresentation(scalars)
    var secondBest: FontMatcher.Match?
    func suits(_ match: FontMatcher.Match) -> Bool {
      guard let glyphCount = inkedGlyphs(of: grapheme, in: match.font, script: script) else {
        return false
      }
      let isEmojiFace = match.font.isEmojiFont || match.font.file.family.contains("Emoji")
      if wantsEmoji ? (isEmojiFace || match.font.file.hasColor) && glyphCount == 1 : !isEmojiFace {
        return true
      }
      secondBest = secondBest ?? match
      return false
    }
    if let match = requested.first(where: suits) { return match }
    // Private-use characters mean something else in every font that has them.
    if scalars[0].properties.generalCategory == .privateUse { return secondBest }

    let ranking = FallbackRanking(
      script: script, language: matcher.request.language, wantsEmoji: wantsEmoji,
      isSerif: primary.file.family.contains("Serif") && !primary.file.family.contains("Sans"))
    for faces in matcher.library.families(by: ranking)
    where faces.contains(where: { $0.mayCover(scalars[0]) }) {
      guard
        let match = fallbacks[faces[0].path + faces[0].family]
          ?? (try? matcher.match(.init(faces: faces), like: primary))
      else { continue }
      fallbacks[faces[0].path + faces[0].family] = match
      if suits(match) { return match }
    }
    if wantsEmoji, secondBest != nil {
      secondBest?.caveats.append(
        Problem(
          "no font has \(grapheme.string(in: grapheme.indices).quoted) as one colour emoji, so it is drawn in parts or flat",
          fix: "Install a newer emoji font, such as fonts-noto-color-emoji."))
    }
    return secondBest
  }

  /// How many glyphs with ink the font makes of the grapheme, or nil if it lacks some or cannot draw them.
  private func inkedGlyphs(of grapheme: [UInt16], in font: Font, script: Script) -> Int? {
    // Shaping, unlike the character map, knows of composed accents, stand-in spaces and emoji sequences.
    let glyphs = Shaper.shape(
      grapheme, range: grapheme.indices, font: font, script: script, direction: .ltr)
    guard glyphs.allSatisfy({ $0.id != 0 }) else { return nil }
    let artworks = glyphs.compactMap { font.artwork(of: $0.id) }
    let inked = artworks.count { !$0.isEmpty }
    let base = grapheme.scalar(at: 0)
    // FreeType gives COLRv1 and SVG glyphs as blanks, without an error. U+2800 is the Braille blank.
    let isBlank =
      inked == 0 && !base.properties.isWhitespace && !base.isIgnorable && base != "\u{2800}"
    guard isBlank || artworks.count < glyphs.count else { return inked }
    if requested.contains(where: { $0.font === font }) {
      let reason =
        font.file.hasColor
        ? "in a colour format that cannot be drawn (COLRv1 or SVG)" : "that are blank or damaged"
      warnings.add(
        "\(font.file.path.fileName.quoted) has glyphs \(reason), so other fonts stand in")
    }
    return nil
  }

  /// UTS 51: a variation selector decides; else a sequence is an emoji, and so is a character that is one by default.
  private static func hasEmojiPresentation(_ scalars: [Unicode.Scalar]) -> Bool {
    if scalars.contains("\u{FE0E}") { return false }
    if scalars[0].isEmojiByDefault { return true }
    guard scalars.count > 1, scalars[0].properties.isEmoji else { return false }
    return scalars.dropFirst().contains {
      $0 == "\u{FE0F}" || $0 == "\u{20E3}" || $0.isEmojiByDefault || $0.isPictograph
    }
  }
}
