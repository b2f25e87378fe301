import Effects
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// Captions cut into pages of one steady size. Each page is an ordinary text layer, made when it is wanted.
struct CaptionPages: Sendable {
  private struct Page: Sendable {
    let cue: Int
    let words: [Word]
    var frames = 0..<0
  }

  private typealias LongWord = (word: String, size: Double, place: Place)

  /// Room for strokes, plates and words that grow, in ems on each side.
  private static let margin = Point(x: 0.4, y: 0.15)
  /// A page stays this long after its last word, unless the next one comes.
  private static let linger = 0.3

  private let captions: Captions
  private let context: LayerContext
  private let effect: Effect
  private var settings: Settings
  private var room: Room
  private var directions: [Direction] = []
  private var pages: [Page] = []
  private(set) var estimatedWords = 0

  init(_ captions: Captions, context: LayerContext) throws {
    guard let canvas = context.canvas.size else {
      throw Problem("captions need a canvas of fixed size", fix: "Leave out --size auto.")
    }
    (self.captions, self.context, settings, effect) = (
      captions, context, captions.layer, try captions.effect(canvas: canvas)
    )
    if settings[.lang] == nil, let tag = captions.transcript.language,
      (try? Language(parsing: tag)) != nil
    {
      settings.add(Setting(tag, at: nil), for: .lang)
    }
    if settings[.valign] == nil { settings.add(Setting("bottom", at: nil), for: .valign) }
    let wanted = try TextBox.fontSize(settings, canvas: canvas) ?? (0.055 * canvas.shorterSide)
    room = try Room(settings, on: context.canvas, relation: nil, spare: nil, bleeds: false)
    (room.rect, room.isDefault) = (
      room.rect.insetBy(
        dx: min(Self.margin.x * wanted, room.width / 4),
        dy: min(Self.margin.y * wanted, room.height / 4)), false
    )
    let cues = captions.transcript.cues
    let own = cues.map { Direction(of: $0.units) }
    let prevailing =
      try settings.value(.lang, Language.init(parsing:))?.direction
      ?? (own.count { $0 == .rtl } * 2 >= cues.count ? .rtl : .ltr)
    directions = zip(cues, own).map { Direction.imposed(on: $0.units, amid: prevailing) ?? $1 }

    let tightest = try paginate(at: wanted)
    if let tightest, try settings.choice(.overflow) ?? .shrink == Overflow.shrink {
      _ = try paginate(at: tightest.size)
      if tightest.size < 0.6 * wanted {
        context.resources.warnings.add(
          "the long word \(tightest.word.quoted) makes all captions as small as \(tightest.size.text()) px",
          fix: "Shorten or divide it.",
          at: tightest.place)
      }
    }
    schedule()
  }

  private func place(ofCue index: Int) -> Place {
    .named("\(captions.transcript.name):\(captions.transcript.cues[index].line)")
  }

  /// Returns the size at which every single word would fit, if one does not.
  private mutating func paginate(at size: Double) throws -> LongWord? {
    settings.replace(.fontSize, with: [Setting(size.text(), at: settings[.fontSize]?.place)])
    let (fitter, language) = (
      try TextBox(settings, in: room, on: context.canvas).fitter,
      try settings.value(.lang, Language.init(parsing:))
    )
    var (tightest, pages): (LongWord?, [Page]) = (nil, [])
    for (index, cue) in captions.transcript.cues.enumerated() {
      let words = cue.words(language: language)
      let paginator = Paginator(cue: cue, words: words, mostWords: captions.mostWords) {
        [self] range in
        let content = try TextContent(
          text(of: Page(cue: index, words: Array(words[range]))), canvas: context.canvas.size,
          resources: context.resources)
        let typesetter = try content.typesetter(for: content.styled)
        if fitter.fits(typesetter, at: size) { return true }
        let fitting =
          range.count == 1 ? fitter.largestSize(for: typesetter, upTo: size) ?? 1 : .infinity
        if fitting < tightest?.size ?? size {
          tightest = (cue.text(of: words[range.lowerBound]), fitting, place(ofCue: index))
        }
        return false
      }
      pages += try locating(at: place(ofCue: index)) { try paginator.pages() }.map {
        Page(cue: index, words: Array(words[$0]))
      }
    }
    (self.pages, estimatedWords) = (
      pages, pages.reduce(0) { $0 + $1.words.count(where: \.isEstimated) }
    )
    return tightest
  }

  /// Each page gets at least one frame, however short it is.
  private mutating func schedule() {
    func frame(at time: Double) -> Int {
      Int(((time + captions.offset) * context.rate.value - 1e-6).rounded(.up))
    }
    var (earliest, shown): (Int, [Page]) = (.min, [])
    for (index, var page) in pages.enumerated() {
      let (cue, last, next) = (
        captions.transcript.cues[page.cue], page.words[page.words.count - 1],
        pages.dropFirst(index + 1).first
      )
      // A cue's own end is its author's wish. A word's end is only when the sound stops.
      var end =
        next?.cue != page.cue && last.end >= cue.end && cue.marks.last?.end == nil
        ? cue.end : last.end + (next == nil ? 0 : Self.linger)
      if let next, next.words[0].start < end + (end == cue.end ? 0 : Paginator.pause - Self.linger)
      {
        end = next.words[0].start
      }
      if next == nil { end = max(end, cue.end) }
      let first = max(frame(at: page.words[0].start), earliest)
      earliest = max(frame(at: end), first + 1)
      page.frames = max(first, 0)..<max(earliest, 0)
      if !page.frames.isEmpty { shown.append(page) }
    }
    pages = shown
  }

  var frameCount: Int { pages.last?.frames.upperBound ?? 0 }
  var starts: [Int] { pages.map(\.frames.lowerBound) }
  var description: String {
    captions.transcript.cues.map { $0.text.replacing("\n", with: " ") }.joined(separator: "\n")
  }

  /// Each word is a style of its own, so that the layout's words are the spoken ones.
  private func text(of page: Page) -> MarkedText {
    let cue = captions.transcript.cues[page.cue]
    var text = MarkedText(plain: "")
    (text.spans, text.styles[0].settings) = ([], settings)
    if settings[.direction] == nil {
      text.styles[0].settings.add(Setting(directions[page.cue].rawValue, at: nil), for: .direction)
    }
    for (number, word) in page.words.enumerated() {
      for stretch in word.units.chunked(by: { cue.emphasis[$0] == cue.emphasis[$1] }) {
        var style = MarkedText.Style(parent: 0, word: number)
        if cue.emphasis[stretch[0]].contains(.bold) {
          style.settings.add(Setting("bolder", at: nil), for: .weight)
        }
        if cue.emphasis[stretch[0]].contains(.italic) {
          style.settings.add(Setting("true", at: nil), for: .italic)
        }
        let end = page.words[page.words.count - 1].units.upperBound
        text.spans.append(
          .init(
            String(
              decoding: stretch.compactMap { cue.shownUnit(at: $0, pageEnd: end) }, as: UTF16.self),
            style: text.styles.count))
        text.styles.append(style)
      }
    }
    return text
  }

  func layer(ofPage index: Int) throws -> ResolvedLayer? {
    let (page, start) = (
      pages[index], context.rate.time(ofFrame: pages[index].frames.lowerBound) - captions.offset
    )
    var speech = ScheduledEffect(effect)
    speech.length = effect.duration
    // A word stays active through the short gap after it, and the last one while its page stays.
    speech.speech = page.words.indices.map { number in
      let end =
        number + 1 < page.words.count
        ? page.words[number + 1].start
        : context.rate.time(ofFrame: page.frames.upperBound) - captions.offset
      return page.words[number].start - start...max(end, page.words[number].start) - start
    }
    return try locating(at: place(ofCue: page.cue)) {
      try PlacedLayer(
        .init(settings: settings, place: place(ofCue: page.cue)), in: room, context: context,
        page: (text(of: page), speech)
      ).map {
        try ResolvedLayer($0, frames: page.frames, place: nil, context: context)
      }
    }
  }
}

extension Cue {
  /// The author's line breaks were made for another width. Only those between two speakers are kept.
  fileprivate func shownUnit(at offset: Int, pageEnd: Int) -> UInt16? {
    guard units[offset] <= 32 else { return units[offset] }
    guard offset + 1 < pageEnd, offset > 0 else { return nil }
    if units[offset] == 32 || "-–—>".utf16.contains(units[offset + 1])
      || ":]".utf16.contains(units[offset - 1])
    {
      return units[offset]
    }
    return units[offset - 1] >= 0x3000 && Word.isUnspaced(units[offset - 1])
      && Word.isUnspaced(units[offset + 1])
      ? nil : 32
  }
}
