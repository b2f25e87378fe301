import Motion
import Raster
import Rendering
import Support
import Typesetting

/// The room that a layer's text has, and how the text is to fill it.
struct TextBox: Sendable {
  /// Nil with `--size auto`.
  let canvas: PixelRect?
  let padding: Double
  let overflow: Overflow
  /// Nil for the largest that fits.
  let fontSize: Double?
  private(set) var fitter = TextFitter()
  private let verticalAlignment: VerticalAlignment

  init(_ settings: Settings, canvas: PixelRect?) throws {
    self.canvas = canvas
    let given = try settings.value(.fontSize) { text in
      let size = try Parse.length(text, percentOf: canvas?.shorterSide)
      guard size.ems == 0 else { throw Problem("em is the font size itself", fix: "Give it in px or %.") }
      try Limits.check(fontSize: size.pixels)
      return size.pixels
    }
    fontSize = given ?? (canvas == nil ? Defaults.autoCanvasFontSize : nil)
    func pixels(_ option: Option, percentOf whole: Double?, em: Double?) throws -> Double? {
      try settings.value(option) { text in
        let length = try Parse.length(text, percentOf: whole)
        guard em != nil || length.ems == 0 else {
          throw Problem(
            "this is in em, yet the automatic font size depends on it", fix: "Use px or %, or give --font-size.")
        }
        return length.resolved(em: em ?? 0)
      }
    }
    padding =
      try pixels(.padding, percentOf: canvas?.shorterSide, em: fontSize) ?? canvas.map(Defaults.padding)
      ?? Defaults.autoCanvasPadding
    overflow = try settings.choice(.overflow) ?? .error
    verticalAlignment = try settings.choice(.valign) ?? .middle

    let room = canvas?.rect.insetBy(dx: padding, dy: padding)
    if let room, min(room.width, room.height) <= 0 {
      throw Problem(
        "a padding of \(padding.text()) px leaves no room for text", fix: "Use less.", at: settings[.padding]?.place)
    }
    fitter.width = min(
      try pixels(.maxWidth, percentOf: canvas?.rect.width, em: fontSize) ?? room?.width ?? .infinity,
      canvas?.rect.width ?? .infinity)
    fitter.height = room?.height ?? .infinity
    fitter.maxLines = try settings.value(.maxLines, Parse.integer(in: 1...Limits.characters)) ?? .max
    fitter.style.alignment = try settings.choice(.align) ?? .center
    fitter.style.wrap = try settings.choice(.wrap) ?? .balance
    if let factor = settings[.lineSpacing].flatMap({ Double(decimal: $0.text.trimmed) }), (0.5...4).contains(factor) {
      fitter.style.lineHeight = factor
    } else {
      fitter.style.lineSpacing =
        try settings.value(.lineSpacing) { try Parse.length($0, percentOf: canvas?.rect.height, mayBeNegative: true) }
        ?? .zero
    }
  }

  /// Where the block goes. Without a canvas it starts at the origin.
  func layer(direction: Direction, content: @escaping @Sendable (Moment) throws -> TextLayer.Content) -> TextLayer {
    let across = fitter.style.alignment.fraction(in: direction)
    guard let canvas else {
      return TextLayer(box: Rect(x: 0, y: 0, width: 0, height: 0), alignment: Point(x: across, y: 0), content: content)
    }
    // A --max-width that is more than the padding leaves reaches into the padding.
    let box = canvas.rect.insetBy(dx: min(padding, (canvas.rect.width - fitter.width) / 2), dy: padding)
    return TextLayer(box: box, alignment: Point(x: across, y: verticalAlignment.fraction), content: content)
  }

  /// Sets the text at the given size, or at the largest at which it fits together with its `ink`.
  func fit(_ typesetter: Typesetter, warnings: Warnings, ink: (TextLayout) throws -> Rect) throws -> (
    layout: TextLayout, fitter: TextFitter
  ) {
    guard let canvas, fontSize == nil else {
      let layout = try fitter.layout(typesetter, size: fontSize ?? Defaults.autoCanvasFontSize, overflow: overflow)
      if let canvas, overflow != .clip, try !canvas.rect.insetBy(dx: -1, dy: -1).contains(ink(layout)) {
        warnOfCutInk(warnings)
      }
      return (layout, fitter)
    }
    // Motion, strokes and tall marks may take half of the padding.
    let allowed = canvas.rect.insetBy(dx: padding / 2 - 1, dy: padding / 2 - 1)
    var (narrowed, largest) = (fitter, Defaults.largestFontSize(on: canvas))
    let first = try fitter.layout(
      typesetter, size: fitter.largestSize(for: typesetter, upTo: largest) ?? 1, overflow: overflow)
    var layout = first
    for _ in 0..<24 {
      let reach = allowed.union(try ink(layout))
      if reach == allowed { return (layout, narrowed) }
      // A smaller size alone would let more words onto each line, so the measure shrinks with it.
      let (across, down) = (allowed.width / reach.width, allowed.height / reach.height)
      if across < 1 { narrowed.width = layout.bounds.width * min(across, 0.99) }
      if down < 1 { largest = min(layout.fontSize * down, layout.fontSize * 0.97).rounded(.down) }
      guard let size = narrowed.largestSize(for: typesetter, upTo: largest), size >= first.fontSize / 3 else { break }
      layout = try narrowed.layout(typesetter, size: size, overflow: overflow)
    }
    if try !canvas.rect.insetBy(dx: -1, dy: -1).contains(ink(first)) { warnOfCutInk(warnings) }
    return (first, fitter)
  }

  private func warnOfCutInk(_ warnings: Warnings) {
    warnings.add(
      "the text's ink or motion leaves the canvas, and is cut off",
      fix: "Use a smaller --font-size, more --padding or --size auto; --overflow clip allows it.")
  }
}
