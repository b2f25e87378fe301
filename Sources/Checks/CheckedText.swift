import Composer
import Document
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// A text as the checks know it: where it rests, and what its design is taken to mean.
struct CheckedText {
  /// With no more opacity, a text is meant to be faint, as a watermark is.
  private static let mostFaintOpacity = 0.5
  /// In a canvas's mean side. Larger letters are a picture as much as a word.
  private static let leastGiantSize = 0.3
  private static let mostWords = 20

  @Boxed private(set) var timed: TimedLayer
  let id: Digest
  let fontSize: Double
  /// Of its ink at rest.
  let bounds: Rect

  /// Nil for a layer that has no letters.
  init?(_ timed: TimedLayer) {
    guard let data = timed.layout?.data, let id = timed.textID else { return nil }
    let boxes = timed.measured.bend?.ink(of: data) ?? data.lines.map(data.ink(of:))
    let toCanvas = timed.toCanvas(from: data)
    bounds = boxes.filter { !$0.isNull }.reduce(.null) { $0.union(toCanvas.bounds(of: $1)) }
    guard !bounds.isNull else { return nil }
    self.timed = timed
    self.id = id
    fontSize = data.fontSize
  }

  var styled: StyledLayer { timed.measured.styled }
  var layer: Layer { styled.layer }
  var words: String { styled.description ?? "" }
  var name: String { words.quoted(limit: 40) }

  /// Whether `animate` changes its place or its opacity as time goes on.
  var isAnimated: Bool { timed.mover != nil }

  private var loops: [Effect] { styled.effects.map(\.schedule.effect).filter { $0.kind == .loop } }
  var hasLoop: Bool {
    !loops.isEmpty
      || (styled.shaders + styled.looks.compactMap(\.fill.shader)).contains(where: \.moves)
  }
  /// Its letters come and go by turns, as a marquee's do.
  var wipesInLoop: Bool { loops.flatMap(\.animators).contains { $0.animates(.wipe) } }
  var dimsInLoop: Bool { loops.flatMap(\.animators).contains { $0.animates(.opacity) } }

  /// The text at each word of its `swap`, unless that passes while the text moves.
  func turns(at rate: Fraction) -> [CheckedText] {
    guard !isAnimated else { return [] }
    let start = rate.time(ofFrame: timed.frames.lowerBound)
    let times = timed.wordTimes.prefix(Self.mostWords).map {
      start + $0.lowerBound...start + $0.upperBound
    }
    return times.filter(timed.rest.overlaps).map { time in
      var turn = self
      turn.timed.rest = time.clamped(to: timed.rest)
      return turn
    }
  }

  var hasOwnRenderer: Bool { layer.richText?.drawing != nil }

  var mayBeCut: Bool { layer.style.overflow?.value == .clip }

  var isMeantToBeFaint: Bool {
    let paints = styled.looks.flatMap {
      $0.stroke == .zero ? [$0.fill] : [$0.fill, $0.strokePaint]
    }
    let alphas = paints.flatMap { $0.shader == nil ? $0.colors.map(\.alpha) : [1] }
    let alpha = alphas.max() ?? 1
    return alpha * timed.opacity <= Self.mostFaintOpacity
  }

  /// The size in pixels of the finest thing that is to be seen of it.
  var detail: Double {
    let smallest = timed.layout?.data.runs.map(\.fontSize).min() ?? fontSize
    let hollow = styled.looks.filter { $0.stroke != .zero && $0.fill.leastAlpha < 1 }
    let strokes = hollow.map { 2 * $0.stroke.resolved(em: fontSize) }
    return min(max(smallest, fontSize / 4) / Onlooker.leastFontSize, strokes.min() ?? .infinity)
  }

  /// Nil if the letters have several colours, or take them from elsewhere.
  var onlyColor: Color? {
    let fills = styled.looks.map(\.fill).uniqued()
    guard fills.count == 1, case .color(let color) = fills[0], timed.masking.isPlain,
      styled.shaders.isEmpty
    else {
      return nil
    }
    return color
  }

  /// Whether it was given a place that reaches past the canvas's edge.
  func isPlaced(past canvas: Rect) -> Bool {
    !canvas.insetBy(dx: -1, dy: -1).contains(timed.turn.bounds(of: timed.measured.box))
  }

  /// Whether it may lose whole letters there, as a band across the canvas or a giant word may. No
  /// number may, since what is left of it is another.
  func bleeds(past canvas: Rect) -> Bool {
    guard isPlaced(past: canvas) else { return false }
    let spansWidth = bounds.minX < canvas.minX && bounds.maxX > canvas.maxX
    let spansHeight = bounds.minY < canvas.minY && bounds.maxY > canvas.maxY
    let isGiant = fontSize >= Self.leastGiantSize * (canvas.width * canvas.height).squareRoot()
    return spansWidth || spansHeight || (isGiant && !words.contains(where: \.isNumber))
  }

  /// Whether the two say the same in about one place, as a word and its echo or reflection do.
  func isTwin(of other: CheckedText) -> Bool {
    let near = bounds.insetBy(dx: -fontSize, dy: -fontSize)
    return !near.intersection(other.bounds).isNull && timed.frames.overlaps(other.timed.frames)
      && words == other.words
  }
}

extension LayoutData {
  fileprivate func ink(of line: Line) -> Rect {
    line.slices.reduce(.null) { $0.union(ink(ofSlice: $1)) }
  }
}
