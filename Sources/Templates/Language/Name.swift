import Support
import Values

/// A variable's name, cut up once for all rows.
struct Name: Hashable, Sendable {
  /// What a row, a clip or a list gives of its own accord. Each also has a name with @ before it,
  /// which nothing hides.
  enum BuiltIn: String, CaseIterable {
    case row, size, width, height, aspect, rtl, count
    /// These have only that name.
    case lang, now, index, sound, speaker
  }

  static let item = "item"

  let text: String
  /// That of the column.
  let key: String
  let builtIn: BuiltIn?
  let isReserved: Bool
  /// What follows `item.`, if that is how it starts.
  let pathInItem: String?

  init(_ text: String) {
    self.text = text
    key = text.looseKey
    isReserved = text.hasPrefix("@")
    let named = BuiltIn(rawValue: isReserved ? String(text.dropFirst()) : text)
    builtIn = isReserved || ![.lang, .now, .index, .sound, .speaker].contains(named) ? named : nil
    pathInItem = text.hasPrefix("item.") ? String(text.dropFirst("item.".count)) : nil
  }

  /// Whether it may have a value that nobody has given.
  var needsNoValue: Bool {
    builtIn != nil || isReserved || pathInItem != nil || text == Self.item || isOfBrand
  }

  var isOfBrand: Bool { text.hasPrefix(Brand.prefix) && Brand.standard.values[text] != nil }

  /// To use `price.net` is to use `price`.
  var withHeads: [String] { [text] + text.splitsAtDots.map(\.head) }
}

extension [Name] {
  /// Warns of each value that none of these names uses, and that is nearly called as a lacking one.
  /// One file may serve many scenes, so others are passed over.
  func warnOfNearMisses(among values: [String: RowValue], findings: Findings) {
    let used = Set(flatMap(\.withHeads))
    // `price` is no misspelling of `price.net`, nor `weight` of the clip's `height`.
    let lacking = filter { values[$0.text] == nil && !$0.needsNoValue && !$0.text.contains(".") }
    for name in lacking.isEmpty ? [] : values.keys.sorted() where !used.contains(name) {
      guard let meant = name.nearest(among: lacking.map(\.text)) else { continue }
      findings.warn(
        "nothing has a {{\(name.printable)}}", fix: "Did you mean \(meant.quoted)?",
        at: values[name]?.place)
    }
  }
}
