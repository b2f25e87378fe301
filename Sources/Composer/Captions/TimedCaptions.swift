import Document
import Effects
import Motion
import Rendering
import Support

/// Pages of captions in their frames, every one of which has been checked.
struct TimedCaptions: Sendable {
  /// A page in its frames.
  private struct TimedPage {
    let page: CaptionPages.Page
    let frames: Range<Int>
  }

  /// A page stays this long after its last word, unless the next one comes.
  private static let linger = 0.3

  private let cut: CaptionPages
  private let context: ComposerContext
  /// What follows the speech.
  private let effect: Effect
  private var pages: [TimedPage] = []
  /// The first page, and each that brings a new font.
  private var samples: [TimedLayer] = []

  private var captions: Captions { cut.captions }
  private var rate: Fraction { context.format.rate }

  init(_ cut: CaptionPages, context: ComposerContext) throws {
    let captions = cut.captions
    self.cut = cut
    self.context = context
    effect = try captions.recipe.effect(arguments: captions.arguments, canvas: context.canvas.size)
    context.resources.noteInput(captions.recipe.path)
    context.resources.noteInput(captions.transcript.name)
    pages = schedule()
    samples = try checkPages()
  }

  /// In seconds, to the end of the last page.
  var length: Double { rate.time(ofFrame: pages.last?.frames.upperBound ?? 0) }

  /// The captions as one layer. Each page has the style's opacity by itself.
  func layer(_ measured: MeasuredLayer, in frames: Range<Int>) -> TimedLayer {
    let node = PagesNode(starts: pages.map(\.frames.lowerBound)) { index in
      try layer(ofPage: index)?.group(inClipOf: frames.upperBound, rate: rate)
    }
    let rest = samples.first?.rest ?? 0...0
    return TimedLayer(
      measured: measured, node: node, layout: nil, frames: frames, rest: rest,
      restTime: (rest.lowerBound + rest.upperBound) / 2, isStill: false, opacity: 1,
      samplePages: samples)
  }

  // MARK: When each page shows

  /// Each page gets at least one frame, however short it is.
  private func schedule() -> [TimedPage] {
    func frame(at time: Double) -> Int {
      Int(((time + captions.offset) * rate.value - 1e-6).rounded(.up))
    }
    var timed: [TimedPage] = []
    var earliest = Int.min
    for (index, page) in cut.pages.enumerated() {
      let first = max(frame(at: page.words[0].start), earliest)
      let end = end(of: page, before: cut.pages.dropFirst(index + 1).first)
      earliest = max(frame(at: end), first + 1)
      if earliest > 0 { timed.append(TimedPage(page: page, frames: max(first, 0)..<earliest)) }
    }
    return timed
  }

  private func end(of page: CaptionPages.Page, before next: CaptionPages.Page?) -> Double {
    let cue = cut.cue(of: page)
    let lastWord = page.words[page.words.count - 1]
    // A cue's own end is its author's wish. A word's end is only when the sound stops.
    let endsWithCue = next?.cue != page.cue && lastWord.end >= cue.end && cue.marks.last?.end == nil
    guard let nextStart = next?.words[0].start else {
      return endsWithCue ? cue.end : max(lastWord.end, cue.end)
    }
    let end = endsWithCue ? cue.end : lastWord.end + Self.linger
    // A blank that is shorter than a pause would only flicker.
    let bridged = end == cue.end ? 0 : Paginator.pause - Self.linger
    return nextStart < end + bridged ? nextStart : end
  }

  /// Makes every page that the clip shows, so that none can fail later. Returns the samples.
  private func checkPages() throws -> [TimedLayer] {
    let name = captions.transcript.name.quoted
    let shown = pages.count { $0.frames.lowerBound < context.format.frameCount ?? .max }
    guard shown > 0 else {
      throw Problem("no caption of \(name) falls inside the clip", remedy: .checkCaptionOffset)
    }
    if shown < pages.count, context.format.duration == nil {
      let lost = (pages.count - shown).counted("page")
      let cause = "\(name) goes on after the video's end, so \(lost) cannot be shown"
      context.resources.warnings.add(Problem(cause, remedy: .checkCaptionOffset))
    }

    var samples: [TimedLayer] = []
    var fonts: Set<ObjectIdentifier> = []
    for index in 0..<shown {
      guard let layer = try layer(ofPage: index), let layout = layer.layout else { continue }
      let known = fonts.count
      fonts.formUnion(layout.data.runs.map { ObjectIdentifier($0.font.file) })
      if fonts.count > known { samples.append(layer) }
    }
    return samples
  }

  // MARK: One page

  /// A page goes through the stages as any text does. Nil if it is blank.
  private func layer(ofPage index: Int) throws -> TimedLayer? {
    let timed = pages[index]
    let layer = cut.layer(of: timed.page)
    guard layer.richText?.isBlank == false else { return nil }
    return try locating(at: layer.place) {
      var styled = try StyledLayer(layer, context: context)
      styled.speech = speech(of: timed)
      let measured = try styled.measured(in: cut.room, context: context)
      for warning in measured.warnings { context.resources.warnings.add(warning) }
      let ready = try ReadyLayer(measured, context: context)
      return try ready.timed(in: timed.frames, place: nil, context: context)
    }
  }

  /// A word stays active through the short gap after it, and the last one while its page stays.
  private func speech(of timed: TimedPage) -> ScheduledEffect {
    let words = timed.page.words
    let pageStart = rate.time(ofFrame: timed.frames.lowerBound) - captions.offset
    let pageEnd = rate.time(ofFrame: timed.frames.upperBound) - captions.offset
    let ends = words.dropFirst().map(\.start) + [pageEnd]
    var speech = ScheduledEffect(effect)
    speech.length = effect.duration
    speech.speech = zip(words, ends).map { word, end in
      word.start - pageStart...max(end, word.start) - pageStart
    }
    return speech
  }
}
