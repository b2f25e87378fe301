import Support
import Values

/// What a composition says of the clip as a whole.
package typealias ClipOptions = KeyedValues<ClipKeys>

/// The keys that stand at the top of a scene. All are flags too.
@usableFromInline package final class ClipKeys: KeySet {
  @usableFromInline package static let keys = ClipKeys()
  @usableFromInline package static let options = declaredOptions()

  package let numberLocale = Key(
    .text, "number-locale", .language,
    help: "How a table's cells write numbers, such as de for 1.299,00.")

  package let fontDir = ListKey(
    .type, "font-dir", .text("DIR"), .path,
    help: "A folder of fonts, searched before the system's.")
  package let noSystemFonts = Key(
    .type, "no-system-fonts", .toggle,
    help: "Uses only font files and --font-dir.")

  package let brand = Key(
    .scene, "brand", .text("FILE"), .path,
    help: "A brand's file, whose colours, fonts, logo, corners and motion restyle the clip.")
  package let size = Key(
    .canvas, "size", .canvasSize,
    help: """
      WIDTHxHEIGHT, 720p, 1080p, 4k, square, portrait, story, or auto: just large enough for \
      every frame. A batch takes a list with commas. Default: 1920x1080.
      """)
  package let background = Key(
    .canvas, "background", .backdrop, .maybePath,
    help: "A paint, or a picture's file or URL that covers the canvas. Default: #101828.")
  package let padding = Key(
    .canvas, "padding", .length,
    help: "The margin round the text. Default: 6% of the shorter side; 2 px with --size auto.")
  package let safeArea = Key(
    .canvas, "safe-area", .presetName, .maybePath, .preset(.safeAreas),
    help: """
      Keeps text clear of what a channel covers: title, action, middle, story, reels, shorts, \
      tiktok or social.
      """)
  package let over = Key(
    .canvas, "over", .text("VIDEO"), .path,
    help: "Draws over a video, taking its size, rate, length and sound.")
  package let audio = Key(
    .canvas, "audio", .text("FILE"), .path,
    help: """
      The sound of an MP4, MOV or WebM. A clip that has no length of its own lasts as long. \
      Otherwise the sound is cut, with a fade, or padded.
      """)

  package let param = ListKey(
    .layer, "param", .assignment(like: "speed=0.5"), .object,
    help: "Goes to every shader of the scene that has NAME, as --param does.")
  package let duration = Key(
    .motion, "duration", .exactTime,
    help: """
      The clip's length. Default: the longer of a loop's period and delay + entrance + 1.5 s + \
      exit; 3 s if nothing moves; and at least that of --audio.
      """)
  package let fps = Key(
    .motion, "fps", .frameRate,
    help: "Such as 30, 29.97 or 30000/1001. Default: 30, or 25 if every output is a GIF.")
  package let seed = Key(
    .motion, "seed", .seed,
    help: "Varies all that is random. Default: 0.")
  package let motionBlur = Key(
    .motion, "motion-blur", Grammar.integer(in: 0...64).or("off").shown(as: "SAMPLES"),
    help: "Averages up to 64 moments over half of each frame.")

  package let channel = Key(
    .output, "for", .presetName, .maybePath, .preset(.channels),
    help: "A channel from 'textfx channels', or its file. Sets defaults, and holds its rules.")
  package let allow = ListKey(
    .output, "allow", .waiver,
    help:
      "Waives a finding that is meant: \(FindingCode.waivable.map(\.rawValue).listed(with: "or")).")
  package let quality = Key<Quality>(
    .output, "quality", .choice,
    help: "Trades time for quality and size. Default: standard.")
  package let plays = Key(
    .output, "plays", Grammar.integer(in: 1...65535).or("forever").shown(as: "N|forever"),
    help:
      "How often a GIF, APNG, WebP, SVG or HTML5 ad plays. Default: forever; once for an ad."
  )
  package let clickURL = Key(
    .output, "click-url", .webAddress,
    help: "Where a click on an HTML5 ad leads, unless the ad server says otherwise.")
  package let maxBytes = Key(
    .output, "max-bytes", .bytes,
    help: """
      A budget such as 150KB or 1MB (1,000,000 bytes) for \
      a PNG, JPEG, GIF, APNG, WebP, SVG, HTML5 ad, Lottie, dotLottie, MP4 or WebM.
      """)
  package let firstFrame = Key<FirstFrame>(
    .output, "first-frame", .choice,
    help: "With rest, a GIF, APNG or WebP opens on the text at rest. Default: start.")
}

/// What an animated picture opens on.
package enum FirstFrame: String, CaseIterable, Sendable {
  case start, rest
}

extension Grammar<FindingCode> {
  static var waiver: Grammar { Grammar.choice(among: FindingCode.waivable).shown(as: "CODE") }
}
