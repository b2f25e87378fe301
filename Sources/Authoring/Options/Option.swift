/// The one vocabulary of flags and span attributes. Parsing, help, completions and the reference are made from it.
package struct Option: Hashable, Sendable {
  package enum Group: String, CaseIterable, Sendable {
    case text = "Text"
    case type = "Type"
    case look = "Look"
    case canvas = "Canvas"
    case motion = "Motion"
    case scene = "Scene"
    case output = "Output"
    case batch = "Batch"
    case captions = "Caption"
    case listing = "Listing"
    /// Keys of a scene's layers that are no flags.
    case layer = "Layer"
  }

  package struct Traits: OptionSet, Sendable {
    package let rawValue: Int
    package init(rawValue: Int) { self.rawValue = rawValue }

    package static let repeats = Traits(rawValue: 1)
    /// Also an attribute of a markup span.
    package static let span = Traits(rawValue: 2)
    /// Stands at the top of a scene, not on a layer.
    package static let clip = Traits(rawValue: 4)
    /// Names a file or folder, which a scene gives relative to itself.
    package static let path = Traits(rawValue: 8)
    /// Takes a file or something else, such as a name.
    package static let maybePath = Traits(rawValue: 16)
  }

  package let name: String
  package let group: Group
  /// What stands for the value in help. Nil for a switch.
  package let placeholder: String?
  package let traits: Traits
  package let help: String

  init(
    _ group: Group, _ name: String, _ placeholder: String?, _ traits: Traits = [], _ help: String
  ) {
    (self.group, self.name, self.placeholder, self.traits, self.help) = (
      group, name, placeholder, traits, help
    )
  }

  static func choice(_ names: [String]) -> String { names.joined(separator: "|") }

  package static func == (left: Option, right: Option) -> Bool {
    left.name == right.name && left.group == right.group
  }
  package func hash(into hasher: inout Hasher) { hasher.combine(name) }

  package static let all: [Option] = [
    text, textFile, markup, set, count, countFormat,
    font, fontSize, weight, italic, fontWidth, axis, feature, fontDir, noSystemFonts, lang,
    direction, align, valign,
    lineSpacing, letterSpacing, maxWidth, maxLines, wrap, overflow, missingGlyph,
    color, stroke, strokeColor, shadow, glow, glowColor, plate, platePadding, plateRadius, plateBy,
    underline, marker,
    size, background, padding, safeArea, over, audio,
    effect, exit, param, duration, effectDuration, delay, easing, by, stagger, order, splitJoins,
    fps, seed, motionBlur,
    scene, printScene,
    output, format, frames, at, quality, ffmpeg, plays, maxBytes, firstFrame, sheet, dryRun, strict,
    jobs, json, quiet,
    keepGoing, force, shard, manifest, review, delimiter, encoding,
    captionStyle, maxWords, offset,

    source,
  ]

  /// The options of `render`, on which other commands build.
  package static let rendering = all.filter {
    [.text, .type, .look, .canvas, .motion, .scene, .output].contains($0.group)
  }

  /// Whether the option belongs to one layer. All others belong to the clip or the run.
  var isForLayer: Bool {
    [.text, .type, .look, .motion, .layer].contains(group) && !traits.contains(.clip)
      && self != .set
  }
}
