import Authoring
import Media
import Motion
import Raster
import Support
import Typesetting

/// `-h`, `--help`, `--version` and the reference page, all made from the tables of commands and options.
package enum Help {

  private static let commonOptions: [Option] = [
    .output, .effect, .duration, .size, .font, .weight, .color, .background, .markup,
  ]

  private static let values: [(name: String, meaning: String)] = [
    ("TIME", "2, 2s, 400ms or 1:30."),
    (
      "LENGTH",
      "12 or 12px; 0.2em, of the font size; 5%, of the canvas's width for x, its height for y, else its shorter side."
    ),
    ("COLOUR", "A CSS name, #rgb, #rrggbb, #rrggbbaa, rgb(), hsl() or transparent."),
    (
      "PAINT",
      "A colour, linear-gradient(90deg, red, blue) or radial-gradient(circle at 30% 40%, red, blue), as in CSS."
    ),
    (
      "EASING",
      "linear, ease, ease-in, ease-out, ease-in-out, cubic-bezier(a,b,c,d), steps(n), spring(duration,bounce), smooth, snappy, bouncy; "
        + "or ease-in-, ease-out- or ease-in-out- before \(Easing.Family.names.listed(with: "or"))."
    ),
  ]

  private static let exitCodes: [(name: String, meaning: String)] = [
    ("0", "Every output is complete."),
    ("1", "Rendering failed. No partial file stands under an output's name."),
    ("2", "The request is wrong. Nothing was written."),
    ("130, 143, 129", "Interrupted by SIGINT, SIGTERM or SIGHUP, with the same clean-up as 1."),
  ]

  private static let variables: [(name: String, meaning: String)] = [
    ("TEXTFX_FFMPEG", "The path of ffmpeg."),
    ("TEXTFX_PRESETS", "More folders of presets, with : between them."),
    ("NO_COLOR", "Turns coloured messages off."),
  ]

  /// The text for a flag that asks for help, or nil for any other word.
  static func answer(to flag: String, about command: Command?) -> String? {
    switch flag {
    case "-h": short(command)
    case "--help": long(command)
    case "--version":
      "textfx \(productVersion) (HarfBuzz \(FontFile.shaperVersion), FreeType \(Rasterizer.libraryVersion), ICU \(Boundaries.libraryVersion), "
        + "fontconfig \(SystemFonts.libraryVersion), libpng \(PNG.libraryVersion), ISA-L, zlib)"
    default: nil
    }
  }

  private static func opening(_ command: Command?) -> [String] {
    let commands = (command.map { [$0] } ?? Command.all).map {
      ["textfx \($0.name) \($0.argument)", $0.summary]
    }
    return (command == nil ? ["textfx renders animated text to PNG sequences, video and GIF."] : [])
      + [
        "Usage:\n" + Console.table(commands, indent: "  "),
        "Examples:\n" + (command ?? .render).examples.map { "  \($0)" }.joined(separator: "\n"),
      ]
  }

  private static func short(_ command: Command?) -> String {
    let options = (command ?? .render).options
    guard options.count > commonOptions.count else { return long(command) }
    let common = commonOptions.filter(options.contains).map(\.usage).joined(separator: ", ")
    return
      (opening(command) + [
        "Common options; --help lists everything:\n" + wrapped(common, indent: 2)
      ]).joined(
        separator: "\n\n")
  }

  private static func long(_ command: Command?) -> String {
    func section(_ title: String, _ rows: [(name: String, meaning: String)]) -> [String] {
      rows.isEmpty
        ? []
        : [
          "\(title):\n"
            + rows.map { "  \($0.name)\n\(wrapped($0.meaning, indent: 6))" }.joined(separator: "\n")
        ]
    }
    let options = command?.options ?? Option.all
    let groups = Option.Group.allCases.flatMap { group in
      section(
        "\(group.rawValue) options",
        options.filter { $0.group == group }.map { ($0.usage, $0.explanation) })
    }
    let appendix =
      section("Values", values) + section("Exit codes", exitCodes)
      + section("Environment", variables)
    return (opening(command) + groups + (options.contains(.effect) ? appendix : [])).joined(
      separator: "\n\n")
  }

  private static func wrapped(_ text: String, indent: Int) -> String {
    var lines: [String] = []
    for word in text.split(separator: " ") {
      if let last = lines.last, last.count + word.count < 80 {
        lines[lines.count - 1] += " \(word)"
      } else {
        lines.append(String(repeating: " ", count: indent) + word)
      }
    }
    return lines.joined(separator: "\n")
  }

  /// The page `docs/options.md`.
  package static var reference: String {
    func table(_ title: String, _ heading: String, _ rows: [(name: String, meaning: String)])
      -> String
    {
      let lines = rows.map { row in
        let meaning = ["\\", "*", "[", "|"].reduce(row.meaning) {
          $0.replacing($1, with: "\\" + $1)
        }
        return "| `\(row.name.replacing("|", with: "\\|"))` | \(meaning) |"
      }
      return (["## \(title)\n", "| \(heading) | Meaning |", "|---|---|"] + lines).joined(
        separator: "\n")
    }
    let groups = Option.Group.allCases.filter { $0 != .layer }.map { group in
      table(
        "\(group.rawValue) options", "Option",
        Option.all.filter { $0.group == group }.map { ($0.usage, $0.explanation) })
    }
    let introduction = """
      # Options

      <!-- Made from the option table. Renew it with scripts/renew-docs. -->

      `--flag value` and `--flag=value` both work, a value may begin with `-`, and `--` ends the options. If an option that does not
      repeat is given twice, the last one wins. An option marked "Span" is also an attribute of a [markup span](text.md#markup).
      `-h` is one screen of help, `--help` is all of it, and `--version` names the libraries too.
      """
    let keys = table(
      "Layer keys", "Key",
      Option.layerKeys.map { ("\($0.name)\($0.placeholder.map { " \($0)" } ?? "")", $0.help) })
    let commands = table(
      "Commands", "Command", Command.all.map { ("textfx \($0.name) \($0.argument)", $0.summary) })
    let appendix = [
      table("Values", "Value", values), table("Exit codes", "Code", exitCodes),
      table("Environment", "Variable", variables),
    ]
    return ([introduction, commands] + groups + [keys] + appendix).joined(separator: "\n\n") + "\n"
  }
}

extension Option {
  fileprivate var usage: String {
    flags.joined(separator: ", ") + (placeholder.map { " \($0)" } ?? "")
  }
  fileprivate var explanation: String {
    help + (traits.contains(.repeats) ? " Repeats." : "") + (traits.contains(.span) ? " Span." : "")
  }
}
