import Document
import Raster
import Support
import Transcripts
import Typesetting
import Values

/// Captions cut into pages of one steady size. Each page is an ordinary text layer, made when it is
/// wanted.
struct CaptionPages: Sendable {
  /// A word that does not fit on a line, and the size at which it would.
  private struct LongWord {
    let text: String
    let size: Double
    let place: Place
  }

  /// Room for strokes, plates and words that grow, in ems on each side.
  private static let margin = Point(x: 0.4, y: 0.15)

  let captions: Captions
  var room: Room
  private(set) var pages: [CaptionPage] = []
  private(set) var findings: [Problem] = []
  /// That of each page.
  private(set) var style: Style
  /// For each cue.
  private var directions: [Direction] = []
  private var keywords: [[KeywordFinder.Find]] = []

  init(_ captions: Captions, style: Style, room: Room, context: ComposerContext) throws {
    guard let canvas = context.canvas.size else {
      throw Problem("captions need a canvas of fixed size", remedy: .useFixedCanvas)
    }
    self.captions = captions
    self.style = style
    self.room = room
    // These move the layer as a whole.
    self.style.animate = nil
    self.style.shader = []
    self.style.blur = nil
    self.style.rotation = nil
    if style.lang == nil { self.style.lang = captions.transcript.language.map { Located($0) } }
    directions = cueDirections()
    let finder = KeywordFinder(style.keyword.map(\.value), language: self.style.lang?.value)
    keywords = captions.transcript.cues.map(finder.finds)

    let wanted = try context.canvas.fontSize(of: style) ?? Defaults.captionFontSize(on: canvas)
    leaveMargin(forFontSize: wanted)
    let longest = try paginate(at: wanted, context: context)
    guard let longest, style.overflow?.value ?? .shrink == .shrink else { return }
    _ = try paginate(at: longest.size, context: context)
    if longest.size < 0.6 * wanted {
      let cause =
        "the long word \(longest.text.quoted) makes all captions as small as "
        + "\(longest.size.text()) px"
      findings.append(Problem(cause, fix: "Shorten or divide it.", at: longest.place))
    }
  }

  /// The number of words whose times are estimates.
  var estimatedWords: Int { pages.reduce(0) { $0 + $1.words.count(where: \.isEstimated) } }

  /// One list of keywords may serve many videos, so this is no warning.
  var noteOnAbsentKeywords: Problem? {
    let found = Set(keywords.joined().map(\.keyword))
    let absent = style.keyword.map(\.value).filter { !found.contains(KeywordFinder.form(of: $0)) }
    guard !absent.isEmpty else { return nil }
    let named = absent.prefix(10).map(\.quoted).listed(with: "or")
    return Problem("no caption has the keyword \(named)")
  }

  func cue(of page: CaptionPage) -> Cue { captions.transcript.cues[page.cue] }

  private mutating func leaveMargin(forFontSize size: Double) {
    room.rect = room.rect.insetBy(
      dx: min(Self.margin.x * size, room.width / 4), dy: min(Self.margin.y * size, room.height / 4))
    room.isDefault = false
  }

  /// A cue that starts with a foreign name still runs as the talk does.
  private func cueDirections() -> [Direction] {
    let cues = captions.transcript.cues
    let own = cues.map { Direction(of: $0.units) }
    let isMostlyRightToLeft = own.count { $0 == .rtl } * 2 >= cues.count
    let prevailing = style.lang?.value.direction ?? (isMostlyRightToLeft ? .rtl : .ltr)
    return zip(cues, own).map { cue, own in
      Direction.imposed(on: cue.units, amid: prevailing) ?? own
    }
  }

  /// Cuts the pages for a size. Returns the word that needs the smallest size, if any needs less.
  private mutating func paginate(at size: Double, context: ComposerContext) throws -> LongWord? {
    let roundedSize = (size * 1000).rounded() / 1000
    style.fontSize = Located(Dimension(roundedSize), at: style.fontSize?.place)
    var fitter = try TextBox(style, in: room, on: context.canvas).fitter
    // Another page reads better than a hyphen.
    fitter.hyphenatesToSaveLines = false
    let mostLines = style.maxLines?.value
    var longest: LongWord?
    var pages: [CaptionPage] = []
    for (index, cue) in captions.transcript.cues.enumerated() {
      let words = cue.joiningRuby(in: cue.words(language: style.lang?.value))
      let place = captions.transcript.place(of: cue)
      func page(of part: Paginator.Part) -> CaptionPage {
        CaptionPage(
          cue: index, words: Array(words[part.words]), keepsLines: part.keepsLines,
          mostLines: mostLines.map { $0 * part.languageCount })
      }
      let paginator = Paginator(cue: cue, words: words, style: style) { [self] part in
        let candidate = page(of: part)
        fitter.maxLines = candidate.mostLines ?? .max
        guard let typesetter = try typesetter(for: candidate, context: context),
          !fitter.fits(typesetter, at: size)
        else { return true }
        guard part.words.count == 1 else { return false }
        let fitting = fitter.largestSize(for: typesetter, upTo: size) ?? 1
        if fitting < longest?.size ?? size {
          let text = cue.text(of: words[part.words.lowerBound])
          longest = LongWord(text: text, size: fitting, place: place)
        }
        return false
      }
      pages += try locating(at: place) { try paginator.pages() }.map(page)
    }
    self.pages = pages
    return longest
  }

  private func typesetter(for page: CaptionPage, context: ComposerContext) throws -> Typesetter? {
    let text = try StyledLayer(layer(of: page), context: context).text
    return try text?.typesetterAtRest(alignment: 0, rate: context.format.rate)
  }

  func text(of page: CaptionPage) -> PageText {
    PageText(of: page, in: cue(of: page), keywords: keywords[page.cue])
  }

  func layer(of page: CaptionPage) -> Layer {
    let text = text(of: page)
    var style = style
    style.maxLines = page.mostLines.map { Located($0, at: style.maxLines?.place) }
    if style.direction == nil {
      style.direction = direction(of: page, text: text).map { Located($0) }
    }
    let place = captions.transcript.place(of: cue(of: page))
    let paint = style.keywordColor ?? Located(.color(Defaults.keywordColor))
    return Layer(.text(text.richText(keywordPaint: paint, at: place)), style: style, at: place)
  }

  /// Nil if the page's lines differ, so that each takes its own.
  private func direction(of page: CaptionPage, text: PageText) -> Direction? {
    let ofCue = directions[page.cue]
    guard page.keepsLines else { return ofCue }
    let ofLines = text.lines.map { Direction.imposed(on: $0, amid: ofCue) ?? Direction(of: $0) }
    return Set(ofLines).count == 1 ? ofLines[0] : nil
  }
}
