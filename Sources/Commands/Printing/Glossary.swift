import Document
import Motion
import Support
import Templates

/// Terms with their meanings, as help and the reference both show them.
struct Glossary {
  /// One term.
  struct Entry {
    let term: String
    let meaning: String

    init(_ term: String, _ meaning: String) {
      self.term = term
      self.meaning = meaning
    }
  }

  let title: String
  /// What the terms are, for the head of a table.
  let heading: String
  let entries: [Entry]

  /// The flags under their groups' titles.
  static func groups(of flags: [Option]) -> [Glossary] {
    let glossaries = Option.Group.allCases.map { group in
      let entries = flags.filter { $0.group == group }.map { Entry($0.usage, $0.explanation) }
      return Glossary(title: "\(group.rawValue) options", heading: "Option", entries: entries)
    }
    return glossaries.filter { !$0.entries.isEmpty }
  }

  static var commands: Glossary {
    let entries = Command.all.map { Entry("textfx \($0.name) \($0.argument)", $0.summary) }
    return Glossary(title: "Commands", heading: "Command", entries: entries)
  }

  static var layerKeys: Glossary {
    let keys = Option.layerOnlyKeys + [Option.card.transition]
    let entries = keys.map { Entry($0.followedByPlaceholder($0.name), $0.help) }
    return Glossary(title: "Layer keys", heading: "Key", entries: entries)
  }

  static var findings: Glossary {
    let entries = FindingCode.allCases.map { Entry($0.rawValue, $0.meaning) }
    return Glossary(title: "Findings", heading: "Code", entries: entries)
  }

  static var channelKeys: Glossary {
    let entries = Channel.fields.map { Entry($0.name, $0.help) }
    return Glossary(title: "Channel keys", heading: "Key", entries: entries)
  }

  /// What follows the options.
  static var appendix: [Glossary] { [values, exitCodes, environment] }

  private static var values: Glossary {
    let length = """
      12 or 12px; 0.2em, of the font size; 5vw, 5vh or 5vmin, in percent of the canvas's width, \
      height or shorter side; 5%, of the canvas's width for x, its height for y, else its shorter \
      side.
      """
    let paint = """
      A colour, linear-gradient(90deg, red, blue) or radial-gradient(circle at 30% 40%, red, \
      blue), as in CSS.
      """
    let easing = """
      linear, ease, ease-in, ease-out, ease-in-out, cubic-bezier(a,b,c,d), steps(n) or \
      steps(n,start) as in CSS, spring(duration,bounce), smooth, snappy, bouncy; or ease-in-, \
      ease-out- or ease-in-out- before \(Easing.Family.names.listed(with: "or")).
      """
    return Glossary(
      title: "Values", heading: "Value",
      entries: [
        Entry("TIME", "2, 2s, 400ms or 1:30."),
        Entry("LENGTH", length),
        Entry(
          "COLOUR", "A CSS name, #rgb, #rrggbb, #rrggbbaa, rgb(), hsl(), oklch() or transparent."),
        Entry("PAINT", paint),
        Entry("EASING", easing),
      ])
  }

  private static let exitCodes = Glossary(
    title: "Exit codes", heading: "Code",
    entries: [
      Entry("0", "Every output is complete."),
      Entry("1", "Rendering failed. No partial file stands under an output's name."),
      Entry("2", "The request is wrong, or a check found an error. Nothing was written."),
      Entry(
        "130, 143, 129", "Interrupted by SIGINT, SIGTERM or SIGHUP, with the same clean-up as 1."),
    ])

  private static let environment = Glossary(
    title: "Environment", heading: "Variable",
    entries: [
      Entry("TEXTFX_FFMPEG", "The path of ffmpeg."),
      Entry("TEXTFX_WHISPER", "The path of whisper-cli."),
      Entry("TEXTFX_PRESETS", "More folders of presets, with : between them."),
      Entry("TEXTFX_SERVE_KEY", "The key that the addresses of serve are signed with."),
      Entry("TMPDIR", "Where a batch keeps its decoded photos. Default: /var/tmp."),
      Entry("NO_COLOR", "Turns coloured messages off."),
    ])
}

extension Option {
  /// Such as `-o, --output PATH`.
  var usage: String { followedByPlaceholder(spellings.joined(separator: ", ")) }

  fileprivate func followedByPlaceholder(_ name: String) -> String {
    placeholder.map { "\(name) \($0)" } ?? name
  }

  fileprivate var explanation: String {
    var sentences = [help]
    if repeats { sentences.append("Repeats.") }
    if isSpanAttribute { sentences.append("Span.") }
    return sentences.joined(separator: " ")
  }
}
