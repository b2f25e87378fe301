import Effects
import Motion
import Rendering
import Support
import Typesetting

/// A counter's text in each frame. A layout is made when its number comes up.
final class RunningCounter: Sendable {
  private let counter: LayerCounter
  private let text: TextContent
  private let effects: [ScheduledEffect]
  private let fitter: TextFitter
  private let fontSize: Double
  private let seed: UInt64
  /// For each frame until the count has ended.
  private let numbers: [Double]
  private let texts = Memo<Double, String>(capacity: 4096)
  private let padded: PaddedNumbers
  /// The frames that a digit takes to change, unless the next change comes sooner.
  private let changeLength: Int
  /// By this frame every digit has arrived.
  private let restFrame: Int
  private let renderers = Memo<String, EffectRenderer>(capacity: 64)

  init(
    _ counter: LayerCounter, in text: TextContent, during time: ClosedRange<Double>,
    restTime: Double, effects: [ScheduledEffect], fitter: TextFitter, fontSize: Double,
    context: ComposerContext
  ) throws {
    let rate = context.format.rate
    self.counter = counter
    self.text = text
    self.effects = effects
    self.fitter = fitter
    self.fontSize = fontSize
    seed = context.seed
    numbers = counter.numbers.values(during: time, rate: rate)
    padded = try PaddedNumbers(
      numbers, of: counter, in: text, alignment: fitter.style.alignment.fraction(in: .ltr))
    let longestChange = effects.filter(\.effect.playsOnChange).map(\.length).max() ?? 0
    changeLength = Int(longestChange * rate.value + 0.5)
    restFrame = Int(restTime * rate.value + 1e-6)
  }

  func finalLayout() throws -> TextLayout { try renderer(inFrame: .max).text.layout }

  @Sendable func content(at moment: Moment) throws -> TextNode.Content {
    var renderer = try renderer(inFrame: moment.isAtRest ? .max : moment.frame)
    renderer.changes.trend = counter.numbers.trend
    if changeLength > 0, !moment.isAtRest, moment.step == nil {
      for columns in counter.slot.columns(in: renderer.text.layout.data) {
        for (column, slice) in columns.enumerated() {
          renderer.changes.slices[slice] = change(inColumn: column, frame: moment.frame)
        }
      }
    }
    return TextNode.Content(text: renderer.text, renderer: renderer)
  }

  private func number(inFrame frame: Int) -> String {
    let number = numbers[min(frame, numbers.count - 1)]
    return texts.value(for: number) { counter.numbers.text(of: number) }
  }

  private func renderer(inFrame frame: Int) throws -> EffectRenderer {
    let number = number(inFrame: frame)
    return try renderers.value(for: number) {
      let typesetter = try text.typesetter(for: padded.text(showing: number))
      let layout = try fitter.layout(typesetter, size: fontSize, overflow: .clip)
      return EffectRenderer(effects, text: LookTable(layout), seed: seed)
    }
  }

  /// Nil unless the digit is on its way. Columns count from the right.
  private func change(inColumn column: Int, frame: Int) -> TextChanges.Change? {
    func digit(inFrame frame: Int) -> Character? { number(inFrame: frame).dropLast(column).last }

    let shown = digit(inFrame: frame)
    let recentFrames = max(frame - changeLength, 0)..<frame
    guard let before = recentFrames.last(where: { digit(inFrame: $0) != shown }) else { return nil }
    let latestEnd = max(min(before + changeLength, restFrame), frame)
    let end = (frame..<latestEnd).first { digit(inFrame: $0 + 1) != shown } ?? latestEnd
    return TextChanges.Change(
      progress: Double(frame - before) / Double(end - before),
      previous: digit(inFrame: before)?.unicodeScalars.first)
  }
}
