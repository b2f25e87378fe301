import Document
import Effects
import Raster
import Rendering
import Support
import Typesetting
import Values

/// Turns each span's style into its font and its look. A span takes from its parent whatever it
/// does not set.
struct Styler {
  private static let superscriptScale = 0.6

  let spans: SpanTree
  let context: ComposerContext

  private var canvas: Canvas { context.canvas }

  // MARK: Type

  func textStyles(of text: RichText, effects: [ChosenEffect]) throws -> [TextStyle] {
    let effectsOfSpan = Dictionary(grouping: effects, by: \.span)
    var styles: [TextStyle] = []
    for (index, span) in text.styles.enumerated() {
      var style = TextStyle()
      style.separatesLetters = text.separatesLetters
      if let parent = span.parent { style = styles[parent] }

      style.attributes.merge(span.attributes)
      style.word = span.word
      if span.style.swap?.value.isEmpty == false { style.swapSpan = index }
      if span.parent == nil || !span.style.isEmpty {
        try applyType(spans.own(index), to: &style)
        try applySize(span.style.fontSize, to: &style)
        try applySuperscript(ofSpan: index, inside: span.parent, to: &style)
        applyColumns(ofSpan: index, to: &style)
        let inheritedLook = style.attributes[Look.self] ?? Look()
        style.attributes[Look.self] = try look(ofSpan: index, inheriting: inheritedLook)
      }
      for chosen in effectsOfSpan[index] ?? [] {
        if chosen.schedule.effect.goesLetterByLetter { style.separatesLetters = true }
        style.font.animatedAxes.formUnion(chosen.schedule.effect.axes)
      }
      styles.append(style)
    }

    // These depend on each span's own font, so they are not inherited.
    for index in styles.indices {
      let features = Defaults.features(for: styles[index].font, in: context.resources.fonts)
      styles[index].features.insert(contentsOf: features, at: 0)
    }
    try chooseDictionaries(for: &styles, of: text)
    return styles
  }

  /// Only a style that has text needs a language, and its dictionary.
  private func chooseDictionaries(for styles: inout [TextStyle], of text: RichText) throws {
    var wishes: [Located<Bool>?] = []
    for (index, span) in text.styles.enumerated() {
      wishes.append(spans.own(index).hyphenate ?? span.parent.flatMap { wishes[$0] })
    }
    for index in text.spans.map(\.style) {
      guard let wish = wishes[index], wish.value else { continue }
      guard let language = styles[index].font.language else {
        let remedy = Remedy.addSetting(LayerKeys.keys.lang.name, value: "TAG")
        throw Problem("hyphenation needs the text's language", remedy: remedy, at: wish.place)
      }
      styles[index].hyphenation = try context.resources.hyphenation(for: language, at: wish.place)
    }
  }

  private func applyType(_ own: Style, to style: inout TextStyle) throws {
    let names = try own.font.map {
      FontRequest.Name(try $0.use(context.resources.font(named:)), at: $0.place)
    }
    style.font.prefer(names)
    if let weight = own.weight { apply(weight.value, to: &style.font) }
    if let phrases = own.keepPhrases { style.keepsPhrases = phrases.value }
    if let breaks = own.breakWords { style.breaksWords = breaks.value }
    if let italic = own.italic { style.font.isItalic = italic.value }
    if let width = own.fontWidth { style.font.width = width.value }
    if let language = own.lang { style.font.language = language.value }
    for axis in own.axis { style.font.axes[axis.value.tag] = axis.value.value }
    style.features += own.feature.map(\.value)
    if let spacing = try canvas.length(own.letterSpacing) { style.letterSpacing = spacing }
    if let spacing = try canvas.length(own.wordSpacing) { style.wordSpacing = spacing }
    if let letterCase = own.letterCase { style.letterCase = letterCase.value }
  }

  /// `upright` does nothing in horizontal text, so that one template serves both.
  private func applyColumns(ofSpan index: Int, to style: inout TextStyle) {
    let own = spans.own(index)
    if let mode = own.writingMode { style.isVertical = mode.value == .vertical }
    if let upright = own.upright, style.isVertical {
      style.uprightSpan = upright.value ? style.uprightSpan ?? index : nil
    }
    if let reading = own.ruby?.value, !reading.isEmpty {
      style.ruby = Ruby(reading, overSpan: index)
    }
  }

  private func applySuperscript(ofSpan index: Int, inside parent: Int?, to style: inout TextStyle)
    throws
  {
    let own = spans.own(index)
    guard let sup = own.sup else { return }
    guard sup.value else {
      style.superscriptBase = nil
      return
    }
    guard let parent else {
      throw Problem(
        "a whole text cannot be a superscript", fix: "Give it to a span, as in 19[99]{sup}.",
        at: sup.place)
    }
    style.superscriptBase = style.superscriptBase ?? parent
    if own.fontSize == nil { style.size = style.size * Self.superscriptScale }
  }

  private func apply(_ weight: Weight, to font: inout FontRequest) {
    switch weight {
    case .exactly(let number):
      font.weight = number
    case .bolder:
      // As in CSS, bold inside bold is black.
      let inherited = font.axes["wght"] ?? font.weight ?? 400
      font.weight = inherited < 650 ? 700 : 900
    }
    font.axes["wght"] = nil
  }

  /// The layer's own size is not settled until it is measured.
  private func applySize(_ given: Located<Dimension>?, to style: inout TextStyle) throws {
    guard let size = try canvas.length(given) else { return }
    guard size != .zero else {
      throw Problem("the font size is 0", fix: "Use at least 1 px.", at: given?.place)
    }
    style.size = size.resolved(em: style.size)
  }

  // MARK: Look

  /// The paint with its shader, which takes the parameters of the span and of all round it.
  func paint(_ paint: Paint, at place: Place?, inSpan index: Int) throws -> Paint {
    guard case .shader = paint else { return paint }
    let parameters = spans.own(0).param + (index == 0 ? [] : spans.inherited(index).param)
    return try ShaderChooser(context: context, parameters: parameters).found(paint, at: place)
  }

  private func paint(_ given: Located<Paint?>, inSpan index: Int) throws -> Paint? {
    try given.value.map { try paint($0, at: given.place, inSpan: index) }
  }

  func look(ofSpan index: Int, inheriting inherited: Look) throws -> Look {
    let own = spans.own(index)
    var look = inherited
    if let given = own.color {
      look.fill = try paint(given.value, at: given.place, inSpan: index)
      look.fillGroup = index
    }
    if let stroke = try canvas.length(own.stroke) { look.stroke = stroke }
    if let given = own.strokeColor {
      look.strokePaint = try paint(given.value, at: given.place, inSpan: index)
    }
    if let glow = own.glow { look.glow = try glow.use(blurRadius) }
    if let given = own.glowColor { look.glowPaint = try paint(given, inSpan: index) }
    if !own.shadow.isEmpty { look.shadows = try shadows(own.shadow, inSpan: index) }
    if own.backdropBlur != nil, own.plate == nil { look.frost = try frost(of: own) }
    return look
  }

  private func frost(of style: Style) throws -> Double {
    let radius = try canvas.length(style.backdropBlur)?.pixels ?? 0
    guard radius <= Limits.backdropBlur else {
      throw Limits.exceeded(
        "the backdrop blur is \(radius.text()) px", limit: "\(Limits.backdropBlur.text()) px",
        at: style.backdropBlur?.place)
    }
    return radius
  }

  private func shadows(_ lists: [Located<[Shadow]>], inSpan index: Int) throws -> [Look.Shadow] {
    let shadows = try lists.flatMap { list in
      try list.use { try $0.map { try shadow($0, inSpan: index) } }
    }
    guard shadows.count <= Look.mostShadows else {
      throw Limits.exceeded(
        "there are \(shadows.count) shadows", limit: "\(Look.mostShadows)", at: lists.last?.place)
    }
    return shadows
  }

  private func shadow(_ shadow: Shadow, inSpan index: Int) throws -> Look.Shadow {
    Look.Shadow(
      x: try shadow.x.length(percentOf: canvas.size?.rect.width, canvas: canvas.size),
      y: try shadow.y.length(percentOf: canvas.size?.rect.height, canvas: canvas.size),
      blur: try blurRadius(shadow.blur), paint: try paint(Located(shadow.paint), inSpan: index))
  }

  private func blurRadius(_ dimension: Dimension) throws -> Length {
    let radius = try dimension.length(on: canvas.size)
    try Limits.check(blurRadius: radius.pixels)
    return radius
  }

  // MARK: Decorations

  /// Plates, markers and lines are effects that do not move, so they follow the text as any
  /// decoration does.
  func decorations() throws -> [ScheduledEffect] {
    try spans.styledIndices.compactMap { index in
      let own = spans.own(index)
      var effect = Effect(name: "look", kind: .static)
      func addBand(_ shape: Decoration.Shape, _ given: Located<Paint?>?) throws {
        if let given { effect.animators.append(band(shape, try paint(given, inSpan: index))) }
      }
      if let given = own.plate {
        var plate = try plate(paint(given, inSpan: index), style: spans.inherited(index))
        plate.decoration?.frost = try frost(of: own)
        effect.animators.append(plate)
      }
      try addBand(.marker, own.marker)
      try addBand(.underline, own.underline)
      try addBand(.strike, own.strike)
      guard !effect.animators.isEmpty else { return nil }
      return ScheduledEffect(effect, styles: spans.reach(of: index))
    }
  }

  private func band(_ shape: Decoration.Shape, _ paint: Paint?) -> Animator {
    var animator = Animator()
    animator.unit = .line
    animator.decoration = Decoration(shape)
    animator.decoration?.paint = paint
    animator.decoration?.followsFont = shape == .strike
    return animator
  }

  private func plate(_ paint: Paint?, style: Style) throws -> Animator {
    let unit = style.plateBy?.value ?? .line
    let isTrimmed = style.trim?.value == .cap
    let standard = Self.platePadding(around: unit, isTrimmed: isTrimmed)
    var paddingX = Length(ems: standard.x)
    var paddingY = Length(ems: standard.y)
    try style.platePadding?.use { padding in
      paddingX = try padding.horizontal.length(on: canvas.size)
      paddingY = try padding.vertical.length(on: canvas.size)
    }

    var decoration = Decoration(.box)
    decoration.paint = paint
    decoration.paddingX = Formula(paddingX)
    decoration.paddingY = Formula(paddingY)
    decoration.radius = Formula(try canvas.length(style.plateRadius) ?? Length(ems: 0.2))
    decoration.spansLines = unit == .block
    decoration.isTrimmed = isTrimmed

    var animator = Animator()
    animator.unit = unit
    animator.decoration = decoration
    return animator
  }

  /// In ems. Plates round single words are tighter, or they would run together. Round trimmed text
  /// the padding must hold the descenders and accents too.
  private static func platePadding(around unit: Animator.Unit, isTrimmed: Bool) -> Point {
    if unit == .word { return Point(x: 0.1, y: isTrimmed ? 0.23 : -0.04) }
    return isTrimmed ? Point(x: 0.6, y: 0.5) : Point(x: 0.35, y: 0.08)
  }
}
