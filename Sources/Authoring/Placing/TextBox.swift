import Motion
import Raster
import Rendering
import Support
import Typesetting

/// The room that a layer's text has, and how the text is to fill it.
struct TextBox: Sendable {
  let canvas: Canvas
  let overflow: Overflow
  /// Nil for the largest that fits.
  let fontSize: Double?
  private(set) var fitter = TextFitter()
  private(set) var rect: Rect
  private let room: Room

  static func fontSize(_ settings: Settings, canvas: PixelRect?) throws -> Double? {
    let given = try settings.value(.fontSize) { text in
      let size = try Parse.length(text, percentOf: canvas?.shorterSide)
      guard size.ems == 0 else {
        throw Problem("em is the font size itself", fix: "Give it in px or %.")
      }
      try Limits.check(fontSize: size.pixels)
      return size.pixels
    }
    return given ?? (canvas == nil ? Defaults.autoCanvasFontSize : nil)
  }

  /// A length that the automatic font size depends on.
  static func pixels(_ text: String, percentOf whole: Double?, em: Double?) throws -> Double {
    let length = try Parse.length(text, percentOf: whole)
    guard em != nil || length.ems == 0 else {
      throw Problem(
        "this is in em, yet the automatic font size depends on it",
        fix: "Use px or %, or give --font-size.")
    }
    return length.resolved(em: em ?? 0)
  }

  init(_ settings: Settings, in room: Room, on canvas: Canvas) throws {
    (self.canvas, self.room, rect) = (canvas, room, room.rect)
    let size = try Self.fontSize(settings, canvas: canvas.size)
    fontSize = size
    overflow = try settings.choice(.overflow) ?? .error
    let widest = room.isDefault ? canvas.safe?.width ?? .infinity : room.width
    fitter.width = min(
      try settings.value(.maxWidth) {
        try Self.pixels($0, percentOf: canvas.size?.rect.width, em: size)
      } ?? room.width,
      widest)
    if let safe = canvas.safe, fitter.width > room.width {
      rect = rect.insetBy(dx: (room.width - fitter.width) / 2, dy: 0)
      rect = rect.offsetBy(dx: max(safe.minX - rect.minX, 0) + min(safe.maxX - rect.maxX, 0), dy: 0)
    }
    fitter.height = room.height
    fitter.maxLines =
      try settings.value(.maxLines, Parse.integer(in: 1...Limits.characters)) ?? .max
    fitter.style.alignment = room.alignment.across
    fitter.style.wrap = try settings.choice(.wrap) ?? .balance
    if let factor = settings[.lineSpacing].flatMap({ Double(decimal: $0.text.trimmed) }),
      (0.5...4).contains(factor)
    {
      fitter.style.lineHeight = factor
    } else {
      fitter.style.lineSpacing =
        try settings.value(.lineSpacing) {
          try Parse.length($0, percentOf: canvas.size?.rect.height, mayBeNegative: true)
        }
        ?? .zero
    }
  }

  /// Where the block sits in `rect`.
  func alignment(in direction: Direction) -> Point {
    Point(x: fitter.style.alignment.fraction(in: direction), y: room.alignment.down.fraction)
  }

  /// Sets the text at the given size, or at the largest at which it fits together with its `ink`.
  func fit(
    _ typesetter: Typesetter, warnings: Warnings, ink: (TextLayout, _ room: Rect) throws -> Rect
  ) throws -> (
    layout: TextLayout, fitter: TextFitter
  ) {
    guard let safe = canvas.safe, let canvas = canvas.size, fontSize == nil else {
      let layout = try fitter.layout(
        typesetter, size: fontSize ?? Defaults.autoCanvasFontSize, overflow: overflow)
      if let canvas = canvas.size, room.isDefault, overflow != .clip,
        try !canvas.rect.insetBy(dx: -1, dy: -1).contains(ink(layout, canvas.rect))
      {
        warnOfCutInk(warnings)
      }
      return (layout, fitter)
    }
    // Motion, strokes and tall marks may take half of the padding.
    let reach = self.canvas.padding / 2
    let allowed = room.rect.insetBy(dx: -reach, dy: -reach).intersection(safe.union(room.rect))
      .insetBy(dx: -1, dy: -1)
    var (narrowed, largest) = (fitter, Defaults.largestFontSize(on: canvas))
    let first = try fitter.layout(
      typesetter, size: fitter.largestSize(for: typesetter, upTo: largest) ?? 1, overflow: overflow)
    var layout = first
    for _ in 0..<24 {
      let reach = allowed.union(try ink(layout, allowed))
      if reach == allowed { return (layout, narrowed) }
      // A smaller size alone would let more words onto each line, so the measure shrinks with it.
      let (across, down) = (allowed.width / reach.width, allowed.height / reach.height)
      if across < 1 { narrowed.width = layout.bounds.width * min(across, 0.99) }
      if down < 1 { largest = min(layout.fontSize * down, layout.fontSize * 0.97).rounded(.down) }
      guard let size = narrowed.largestSize(for: typesetter, upTo: largest),
        size >= first.fontSize / 3
      else { break }
      layout = try narrowed.layout(typesetter, size: size, overflow: overflow)
    }
    if room.isDefault, try !canvas.rect.insetBy(dx: -1, dy: -1).contains(ink(first, canvas.rect)) {
      warnOfCutInk(warnings)
    }
    return (first, fitter)
  }

  private func warnOfCutInk(_ warnings: Warnings) {
    warnings.add(
      "the text's ink or motion leaves the canvas, and is cut off",
      fix: "Use a smaller --font-size, more --padding or --size auto; --overflow clip allows it.")
  }
}
