import Effects
import Media
import Motion
import Rendering
import Typesetting

extension Option {
  package static let text = Option(
    .text, "text", "TEXT", [],
    "The text, as with the argument. It is drawn literally. With neither text nor -o, render draws a sample and says so."
  )
  package static let textFile = Option(
    .text, "text-file", "PATH", .path, "Reads the text from a file, or from standard input for -.")
  package static let markup = Option(
    .text, "markup", nil, [],
    #"Reads **bold**, *italic*, \n, backslash escapes and spans such as [word]{color=#f50 effect=float}."#
  )
  package static let set = Option(
    .text, "set", "NAME=VALUE", .repeats,
    "Fills {{NAME}} with literal text, or {{NAME|markup}} with markup. {{{{ is then a literal {{.")
  package static let count = Option(
    .text, "count", "FROM..TO", [],
    "Counts in the place of {{count}}, with as many decimals as FROM or TO has.")
  package static let countFormat = Option(
    .text, "count-format", "FORMAT", [],
    "number, compact, percent, currency:EUR or mm:ss, as --lang writes it. Default: number.")

  package static let font = Option(
    .type, "font", "NAME|PATH", [.repeats, .span, .maybePath],
    "A family, a face or a file. More than one give a fallback order. Default: Inter, else the system's sans-serif."
  )
  package static let fontSize = Option(
    .type, "font-size", "LENGTH", .span,
    "Default: the largest that fits, up to a sixth of the canvas's shorter side; 96 with --size auto."
  )
  package static let weight = Option(
    .type, "weight", "WEIGHT", .span,
    "1 to 1000, or a name such as light or bold. Default: regular, or the named face's own.")
  package static let italic = Option(.type, "italic", nil, .span, "Uses the italic face.")
  package static let fontWidth = Option(
    .type, "font-width", "WIDTH", .span, "A percentage, or a name such as condensed or expanded.")
  package static let axis = Option(
    .type, "axis", "TAG=VALUE", [.repeats, .span], "Sets a variable font's axis, such as wght=650.")
  package static let feature = Option(
    .type, "feature", "TAG", [.repeats, .span],
    "Turns an OpenType feature on (tnum), off (-calt), or to a number (salt=2).")
  package static let fontDir = Option(
    .type, "font-dir", "DIR", [.repeats, .clip, .path],
    "A folder of fonts, searched before the system's.")
  package static let noSystemFonts = Option(
    .type, "no-system-fonts", nil, .clip, "Uses only font files and --font-dir.")
  package static let lang = Option(
    .type, "lang", "TAG", .span,
    "The text's language, such as ja or pt-BR. It is never taken from the environment.")
  package static let direction = Option(
    .type, "direction", "auto|ltr|rtl", [],
    "Default: auto, by each paragraph's first letter; or rtl, if --lang and any of its words are.")
  package static let align = Option(
    .type, "align", choice(Alignment.names), [],
    "start and end follow the direction. Default: center.")
  package static let valign = Option(
    .type, "valign", choice(VerticalAlignment.names), [], "Default: middle.")
  package static let lineSpacing = Option(
    .type, "line-spacing", "SPACING", [],
    "A bare number from 0.5 to 4 multiplies the font's line height. Any other length is added between lines."
  )
  package static let letterSpacing = Option(
    .type, "letter-spacing", "LENGTH", .span, "Added between letters, except joined ones.")
  package static let maxWidth = Option(
    .type, "max-width", "LENGTH", [], "The width to wrap at. Default: the canvas less its padding.")
  package static let maxLines = Option(
    .type, "max-lines", "N", [], "The most lines that the text may take.")
  package static let wrap = Option(
    .type, "wrap", choice(Wrap.names), [], "Default: balance, which evens out the lines.")
  package static let overflow = Option(
    .type, "overflow", choice(Overflow.names), [], "For text that does not fit. Default: error.")
  package static let missingGlyph = Option(
    .type, "missing-glyph", choice(MissingGlyphPolicy.names), [],
    "For a character that no font has. Default: error.")

  package static let color = Option(
    .look, "color", "PAINT", .span,
    "The letters' paint; transparent with --stroke is hollow. Default: white.")
  package static let stroke = Option(
    .look, "stroke", "LENGTH", .span, "The width of an outline, which lies outside the letter.")
  package static let strokeColor = Option(.look, "stroke-color", "PAINT", .span, "Default: black.")
  package static let shadow = Option(
    .look, "shadow", "'X Y BLUR COLOUR'", [.repeats, .span],
    "As CSS text-shadow. The first lies on top.")
  package static let glow = Option(.look, "glow", "LENGTH", .span, "The radius of a glow.")
  package static let glowColor = Option(
    .look, "glow-color", "PAINT", .span, "Default: the text's own paint.")
  package static let plate = Option(
    .look, "plate", "PAINT", .span, "A rounded box behind each line or span.")
  package static let platePadding = Option(
    .look, "plate-padding", "'Y X'", .span,
    "One length, or two as in CSS. Default: '0.08em 0.35em'.")
  package static let plateRadius = Option(.look, "plate-radius", "LENGTH", .span, "Default: 0.2em.")
  package static let plateBy = Option(
    .look, "plate-by", "line|word|block", .span, "What gets a plate. Default: line.")
  package static let underline = Option(
    .look, "underline", "PAINT", .span, "A line under the text; text gives it the text's paint.")
  package static let marker = Option(
    .look, "marker", "PAINT", .span, "A highlighter's band behind the text.")

  package static let size = Option(
    .canvas, "size", "SIZE", .clip,
    "WIDTHxHEIGHT, 720p, 1080p, 4k, square, portrait, story, or auto: just large enough for every frame. A batch takes a list with commas. Default: 1920x1080."
  )
  package static let background = Option(
    .canvas, "background", "PAINT|IMAGE", [.clip, .maybePath],
    "A paint, or a PNG, JPEG, WebP or SVG file that covers the canvas. Default: #101828.")
  package static let padding = Option(
    .canvas, "padding", "LENGTH", .clip,
    "The margin round the text. Default: 6% of the shorter side; 2 px with --size auto.")

  package static let safeArea = Option(
    .canvas, "safe-area", "NAME|PATH", [.clip, .maybePath],
    "Keeps text clear of what a channel covers: title, action, story, reels, shorts, tiktok or social."
  )
  package static let over = Option(
    .canvas, "over", "VIDEO", [.clip, .path],
    "Draws over a video, taking its size, rate, length and sound.")
  package static let audio = Option(
    .canvas, "audio", "FILE", [.clip, .path],
    "The sound of an MP4, MOV or WebM. It is cut, with a fade, or padded to the clip's length.")

  package static let scene = Option(
    .scene, "scene", "NAME|PATH", [],
    "A scene from 'textfx scenes', or a scene file. Flags override it.")
  package static let printScene = Option(
    .scene, "print-scene", nil, [],
    "Prints the scene that the flags amount to, and renders nothing.")

  package static let effect = Option(
    .motion, "effect", "NAME|PATH", [.repeats, .span, .maybePath],
    "An effect from 'textfx effects', or a preset file. Several stack.")
  package static let exit = Option(
    .motion, "exit", "NAME|PATH", [.repeats, .span, .maybePath],
    "An entrance, played backwards to end on the last frame.")
  package static let param = Option(
    .motion, "param", "NAME=VALUE", [.repeats, .span],
    "Goes to every effect that has NAME; wave.amplitude=20 goes to one. Every effect has duration.")
  package static let duration = Option(
    .motion, "duration", "TIME", .clip,
    "The clip's length. Default: the longer of a loop's period and delay + entrance + 1.5 s + exit; 3 s if nothing moves."
  )
  package static let effectDuration = Option(
    .motion, "effect-duration", "TIME", .span,
    "The length of an entrance, exit or count, or a loop's period. Default: the effect's own, fitted to the clip."
  )
  package static let delay = Option(
    .motion, "delay", "TIME", .span, "The wait before the effects start.")
  package static let easing = Option(
    .motion, "easing", "EASING", .span, "Replaces the effects' own curves.")
  package static let by = Option(
    .motion, "by", choice(Animator.Unit.names), .span, "Replaces the unit that an effect moves.")
  package static let stagger = Option(
    .motion, "stagger", "TIME", .span, "Replaces the time from one unit to the next.")
  package static let order = Option(
    .motion, "order", choice(Animator.Order.names), .span, "Replaces where the stagger starts.")
  package static let splitJoins = Option(
    .motion, "split-joins", nil, .span, "Lets joined letters, as in Arabic, move apart.")
  package static let fps = Option(
    .motion, "fps", "RATE", .clip,
    "Such as 30, 29.97 or 30000/1001. Default: 30, or 25 if every output is a GIF.")
  package static let seed = Option(
    .motion, "seed", "N", .clip, "Varies all that is random. Default: 0.")
  package static let motionBlur = Option(
    .motion, "motion-blur", "SAMPLES", .clip, "Averages up to 64 moments over half of each frame.")

  package static let output = Option(
    .output, "output", "PATH", .repeats,
    "DIR/, NAME%04d.png, NAME.png (a still), NAME.mp4, .gif, .mov, .webm, .apng, .webp, or -. Default: frames/."
  )
  package static let format = Option(
    .output, "format", choice(Output.StreamFormat.names), [],
    "What -o - writes. rgba is raw, with straight alpha.")
  package static let frames = Option(
    .output, "frames", "A-B", [], "Renders only these frames, B included. They keep their numbers.")
  package static let at = Option(
    .output, "at", "TIME", [], "The moment that a still shows. Default: the text at rest.")
  package static let quality = Option(
    .output, "quality", choice(Quality.names), .clip,
    "Trades time for quality and size. Default: standard.")
  package static let ffmpeg = Option(
    .output, "ffmpeg", "PATH", [], "Default: TEXTFX_FFMPEG, then ffmpeg in PATH.")
  package static let plays = Option(
    .output, "plays", "N|forever", .clip, "How often a GIF, APNG or WebP plays. Default: forever.")
  package static let maxBytes = Option(
    .output, "max-bytes", "BYTES", .clip,
    "A budget such as 150KB or 1MB (1,000,000 bytes) for a GIF, APNG, WebP or MP4.")
  package static let firstFrame = Option(
    .output, "first-frame", "start|rest", .clip,
    "With rest, a GIF, APNG or WebP opens on the text at rest. Default: start.")
  package static let sheet = Option(
    .output, "sheet", "PATH.png", [],
    "Writes a labelled contact sheet of the clip, or of a batch's rows.")
  package static let dryRun = Option(
    .output, "dry-run", nil, [],
    "Checks everything but --max-bytes, legibility too, and writes nothing.")
  package static let strict = Option(
    .output, "strict", nil, [], "Checks legibility, and makes warnings errors.")
  package static let jobs = Option(
    .output, "jobs", "N", [], "Frames to work on at once. Default: the available cores.")
  package static let json = Option(.output, "json", nil, [], "Prints the result as JSON.")
  package static let quiet = Option(
    .output, "quiet", nil, [], "Prints only warnings, errors and what --json asks for.")

  package static let keepGoing = Option(
    .batch, "keep-going", nil, [], "Renders the good rows, and exits 1 if any was bad.")
  package static let force = Option(
    .batch, "force", nil, [], "Renders again the outputs whose inputs have not changed.")
  package static let shard = Option(
    .batch, "shard", "K/N|auto", [],
    "Renders every Nth row, from row K. auto reads a Slurm array; auto/N a Kubernetes indexed job.")
  package static let manifest = Option(
    .batch, "manifest", "PATH", [], "Writes what became of each row, as JSON.")
  package static let review = Option(
    .batch, "review", "PATH.html", [],
    "Writes a page that plays every result beside its text and warnings.")
  package static let delimiter = Option(
    .batch, "delimiter", "CHARACTER", [], "Such as ; or tab. Default: detected.")
  package static let encoding = Option(
    .batch, "encoding", "NAME", [],
    "The data or caption file's encoding, such as shift_jis. Default: UTF-8, UTF-16 or Windows-1252, as detected."
  )

  package static let captionStyle = Option(
    .captions, "style", "NAME|PATH", [],
    "A style from 'textfx styles', or a style file. Default: plain.")
  package static let maxWords = Option(
    .captions, "max-words", "N", [], "The most words on a page. Default: the style's own.")
  package static let offset = Option(
    .captions, "offset", "TIME", [], "Shows the captions later or, if negative, earlier.")

  package static let source = Option(.listing, "source", nil, [], "Prints the preset's file.")
}
