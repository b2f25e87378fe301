import Document
import Raster
import Support
import Typesetting
import Values

/// Captions cut into pages of one steady size. Each page is an ordinary text layer, made when it is
/// wanted.
struct CaptionPages: Sendable {
  /// The words that are shown together.
  struct Page: Sendable {
    /// Its index in the transcript.
    let cue: Int
    let words: [Word]
  }

  /// A word that does not fit on a line, and the size at which it would.
  private struct LongWord {
    let text: String
    let size: Double
    let place: Place
  }

  /// Room for strokes, plates and words that grow, in ems on each side.
  private static let margin = Point(x: 0.4, y: 0.15)

  let captions: Captions
  private(set) var room: Room
  private(set) var pages: [Page] = []
  private(set) var warnings: [Problem] = []
  private var style: Style
  /// For each cue.
  private var directions: [Direction] = []

  init(_ captions: Captions, style: Style, room: Room, context: ComposerContext) throws {
    guard let canvas = context.canvas.size else {
      throw Problem("captions need a canvas of fixed size", remedy: .useFixedCanvas)
    }
    self.captions = captions
    self.style = style
    self.room = room
    if style.lang == nil, let tag = captions.transcript.language {
      self.style.lang = (try? Language(parsing: tag)).map { Located($0) }
    }
    directions = cueDirections()

    let wanted = try context.canvas.fontSize(of: style) ?? Defaults.captionFontSize(on: canvas)
    leaveMargin(forFontSize: wanted)
    let longest = try paginate(at: wanted, context: context)
    guard let longest, style.overflow?.value ?? .shrink == .shrink else { return }
    _ = try paginate(at: longest.size, context: context)
    if longest.size < 0.6 * wanted {
      let cause =
        "the long word \(longest.text.quoted) makes all captions as small as "
        + "\(longest.size.text()) px"
      warnings.append(Problem(cause, fix: "Shorten or divide it.", at: longest.place))
    }
  }

  /// The number of words whose times are estimates.
  var estimatedWords: Int { pages.reduce(0) { $0 + $1.words.count(where: \.isEstimated) } }

  func cue(of page: Page) -> Cue { captions.transcript.cues[page.cue] }

  func place(ofCue index: Int) -> Place {
    .named("\(captions.transcript.name):\(captions.transcript.cues[index].line)")
  }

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
    var longest: LongWord?
    var pages: [Page] = []
    for (index, cue) in captions.transcript.cues.enumerated() {
      let words = cue.words(language: style.lang?.value)
      let paginator = Paginator(cue: cue, words: words, mostWords: captions.mostWords) {
        [self] range in
        let page = Page(cue: index, words: Array(words[range]))
        guard let typesetter = try typesetter(for: page, context: context),
          !fitter.fits(typesetter, at: size)
        else { return true }
        guard range.count == 1 else { return false }
        let fitting = fitter.largestSize(for: typesetter, upTo: size) ?? 1
        if fitting < longest?.size ?? size {
          let text = cue.text(of: words[range.lowerBound])
          longest = LongWord(text: text, size: fitting, place: place(ofCue: index))
        }
        return false
      }
      let ranges = try locating(at: place(ofCue: index)) { try paginator.pages() }
      pages += ranges.map { Page(cue: index, words: Array(words[$0])) }
    }
    self.pages = pages
    return longest
  }

  private func typesetter(for page: Page, context: ComposerContext) throws -> Typesetter? {
    let text = try StyledLayer(layer(of: page), context: context).text
    return try text?.typesetterAtRest(alignment: 0, rate: context.format.rate)
  }

  func layer(of page: Page) -> Layer {
    var style = style
    if style.direction == nil { style.direction = Located(directions[page.cue]) }
    let place = place(ofCue: page.cue)
    return Layer(.text(cue(of: page).text(ofPage: page.words, at: place)), style: style, at: place)
  }
}

extension Cue {
  /// Each word is a style of its own, so that the layout's words are the spoken ones.
  fileprivate func text(ofPage words: [Word], at place: Place) -> RichText {
    var text = RichText(spans: [], at: place)
    let end = words[words.count - 1].units.upperBound
    for (number, word) in words.enumerated() {
      for stretch in word.units.chunked(by: { emphasis[$0] == emphasis[$1] }) {
        var span = RichText.SpanStyle(parent: 0)
        span.word = number
        if emphasis[stretch[0]].contains(.bold) { span.style.weight = Located(.bolder) }
        if emphasis[stretch[0]].contains(.italic) { span.style.italic = Located(true) }
        let shown = stretch.compactMap { shownUnit(at: $0, pageEnd: end) }
        text.spans.append(.init(String(decoding: shown, as: UTF16.self), style: text.styles.count))
        text.styles.append(span)
      }
    }
    return text
  }

  /// The author's line breaks were made for another width. Only those between two speakers are
  /// kept.
  private func shownUnit(at offset: Int, pageEnd: Int) -> UInt16? {
    let unit = units[offset]
    guard unit.isBlank else { return unit }
    guard offset > 0, offset + 1 < pageEnd else { return nil }

    let before = units[offset - 1]
    let after = units[offset + 1]
    let isBetweenSpeakers = "-–—>".utf16.contains(after) || ":]".utf16.contains(before)
    if unit == .space || isBetweenSpeakers { return unit }
    // In Thai and its neighbours a space parts phrases. Chinese and Japanese have none at all.
    let firstCJKUnit: UInt16 = 0x3000
    return before >= firstCJKUnit && before.isUnspaced && after.isUnspaced ? nil : .space
  }
}
