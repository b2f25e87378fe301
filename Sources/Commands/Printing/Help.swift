import Codecs
import Document
import Raster
import Support
import Typesetting

/// `-h`, `--help`, `--version` and the reference page, all made from the commands and the keys.
package enum Help {
  private static let lineWidth = 80
  private static let commonOptions: [Option] = [
    .run.output, .run.scene, .clip.brand, .layer.effect, .clip.duration, .clip.size, .layer.font,
    .layer.weight,
    .layer.color, .clip.background, .layer.markup,
  ]

  /// The text for a flag that asks for help, or nil for any other word.
  static func answer(to flag: String, about command: Command?) -> String? {
    switch flag {
    case "-h": short(command)
    case "--help": long(command)
    case "--version": version
    default: nil
    }
  }

  private static var version: String {
    let libraries = [
      "HarfBuzz \(FontFile.shaperVersion)", "FreeType \(Rasterizer.libraryVersion)",
      "ICU \(Boundaries.libraryVersion)", "fontconfig \(SystemFonts.libraryVersion)",
      "libpng \(PNG.libraryVersion)", "libjpeg-turbo", "libwebp", "Little CMS", "ISA-L", "zlib",
      "Hyphen", "libzip", "expat", "MD4C", "CivetWeb",
    ]
    return "textfx \(productVersion) (\(libraries.joined(separator: ", ")))"
  }

  // MARK: The terminal

  private static func short(_ command: Command?) -> String {
    let options = (command ?? .render).options
    guard options.count > commonOptions.count else { return long(command) }
    let common = commonOptions.filter(options.contains).map(\.usage).joined(separator: ", ")
    let closing = "Common options; --help lists everything:\n" + wrapped(common, indent: 2)
    return (opening(command, isBrief: true) + [closing]).joined(separator: "\n\n")
  }

  private static func long(_ command: Command?) -> String {
    let options = command?.options ?? Option.flags
    var glossaries = Glossary.groups(of: options)
    if options.contains(.layer.effect) { glossaries += Glossary.appendix }
    return (opening(command, isBrief: false) + glossaries.map(section)).joined(separator: "\n\n")
  }

  /// With `isBrief`, the overview fits a terminal of 80 by 24.
  private static func opening(_ command: Command?, isBrief: Bool) -> [String] {
    let isOverview = isBrief && command == nil
    let commands = command.map { [$0] } ?? (isOverview ? Command.main : Command.all)
    let usages = commands.map {
      [isOverview ? "textfx \($0.name)" : "textfx \($0.name) \($0.argument)", $0.summary]
    }
    var usage = "Usage:\n" + Console.table(usages, indent: "  ")
    if isOverview {
      let listings = Command.all.filter(\.isListing).map(\.name).joined(separator: "|")
      let others = Command.all.dropFirst(commands.count).filter { !$0.isListing }.map(\.name)
      usage += "\n\nThere are also \(others.listed(with: "and")). These list names:"
      usage += "\n  textfx \(listings)"
    }
    let examples = (command ?? .render).examples.map { "  \($0)" }
    var paragraphs = [
      usage,
      "Examples:\n" + examples.joined(separator: "\n"),
    ]
    if command == nil {
      paragraphs.insert(
        "textfx renders animated text and designed assets to video, GIF, SVG and more.", at: 0)
    }
    return paragraphs
  }

  private static func section(_ glossary: Glossary) -> String {
    let entries = glossary.entries.map { "  \($0.term)\n\(wrapped($0.meaning, indent: 6))" }
    return "\(glossary.title):\n" + entries.joined(separator: "\n")
  }

  private static func wrapped(_ text: String, indent: Int) -> String {
    var lines: [String] = []
    for word in text.split(separator: " ") {
      if let last = lines.last, last.count + word.count < lineWidth {
        lines[lines.count - 1] += " \(word)"
      } else {
        lines.append(String(repeating: " ", count: indent) + word)
      }
    }
    return lines.joined(separator: "\n")
  }

  // MARK: The reference

  /// The page `docs/options.md`.
  package static var reference: String {
    let introduction = """
      # Options

      <!-- Made from the declarations of the keys. Renew it with scripts/renew-docs. -->

      `--flag value` and `--flag=value` both work, a value may begin with `-`, and `--` ends the
      options. If an option that does not repeat is given twice, the last one wins. An option marked
      "Span" is also an attribute of a [markup span](text.md#markup). `-h` is one screen of help,
      `--help` is all of it, and `--version` names the libraries too.
      """
    let glossaries =
      [.commands] + Glossary.groups(of: Option.flags) + [.layerKeys, .findings, .channelKeys]
      + Glossary.appendix
    return ([introduction] + glossaries.map(markdownTable)).joined(separator: "\n\n") + "\n"
  }

  private static func markdownTable(_ glossary: Glossary) -> String {
    var lines = ["## \(glossary.title)", "", "| \(glossary.heading) | Meaning |", "|---|---|"]
    for entry in glossary.entries {
      let term = escaping(["|"], in: entry.term)
      let meaning = escaping(["\\", "*", "[", "|"], in: entry.meaning)
      lines.append("| `\(term)` | \(meaning) |")
    }
    return lines.joined(separator: "\n")
  }

  private static func escaping(_ signs: [Character], in text: String) -> String {
    text.map { signs.contains($0) ? "\\\($0)" : String($0) }.joined()
  }
}
