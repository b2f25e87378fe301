import Effects
import Motion
import Raster
import Rendering
import Support
import Typesetting

/// All that a text layer shows, with its fonts and effects, before it has a size or a place in time.
struct TextContent: Sendable {
  let styled: StyledText
  let effects: [ChosenEffect]
  let decorations: [ScheduledEffect]
  let counter: (numbers: Counter, slot: CountSlot, delay: Double, length: Double)?
  /// The text as a reader would quote it.
  let description: String
  private let direction: Direction?
  private let missingGlyphs: MissingGlyphPolicy
  private let resources: Resources

  init(_ text: MarkedText, canvas: PixelRect?, resources: Resources) throws {
    var marked = text
    let settings = text.styles[0].settings
    let overrides = try MotionOverrides(settings)
    let numbers = try Counter(settings, easing: overrides.easing)
    description =
      numbers.map { marked.string.replacing(String(MarkedText.countMark), with: $0.finalText) }
      ?? marked.string
    counter = try numbers.map {
      (
        $0, try CountSlot(in: &marked, at: settings[.count]?.place), overrides.delay,
        overrides.length ?? Defaults.countDuration
      )
    }
    effects = try EffectResolver(canvas: canvas, resources: resources).effects(of: marked)
    let resolver = StyleResolver(canvas: canvas, fonts: resources.fonts)
    styled = StyledText(
      spans: marked.spans, styles: try resolver.styles(of: marked, effects: effects))
    decorations = try resolver.decorations(of: marked)
    direction = try settings.value(.direction) { text in
      guard ["auto", "ltr", "rtl"].contains(text.folded) else {
        throw Problem.unknown("direction", text, among: ["auto", "ltr", "rtl"])
      }
      return Direction(rawValue: text.folded)
    }.flatMap { $0 }
    missingGlyphs = try settings.choice(.missingGlyph) ?? .error
    self.resources = resources

    let needs: [(options: [Option], isMet: Bool, what: String)] = [
      (MotionOverrides.options, !effects.isEmpty || counter != nil, "an effect"),
      ([.countFormat], counter != nil, "--count"),
      ([.strokeColor], looks.contains { $0.stroke != .zero }, "--stroke"),
      ([.glowColor], looks.contains { $0.glow != .zero }, "--glow"),
      (
        [.platePadding, .plateRadius, .plateBy],
        marked.styles.contains { $0.settings[.plate] != nil }, "--plate"
      ),
    ]
    for (options, isMet, what) in needs {
      for option in options {
        guard let setting = settings[option] else { continue }
        let key = "\(option.name) \(setting.text)"
        if isMet { resources.usage.noteUse(of: key) }
        resources.usage.noteNoUse(
          of: key, Problem("this does nothing without \(what)", at: setting.place))
      }
    }
  }

  var looks: [Look] { styled.styles.compactMap { $0.attributes[Look.self] } }

  /// Every paint that the layer uses in full strength.
  var paints: [Paint] {
    let animators = (decorations + effects.map(\.schedule)).flatMap(\.effect.animators)
    return looks.flatMap {
      [$0.fill] + ($0.stroke == .zero ? [] : [$0.strokePaint]) + $0.shadows.compactMap(\.paint)
    }
      + animators.flatMap(\.paints)
  }

  func typesetter(for text: StyledText) throws -> Typesetter {
    try Typesetter(
      text, library: resources.fonts, direction: direction, missingGlyphs: missingGlyphs,
      warnings: resources.warnings)
  }

  /// Makes the text for each of a counter's `numbers`, all as wide as the widest. `alignment` is that of the lines.
  func padded(for numbers: [String], alignment: Double) throws -> @Sendable (String) -> StyledText {
    guard let slot = counter?.slot else { return { [styled] _ in styled } }
    // Each is measured, since not every font has tabular figures.
    let distinct = Dictionary(numbers.map { ($0, $0) }) { first, _ in first }
    let widths = try distinct.mapValues { number in
      try typesetter(for: slot.alone(number, in: styled)).measure(
        fontSize: 100, width: .infinity, style: ParagraphStyle(), keepingWords: true
      ).width / 100
    }
    let (widest, longest) = (widths.values.max() ?? 0, distinct.keys.map(\.count).max() ?? 0)
    return { [styled] number in
      slot.filling(
        styled, with: number, lacking: widest - widths[number, default: widest],
        characters: longest - number.count, alignment: alignment)
    }
  }
}
