import Support

/// What is done about a character that no font has.
package enum MissingGlyphPolicy: String, CaseIterable, Sendable {
  case error, box, skip
}

/// Tells the user what the chosen fonts cannot do for a text.
struct FontChecker {
  /// A message lists no more graphemes than this, and no more code points of each.
  private static let mostGraphemesListed = 5
  private static let mostCodePointsListed = 12

  let findings: Findings

  /// `missing` holds the graphemes that no font has.
  func report(missing: [String], policy: MissingGlyphPolicy) throws {
    let graphemes = missing.uniqued()
    guard !graphemes.isEmpty else { return }
    var names = graphemes.prefix(Self.mostGraphemesListed).map(Self.describe)
    if graphemes.count > names.count {
      names.append("\(graphemes.count - names.count) more")
    }
    let cause = "no font can draw \(names.listed(with: "and"))"
    switch policy {
    case .error: throw Problem(cause, remedy: .addFontForCharacter)
    case .box: findings.add(Problem("\(cause), so a box stands in").coded(.missingGlyph))
    case .skip: findings.add(Problem("\(cause), so it is left out").coded(.missingGlyph))
    }
  }

  /// The code points, and if Unicode names the first, the grapheme itself with that name.
  private static func describe(_ grapheme: String) -> String {
    let scalars = grapheme.unicodeScalars.prefix(mostCodePointsListed)
    let codes = scalars.map(\.codePointText).joined(separator: " ")
    guard let name = scalars.first?.properties.name else { return codes }
    return "\(codes) \(grapheme.quoted) (\(name.lowercased()))"
  }

  /// Every registered feature has four characters, so a shorter tag is a slip unless a font has it.
  func checkShortFeatures(of styles: [TextStyle], in fonts: [Font]) throws {
    for feature in styles.flatMap(\.features) where feature.tag.isPadded {
      if fonts.contains(where: { $0.file.hasFeature(feature.tag) }) { continue }
      throw Problem(
        "no font in use has the feature \(feature.tag.description.quoted)",
        fix: "A standard feature has four letters or digits, such as tnum or ss01.")
    }
  }

  func refuseBrokenJoins(in shaped: ShapedParagraph) {
    let clusters = shaped.clusters
    for (cluster, next) in zip(clusters, clusters.dropFirst()) where cluster.isJoinedToNext {
      let before = shaped.items[cluster.item].font.file.family
      let after = shaped.items[next.item].font.file.family
      guard before != after else { continue }
      // They are named in one order, so that each pair is warned of once.
      let families = "\(min(before, after)) and \(max(before, after))"
      let cause = "joined letters come from two fonts, \(families), and may not meet"
      findings.add(Problem(cause, remedy: .chooseFontWithWholeAlphabet).asError(.missingGlyph))
    }
  }
}
