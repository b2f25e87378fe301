import Rendering
import Support

/// Looks at one text at as many moments as it takes to tell whether it can be read. For most texts
/// that is one.
struct TextWatch {
  /// What was seen at one moment.
  struct Glance {
    let time: Double
    let sighting: Sighting

    /// Another text shows where this one's letters are.
    var isOverlaid: Bool { sighting.rivals.contains { $0.overlap >= TextWatch.leastOverlay } }
    fileprivate var isCovered: Bool { sighting.letters.contains { $0.blocked > TextWatch.gone } }
    fileprivate var showsSomething: Bool { sighting.isSeen || isOverlaid }
  }

  /// How a letter is lost.
  enum Loss { case edge, blocked, blendedIn }

  /// What holds for the text over all its time.
  enum Verdict {
    case shown
    case unseen
    /// It lies on another text, or under one, whenever it rests.
    case overlaid
    /// The same letters are lost whenever it rests.
    case lacking(letters: Int, by: Loss)
  }

  /// A verdict, with the glance that shows it best.
  struct Outcome {
    let verdict: Verdict
    let glance: Glance

    fileprivate init(_ verdict: Verdict, _ glance: Glance) {
      self.verdict = verdict
      self.glance = glance
    }
  }

  /// Another text's ink on this share of a letter garbles it.
  static let leastOverlay = 0.25
  /// The shares of a letter without which it is damaged, and without which it is gone.
  private static let damaged = 0.3
  private static let gone = 0.85
  /// Of a letter that was put over the canvas's edge on purpose.
  private static let mostCropped = 0.6
  /// A text that stands out no more than this is a texture, as a watermark is.
  private static let mostFaintRatio = 2.0
  private static let glancesAtRest = 9
  /// Before a text is said never to show. Only `animate` can hide one for nearly all its time.
  private static let searchedFrames = 24
  private static let searchedFramesOfAnimated = 300

  let text: CheckedText
  let tree: NodeTree
  let onlooker: Onlooker
  let demands: Sighting.Demands
  /// The one moment to look at, if the text must show in a still.
  var still: Moment?

  private var isOfStill: Bool { still != nil }

  func outcome() throws -> Outcome {
    var glances: [Glance] = []
    for moment in restingMoments {
      let glance = try glance(at: moment)
      glances.append(glance)
      guard isWhole(glance, among: glances) else { continue }
      // What is behind a text that keeps still may change, and the worst of that counts.
      let isWeakAtFirst = !text.isAnimated && glances[0].sighting.contrast.weakRatio != nil
      return Outcome(.shown, try clearest(besides: isWeakAtFirst ? glances[0] : glance))
    }
    let shown = glances.filter(\.showsSomething)
    let mostLetters = shown.map(\.sighting.letters.count).max()
    let full = shown.filter { $0.sighting.letters.count == mostLetters }
    guard let first = full.first else {
      // In a still, a later slide may lie over a text that has had its turn.
      let maySearch = !isOfStill || glances[0].isCovered
      let found = maySearch ? try searchedGlance() : nil
      return found.map { Outcome(.shown, $0) } ?? Outcome(.unseen, glances[0])
    }
    if text.wipesInLoop || travels(in: shown) { return Outcome(.shown, first) }
    if full.allSatisfy(\.isOverlaid) { return Outcome(.overlaid, first) }

    let lost = first.sighting.letters.indices.filter { index in
      full.allSatisfy { loss(of: $0.sighting.letters[index]) != nil }
    }
    guard let loss = lost.first.flatMap({ loss(of: first.sighting.letters[$0]) }) else {
      return Outcome(.shown, try clearest(besides: first))
    }
    return Outcome(.lacking(letters: lost.count, by: loss), first)
  }

  private func glance(at moment: Moment) throws -> Glance {
    let sighting = try onlooker.sighting(
      ofText: text.id, at: moment, detail: text.detail, demands: demands)
    return Glance(time: moment.time, sighting: sighting)
  }

  // MARK: When to look

  private func moment(at time: Double) -> Moment {
    let frames = text.timed.frames
    let wanted = tree.frame(at: time)
    let frame = wanted.clamped(to: frames.lowerBound...frames.upperBound - 1)
    return Moment(time: frame == wanted ? time : tree.frameRate.time(ofFrame: frame), frame: frame)
  }

  /// The last comes first. The others are uneven, so that they do not keep step with a loop.
  private var restingMoments: some Sequence<Moment> {
    let rest = text.timed.rest
    let count = isOfStill || rest.lowerBound == rest.upperBound ? 1 : Self.glancesAtRest
    let goldenRatio = 0.618_034
    return (0..<count).lazy.map { step in
      let share = (Double(step) * goldenRatio).truncatingRemainder(dividingBy: 1)
      let time = mix(rest.upperBound, rest.lowerBound, share)
      return still ?? moment(at: time)
    }
  }

  /// Any frame in which something of it shows. Flying past on its way in does not count.
  private func searchedGlance() throws -> Glance? {
    let rest = text.timed.rest
    let resting = moment(at: rest.lowerBound).frame..<moment(at: rest.upperBound).frame + 1
    let restsLong = rest.upperBound - rest.lowerBound > 0.5
    let frames = restsLong && !text.isAnimated ? resting : text.timed.frames
    let count = text.isAnimated ? Self.searchedFramesOfAnimated : Self.searchedFrames
    for frame in frames.sampled(count) {
      let glance = try glance(at: tree.moment(ofFrame: frame))
      if glance.showsSomething { return glance }
    }
    return nil
  }

  /// A text that pulses, shimmers or fades is as readable as its letters are at their best.
  private func clearest(besides first: Glance) throws -> Glance {
    guard first.sighting.contrast.weakRatio != nil, !isOfStill, text.isAnimated || text.hasLoop
    else { return first }
    for moment in restingMoments {
      var sighting = try glance(at: moment).sighting
      let contrast = sighting.contrast
      let hasClearLetter = contrast.strongest ?? .infinity >= Contrast.leastReadable
      guard sighting.isSeen, contrast.weakRatio == nil || (text.dimsInLoop && hasClearLetter)
      else { continue }
      sighting.contrast = Contrast()
      return Glance(time: moment.time, sighting: sighting)
    }
    return first
  }

  // MARK: What was seen

  /// Words may come one by one, so a glance at fewer letters than before proves nothing.
  private func isWhole(_ glance: Glance, among glances: [Glance]) -> Bool {
    let letters = glance.sighting.letters
    guard glance.sighting.isSeen, glances.allSatisfy({ $0.sighting.letters.count <= letters.count })
    else { return false }
    let isFaint = glance.sighting.contrast.strongest ?? .infinity < Self.mostFaintRatio
    if isFaint { return true }
    if text.isMeantToBeFaint { return !glance.isOverlaid }
    return !glance.isOverlaid && letters.allSatisfy { loss(of: $0) == nil }
  }

  private func loss(of letter: Sighting.Letter) -> Loss? {
    guard letter.offCanvas + letter.blocked + letter.blendedIn > 0, !text.mayBeCut else {
      return nil
    }
    if letter.offCanvas > Self.damaged, isLostAtEdge(letter) { return .edge }
    // A full stop has too few pixels to tell damage by.
    guard !letter.isSmall else { return letter.blocked > Self.gone ? .blocked : nil }
    if letter.blocked > Self.damaged { return .blocked }
    return letter.blocked + letter.blendedIn > Self.gone ? .blendedIn : nil
  }

  private func isLostAtEdge(_ letter: Sighting.Letter) -> Bool {
    guard text.isPlaced(past: tree.canvas.rect) else { return true }
    return letter.offCanvas > Self.mostCropped && !text.bleeds(past: tree.canvas.rect)
  }

  /// Whether it never stands still, as a marquee or a roll of credits does not.
  private func travels(in glances: [Glance]) -> Bool {
    guard glances.count > 1 else { return text.isAnimated }
    let places = glances.sorted { $0.time < $1.time }.map(\.sighting.bounds)
    return zip(places, places.dropFirst()).allSatisfy { first, second in
      abs(first.midX - second.midX) + abs(first.midY - second.midY) > text.fontSize / 4
    }
  }
}
