import Effects
import Raster
import Rendering
import Support
import Typesetting

/// Turns each style's settings into its font and look. A span takes from its parent whatever it does not set.
struct StyleResolver {
  /// Nil with `--size auto`.
  let canvas: PixelRect?
  let fonts: FontLibrary

  func styles(of text: MarkedText, effects: [ChosenEffect]) throws -> [TextStyle] {
    var styles: [TextStyle] = []
    for (index, marked) in text.styles.enumerated() {
      var style = marked.parent.map { styles[$0] } ?? TextStyle()
      style.word = marked.word
      try apply(marked.settings, toTypeOf: &style, isSpan: index > 0)
      style.attributes[Look.self] = try look(
        marked.settings, inheriting: style.attributes[Look.self] ?? Look(), style: index)
      for effect in effects.filter({ $0.root == index }).map(\.schedule.effect) {
        style.separatesLetters = style.separatesLetters || effect.goesLetterByLetter
        style.font.animatedAxes.formUnion(effect.axes)
      }
      styles.append(style)
    }
    for index in styles.indices {
      styles[index].features.insert(
        contentsOf: Defaults.features(for: styles[index].font, in: fonts), at: 0)
    }
    return styles
  }

  private func length(_ option: Option, in settings: Settings, mayBeNegative: Bool = false) throws
    -> Length?
  {
    try settings.value(option) {
      try Parse.length($0, percentOf: canvas?.shorterSide, mayBeNegative: mayBeNegative)
    }
  }

  private func apply(_ settings: Settings, toTypeOf style: inout TextStyle, isSpan: Bool) throws {
    let names = settings.all(.font).map { FontRequest.Name($0.text, at: $0.place) }
    style.font.names = names + style.font.names
    let inherited = style.font.axes["wght"] ?? style.font.weight ?? 400
    // As in CSS, bold inside bold is black.
    if let weight = try settings.value(
      .weight, { $0 == "bolder" ? (inherited < 650 ? 700 : 900) : try Parse.weight($0) })
    {
      (style.font.weight, style.font.axes["wght"]) = (weight, nil)
    }
    style.font.isItalic = try settings.value(.italic, Parse.boolean) ?? style.font.isItalic
    style.font.width = try settings.value(.fontWidth, Parse.width) ?? style.font.width
    style.font.language = try settings.value(.lang, Language.init(parsing:)) ?? style.font.language
    style.font.axes.merge(try settings.values(.axis, Parse.axis)) { _, given in given }
    style.features += try settings.values(.feature, Parse.feature)
    style.letterSpacing =
      try length(.letterSpacing, in: settings, mayBeNegative: true) ?? style.letterSpacing
    if isSpan, let size = try length(.fontSize, in: settings) {
      guard size != .zero else {
        throw Problem(
          "the font size is 0", fix: "Use at least 1 px.", at: settings[.fontSize]?.place)
      }
      style.size = size.resolved(em: style.size)
    }
  }

  private func look(_ settings: Settings, inheriting inherited: Look, style: Int) throws -> Look {
    var look = inherited
    if let paint = try settings.value(.color, Parse.paint) {
      (look.fill, look.fillGroup) = (paint, style)
    }
    look.stroke = try length(.stroke, in: settings) ?? look.stroke
    look.strokePaint = try settings.value(.strokeColor, Parse.paint) ?? look.strokePaint
    if settings[.shadow] != nil {
      look.shadows = try settings.values(.shadow) { try Parse.shadows($0, canvas: canvas) }.flatMap
      { $0 }
    }
    look.glow = try settings.value(.glow) { try Parse.blurRadius($0, canvas: canvas) } ?? look.glow
    look.glowPaint = try settings.value(.glowColor, Parse.paintOrOwn) ?? look.glowPaint
    guard look.shadows.count <= Look.mostShadows else {
      throw Limits.exceeded(
        "there are \(look.shadows.count) shadows", limit: "\(Look.mostShadows)",
        at: settings[.shadow]?.place)
    }
    return look
  }

  /// Plates, markers and underlines are effects that do not move, so they follow the text as any decoration does.
  func decorations(of text: MarkedText) throws -> [ScheduledEffect] {
    try text.styles.indices.compactMap { index in
      let own = text.styles[index].settings
      var effect = Effect(name: "look", kind: .static)
      for (option, shape) in [
        (Option.plate, Decoration.Shape.box), (.marker, .marker), (.underline, .underline),
      ] {
        guard let paint = try own.value(option, Parse.paintOrOwn) else { continue }
        var animator = shape == .box ? try plate(text.inheritedSettings(of: index)) : Animator()
        if shape != .box { (animator.unit, animator.decoration) = (.line, Decoration(shape)) }
        animator.decoration?.paint = paint
        effect.animators.append(animator)
      }
      return effect.animators.isEmpty
        ? nil : ScheduledEffect(effect, styles: index == 0 ? nil : text.family(of: index))
    }
  }

  private func plate(_ settings: Settings) throws -> Animator {
    let padding = try settings.value(.platePadding) { text in
      let lengths = try Parse.fields(text, at: \.isWhitespace).map {
        try Parse.length($0, percentOf: canvas?.shorterSide, mayBeNegative: true)
      }
      guard (1...2).contains(lengths.count) else {
        throw Parse.wrong(text, is: "a padding", "Give one length, or two: '0.1em 0.4em'.")
      }
      return lengths
    }
    var (animator, decoration) = (Animator(), Decoration(.box))
    decoration.paddingY = Formula(padding?.first ?? Length(ems: 0.08))
    decoration.paddingX = Formula(padding?.last ?? Length(ems: 0.35))
    decoration.radius = Formula(try length(.plateRadius, in: settings) ?? Length(ems: 0.2))
    animator.unit =
      try settings.value(.plateBy) { text in
        guard ["line", "word", "block"].contains(text.folded) else {
          throw Problem.unknown("value", text, among: ["line", "word", "block"])
        }
        return Animator.Unit(rawValue: text.folded)
      }.flatMap { $0 } ?? .line
    // Plates round single words are tighter, or they would run together.
    if animator.unit == .word, padding == nil {
      (decoration.paddingX, decoration.paddingY) = (
        Formula(Length(ems: 0.1)), Formula(Length(ems: -0.04))
      )
    }
    decoration.spansLines = animator.unit == .block
    animator.decoration = decoration
    return animator
  }
}
