import Raster
import Support
import Typesetting
import Values

/// What a layer, or a span of its text, says of itself.
package typealias Style = KeyedValues<LayerKeys>

/// The keys of a layer. Those outside the group `layer` are flags too.
@usableFromInline package final class LayerKeys: KeySet {
  @usableFromInline package static let keys = LayerKeys()
  @usableFromInline package static let options = declaredOptions()

  // MARK: Text

  package let text = Key(
    .text, "text", .text("TEXT", .words), .textOnly,
    help: """
      The text, as with the argument. It is drawn literally. With neither text nor -o, render \
      draws a sample and says so.
      """)
  package let textFile = Key(
    .text, "text-file", .text("PATH"), .path, .textOnly,
    help: "Reads the text from a file, or from standard input for -.")
  package let markup = Key(
    .text, "markup", .toggle, .textOnly, .inherited,
    help: #"""
      Reads **bold**, *italic*, \n, backslash escapes and spans such as \#
      [word]{color=#f50 effect=float}.
      """#)
  package let count = Key(
    .text, "count", .countRange, .textOnly,
    help: "Counts in the place of {{count}}, with as many decimals as FROM or TO has.")
  package let countFormat = Key(
    .text, "count-format", .numberFormat, .textOnly, .needs(.count),
    help: """
      number, plain, compact, percent, currency:EUR, mm:ss or hh:mm:ss, as --lang writes it. \
      Default: number.
      """)

  // MARK: Type

  package let font = ListKey(
    .type, "font", .text("NAME|PATH"), .span, .maybePath, .textOnly,
    help: """
      A family, a face or a file. More than one give a fallback order. Default: Inter, else the \
      system's sans-serif.
      """)
  package let fontSize = Key(
    .type, "font-size", .length, .span, .textOnly,
    help: """
      Default: the largest that fits, up to a sixth of the canvas's shorter side; 96 with --size \
      auto.
      """)
  package let minFontSize = Key(
    .type, "min-font-size", .length.withoutEms, .textOnly,
    help: "Lets the text shrink to this size and no further. Default in a row or column: 8 px.")
  package let weight = Key(
    .type, "weight", .weight, .span, .textOnly,
    help: "1 to 1000, or a name such as light or bold. Default: regular, or the named face's own.")
  package let italic = Key(
    .type, "italic", .toggle, .span, .textOnly,
    help: "Uses the italic face.")
  package let fontWidth = Key(
    .type, "font-width", .fontWidth, .span, .textOnly,
    help: "A percentage, or a name such as condensed or expanded.")
  package let axis = ListKey(
    .type, "axis", .axis, .span, .object, .textOnly,
    help: "Sets a variable font's axis, such as wght=650.")
  package let feature = ListKey(
    .type, "feature", .feature, .span, .textOnly,
    help: "Turns an OpenType feature on (tnum), off (-calt), or to a number (salt=2).")
  package let lang = Key(
    .type, "lang", .language, .span, .textOnly,
    help: "The text's language, such as ja or pt-BR. It is never taken from the environment.")
  package let direction = Key(
    .type, "direction", .direction, .textOnly,
    help: """
      Default: auto, by each paragraph's first letter; or rtl, if --lang and any of its words are.
      """)
  package let writingMode = Key<WritingMode>(
    .type, "writing-mode", .choice, .textOnly,
    help: "vertical sets the text in columns, from right to left. Default: horizontal.")
  package let align = Key<Alignment>(
    .type, "align", .choice,
    help: """
      start and end follow the direction. justify stretches all lines of a paragraph but the \
      last. Default: center.
      """)
  package let valign = Key<VerticalAlignment>(
    .type, "valign", .choice,
    help: "Default: middle.")
  package let lineSpacing = Key(
    .type, "line-spacing", .lineSpacing, .textOnly,
    help: """
      A bare number from 0.5 to 4 multiplies the font's line height. Any other length is added \
      between lines.
      """)
  package let letterSpacing = Key(
    .type, "letter-spacing", .signedLength, .span, .textOnly,
    help: "Added between letters, except joined ones.")
  package let wordSpacing = Key(
    .type, "word-spacing", .signedLength, .span, .textOnly,
    help: "Added to each space.")
  package let letterCase = Key<LetterCase>(
    .type, "case", .choice, .span, .textOnly,
    help: "Changes the letters' case, by the rules of --lang. Default: none.")
  package let sup = Key(
    .layer, "sup", .toggle, .span, .textOnly,
    help: "Makes a span smaller, with its top at the cap height, as for the cents of a price.")
  package let ruby = Key(
    .layer, "ruby", .reading, .span, .textOnly,
    help: "A span's reading, in small letters above it or to its right, as in [東京]{ruby='とうきょう'}.")
  package let upright = Key(
    .layer, "upright", .toggle, .span, .textOnly,
    help: "Sets a span of a few digits or letters side by side in a column of vertical text.")
  package let swap = Key(
    .layer, "swap", .swapWords, .span, .textOnly,
    help: "Words that take turns with a span's own, as in [faster]{swap='safer|together'}.")
  package let arc = Key(
    .type, "arc", .arc, .textOnly,
    help: "Bends the text: upwards into an arch or, if negative, into a smile. 360 is a ring.")
  package let textPath = Key(
    .type, "text-path", .rail, .textOnly,
    help: "Sets the text on an SVG path, in pixels of the canvas or the box. align places it.")
  package let trim = Key<Trim>(
    .type, "trim", .choice, .textOnly,
    help: """
      cap measures from the cap height to the baseline, and spaces the lines by the first font, \
      whatever font a script falls back to. Default: none.
      """)
  package let maxWidth = Key(
    .type, "max-width", .length, .only([.text, .picture, .video]),
    help: """
      The width to wrap at. Default: the canvas less its padding. In a row or column, it also \
      limits a picture.
      """)
  package let maxLines = Key(
    .type, "max-lines", .integer(in: 1...Limits.characters), .textOnly,
    help: "The most lines that the text may take.")
  package let wrap = Key<Wrap>(
    .type, "wrap", .choice, .textOnly,
    help: "Default: balance, which evens out the lines.")
  package let hyphenate = Key(
    .type, "hyphenate", .toggle, .span, .textOnly,
    help: "Breaks words that do not fit, by the dictionary of --lang.")
  package let breakWords = Key(
    .type, "break-words", .toggle, .textOnly,
    help: "Breaks a word that is wider than its line, such as a URL, where no dictionary does.")
  package let keepPhrases = Key(
    .type, "keep-phrases", .toggle, .textOnly,
    help: "Keeps Japanese words on one line with their particles, as in a headline.")
  package let overflow = Key<Overflow>(
    .type, "overflow", .choice, .textOnly,
    help: "For text that does not fit. ellipsis cuts off its end, with a note. Default: error.")
  package let missingGlyph = Key<MissingGlyphPolicy>(
    .type, "missing-glyph", .choice, .textOnly,
    help: "For a character that no font has. Default: error.")

  // MARK: Look

  package let color = Key(
    .look, "color", .paint, .span, .inherited,
    help: """
      The letters' paint; transparent with --stroke is hollow. Default: white. On a picture, it is \
      an SVG's currentColor.
      """)
  package let stroke = Key(
    .look, "stroke", .length, .span, .outlinesOnly,
    help: "The width of an outline, which lies outside the letter.")
  package let strokeColor = Key(
    .look, "stroke-color", .paint, .span, .outlinesOnly, .needs(.stroke),
    help: "Default: black.")
  package let shadow = ListKey(
    .look, "shadow", .shadows, .span,
    help: "As CSS text-shadow. The first lies on top.")
  package let glow = Key(
    .look, "glow", .blurRadius, .span,
    help: "The radius of a glow.")
  package let glowColor = Key(
    .look, "glow-color", .paintOrOwn, .span, .needs(.glow),
    help: "Default: the text's own paint.")
  package let plate = Key(
    .look, "plate", .paintOrOwn, .span,
    help: "A rounded box behind each line or span.")
  package let platePadding = Key(
    .look, "plate-padding", Grammar.signedLength.pair("a padding", like: "0.1em 0.4em"),
    .span, .needs(.plate),
    help: """
      One length, or two as in CSS. Default: '0.08em 0.35em'; with --trim cap, '0.5em 0.6em'.
      """)
  package let plateRadius = Key(
    .look, "plate-radius", .length, .span, .needs(.plate),
    help: "Default: 0.2em.")
  package let plateBy = Key<Animator.Unit>(
    .look, "plate-by", .choice(among: [.line, .word, .block]), .span, .needs(.plate),
    help: "What gets a plate. Default: line.")
  package let underline = Key(
    .look, "underline", .paintOrOwn, .span,
    help: "A line under the text; text gives it the text's paint.")
  package let strike = Key(
    .look, "strike", .paintOrOwn, .span, .textOnly,
    help: "A line through the text, as for a former price; text gives it the text's paint.")
  package let marker = Key(
    .look, "marker", .paintOrOwn, .span,
    help: "A highlighter's band behind the text.")

  package let shader = ListKey(
    .look, "shader", .presetName, .maybePath, .preset(.shaders), .structure,
    help: """
      A shader from 'textfx shaders', or its file, that the finished layer goes through; in a scene, \
      also an object. Several run in order.
      """)
  package let blur = Key(
    .layer, "blur", .blurRadius.withoutEms,
    help: "Blurs the finished layer, as CSS's filter: blur() does.")
  package let backdropBlur = Key(
    .layer, "backdrop-blur", .blurRadius.withoutEms,
    help:
      "Blurs what lies behind a shape, a picture, a group's panel, or a text's plate or letters.")

  // MARK: Motion

  package let effect = ListKey(
    .motion, "effect", .presetName, .span, .maybePath, .preset(.effects), .structure,
    help: """
      An effect from 'textfx effects', or a preset file; in a scene, also an object. Several stack.
      """)
  package let exit = ListKey(
    .motion, "exit", .presetName, .span, .maybePath, .preset(.effects), .structure,
    help: "An entrance, played backwards to end on the last frame.")
  package let param = ListKey(
    .motion, "param", .assignment(like: "amplitude=0.2em"), .span, .object,
    help: """
      Goes to every effect and shader that has NAME; wave.amplitude=20 goes to one. Every effect has \
      duration.
      """)
  package let effectDuration = Key(
    .motion, "effect-duration", .effectLength, .span, .needs(.motion),
    help: """
      The length of an entrance, exit or count, or a loop's period. Default: the effect's own, \
      fitted to the clip.
      """)
  package let delay = Key(
    .motion, "delay", .time, .span, .needs(.motion),
    help: "The wait before the effects start.")
  package let easing = Key(
    .motion, "easing", .easing, .span, .needs(.motion),
    help: "Replaces the effects' own curves.")
  package let by = Key<Animator.Unit>(
    .motion, "by", .choice, .span, .needs(.motion),
    help: "Replaces the unit that an effect moves.")
  package let stagger = Key(
    .motion, "stagger", .time, .span, .needs(.motion),
    help: "Replaces the time from one unit to the next. On a group, from one layer to the next.")
  package let order = Key<Animator.Order>(
    .motion, "order", .choice, .span, .needs(.motion),
    help: "Replaces where the stagger starts.")
  package let splitJoins = Key(
    .motion, "split-joins", .toggle, .span, .needs(.motion),
    help: "Lets joined letters, as in Arabic, move apart.")
  package let animate = Key(
    .layer, "animate", .motion, .structure,
    help: """
      Moves the layer as one, over all its time: x, y, scale, scale-x, scale-y, rotation, flip-x, \
      flip-y, opacity, blur, wipe, color, and a picture's zoom.
      """)
  package let rotation = Key(
    .layer, "rotation", .rotation,
    help: "Turns the layer clockwise about its middle. Default: 0.")

  // MARK: Captions

  package let captions = Key(
    .captions, "captions", .text("PATH"), .path,
    help: "Makes a captions layer of an SRT, WebVTT or ASS file, or of a speech service's JSON.")
  package let captionStyle = Key(
    .captions, "caption-style", .presetName, .maybePath, .preset(.captions), .textOnly,
    .needs(.captions),
    help: "A style from 'textfx styles', or a style file. Default: plain.")
  package let script = Key(
    .captions, "script", .text("PATH"), .path, .textOnly, .needs(.captions),
    help: "A text file with the right wording, which takes the times of the recognized words.")
  package let maxWords = Key(
    .captions, "max-words", .integer(in: 1...1000), .textOnly, .needs(.captions),
    help: "The most words on a page. Default: the style's own.")
  package let lineBreaks = Key<LineBreaks>(
    .captions, "line-breaks", .choice, .textOnly, .needs(.captions),
    help: """
      What becomes of the file's line breaks. Default: auto, which keeps those of a cue without \
      word times if they fit.
      """)
  package let offset = Key(
    .captions, "offset", .signedTime, .textOnly, .needs(.captions),
    help: "Shows the captions later or, if negative, earlier.")
  package let keyword = ListKey(
    .captions, "keyword", .text("WORD"), .textOnly, .needs(.captions),
    help: "Colours a word or a phrase wherever it stands whole, in any case.",
    check: Limits.check(keywords:))
  package let keywordColor = Key(
    .captions, "keyword-color", .paint, .textOnly, .needs(.captions),
    help: "Default: the style's own, or yellow.")

  // MARK: Checks

  package let allow = ListKey(
    .layer, "allow", .waiver, .inherited,
    help:
      "Waives a finding for this layer, or for the texts of this group, as --allow does for all.")

  // MARK: What a layer is

  package let id = Key(
    .layer, "id", .text("NAME"),
    help: "Names the layer, for other layers and for a scene that extends this one.")
  package let style = ListKey(
    .layer, "style", .text("NAME"),
    help: "A style from the scene's styles. The layer's own keys win.")
  package let image = Key(
    .layer, "image", .text("PATH"), .path, .makes(.picture),
    help: "Makes a picture layer of a PNG, JPEG, WebP, AVIF, HEIC or SVG file, or of its URL.")
  package let video = Key(
    .layer, "video", .text("PATH"), .path, .makes(.video),
    help:
      "Makes a video layer of a video, GIF or APNG file. It is placed and sized as a picture is.")
  package let from = Key(
    .layer, "from", .time, .only([.video]),
    help: "Where in its file a video starts. Default: 0.")
  package let loop = Key(
    .layer, "loop", .toggle, .only([.video]),
    help: "At its end, a video goes on from the file's start. Otherwise it holds its last frame.")
  package let volume = Key(
    .layer, "volume", .volume, .only([.video]),
    help: "Mixes a video's sound in: 1 is as loud as in the file, and 4 the most. Default: 0.")
  package let fit = Key<PictureFit>(
    .layer, "fit", .choice, .only([.picture, .video]),
    help: """
      Whether a picture or video lies inside its box or fills it. With auto, a cut-out or a product \
      on a plain ground is cropped and lies inside, and any other fills. Default: contain.
      """)
  package let crop = Key<PictureCrop>(
    .layer, "crop", .choice, .only([.picture]),
    help: """
      With ink, cuts off a picture's clear or plain margins. With logo, a plain ground keeps a slim \
      border.
      """)
  package let focus = ListKey(
    .layer, "focus", Grammar.percentage.or("auto").shown(as: "[X, Y]|auto"),
    .only([.picture, .video]),
    .needs(.cover), .tuple(count: 2, example: "x and y in percent, such as [30, 20],"),
    help: """
      The point of a picture that cover keeps as near the middle of the box as it can, in percent \
      from the top left. With auto it is the subject. Default: [50, 50].
      """,
    check: { _ = try Focus($0) })
  package let shape = Key<Shape>(
    .layer, "shape", .choice, .makes(.rectangle),
    help: "Makes a shape layer, which color, stroke, shadow and glow paint.")
  package let path = Key(
    .layer, "path", .pathData, .only([.path]),
    help: "The SVG path data of the shape path, which is fitted to the room in proportion.")
  package let points = ListKey(
    .layer, "points", .number.shown(as: "LIST"), .only([.line, .area]),
    help: "The numbers that the shapes line and area go through, stretched to the room.",
    check: Limits.check(points:))
  package let qr = Key(
    .layer, "qr", .text("TEXT", .address), .makes(.qr),
    help: "Makes a QR code of a text, on white and with its quiet zone. color paints its squares.")
  package let waveform = Key<WaveformStyle>(
    .layer, "waveform", .choice, .makes(.waveform),
    help: "Makes a layer that shows the clip's sound. It is painted as a shape is.")
  package let radius = Key(
    .layer, "radius", .length.withoutEms, .only([.picture, .video, .rectangle, .group]),
    help: "Rounds the corners of a picture, a video, a rectangle or a group.")
  package let opacity = Key(
    .layer, "opacity", .opacity,
    help: "From 0 to 1, for the layer as a whole. Default: 1.")
  package let mask = ListKey(
    .layer, "mask", .text("ID"),
    help: "Shows the layer only where that layer has ink. That one is not drawn itself.")
  package let blend = Key<BlendMode>(
    .layer, "blend", .choice,
    help: "How the layer's colours mix with those behind it, as in CSS. Default: normal.")

  // MARK: Whether it is there

  package let when = Key(
    .layer, "when", .text("EXPRESSION"),
    help: "Leaves the layer or card out unless this holds, such as \"aspect > 2\".")
  package let `repeat` = Key(
    .layer, "repeat", .text("VARIABLE"),
    help: "Makes a copy of the layer or card for each item of a list.")
  package let shorter = ListKey(
    .layer, "shorter", .text("TEXT", .words), .only([.text]),
    help: "Texts to take, in order, if the text does not fit at its min-font-size.")
  package let optional = Key(
    .layer, "optional", .toggle,
    help: "Lets the layer go if there is no room for it.")

  // MARK: Groups

  package let layout = Key<GroupLayout>(
    .layer, "layout", .choice, .groupOnly,
    help: "Lines a group's layers up. Without it, they are placed as a scene's are.")
  package let spacing = Key(
    .layer, "spacing", .length.withoutEms, .groupOnly, .needs(.layout),
    help: "The distance between the layers of a row or column. Default: 0.")
  package let padding = Key(
    .layer, "padding", .sides, .groupOnly,
    help: "The margin inside a group: one to four lengths, as in CSS. Default: 0.")
  package let justify = Key<Justification>(
    .layer, "justify", .choice, .groupOnly, .needs(.layout),
    help: "Where the layers lie along a row or column. Default: center.")
  package let alignItems = Key<ItemAlignment>(
    .layer, "align-items", .choice, .groupOnly, .needs(.layout),
    help: "Where each layer lies across it. Default: center.")
  package let background = Key(
    .layer, "background", .backdrop, .maybePath, .groupOnly,
    help: "The paint or picture of a group's panel, which radius, stroke and shadow dress.")
  package let clip = Key(
    .layer, "clip", .toggle, .groupOnly,
    help: "Cuts a group's layers off at its edge.")
  package let sameSize = Key(
    .layer, "same-size", .toggle, .groupOnly,
    help: "Gives all texts of a group one font size.")
  package let paginate = Key(
    .layer, "paginate", .toggle, .groupOnly, .needs(.layout),
    help: "Moves the layers that a row or column has no room for on to copies of its card.")

  // MARK: Where it is

  package let box = ListKey(
    .layer, "box", .signedLength.withoutEms.shown(as: "[X, Y, WIDTH, HEIGHT]"),
    .tuple(count: 4, example: #"x, y, width and height, such as ["8%", "20%", "84%", "40%"],"#),
    help: """
      The layer's room. Percentages are of the safe area, if there is one. Default: the canvas \
      less its padding.
      """,
    check: { _ = try Box($0) })
  package let width = Key(
    .layer, "width", .length.withoutEms,
    help: """
      Narrows the room, by align. A percentage is of the width of the group, the safe area or the \
      canvas.
      """)
  package let height = Key(
    .layer, "height", .length.withoutEms,
    help: "Lowers the room, by valign. A percentage is as for width, but of the height.")
  package let ratio = Key(
    .layer, "ratio", .ratio,
    help: "The width over the height, such as 1 or 16/9.")
  package let grow = Key(
    .layer, "grow", .share,
    help: "The layer's share of the room in a row or column, as CSS's flex: N.")
  package let below = ListKey(
    .layer, "below", .text("ID"),
    help: "Puts the layer under what those layers show, aligned as they are.")
  package let above = ListKey(
    .layer, "above", .text("ID"),
    help: "Puts the layer over them.")
  package let leftOf = ListKey(
    .layer, "left-of", .text("ID"),
    help: "Puts the layer to their left, as tall as they are.")
  package let rightOf = ListKey(
    .layer, "right-of", .text("ID"),
    help: "Puts the layer to their right, as tall as they are.")
  package let around = ListKey(
    .layer, "around", .text("ID"),
    help: "Makes the layer's room enclose them, as a panel does.")
  package let gap = Key(
    .layer, "gap", Grammar.signedLength.withoutEms.pair("a gap", like: "2% 4%").shown(as: "LENGTH"),
    help: "The distance from those layers; for around, also 'Y X'. Default: 2%.")
  package let stack = Key(
    .layer, "stack", .toggle,
    help: "Moves this layer and all that are placed on it up or down as one block, by valign.")

  // MARK: When it is there

  package let start = Key(
    .layer, "start", .signedTime,
    help: """
      When the layer appears. A negative time counts from the end; with after or with, it is an \
      offset.
      """)
  package let end = Key(
    .layer, "end", .signedTime,
    help: "When its exit has ended. A negative time counts from the end. Default: the end.")
  package let after = Key(
    .layer, "after", .text("ID"),
    help: "Starts at that layer's end or, if it has none, once it has entered.")
  package let with = Key(
    .layer, "with", .text("ID"),
    help: "Starts and ends with that layer. A negative end counts from that layer's.")
}

extension Option.Trait {
  fileprivate static let textOnly = only([.text])
  fileprivate static let groupOnly = only([.group])
  /// A picture has no outline to stroke.
  fileprivate static let outlinesOnly = only(
    LayerKind.allCases.filter { ![.picture, .video, .qr].contains($0) })
}

extension Style {
  /// Whether `allow` waives a finding.
  package func allows(_ code: FindingCode?) -> Bool { self.allow.contains { $0.value == code } }
}

extension Limits {
  fileprivate static func check(points: [Located<Double>]) throws {
    let most = 1000
    guard points.count > most else { return }
    throw exceeded(
      "the shape has \(points.count.grouped) points", limit: most.grouped, at: points[0].place)
  }
}
