import Raster
import Support

/// The surface that layers are placed on.
struct Canvas: Sendable {
  /// Nil with `--size auto`.
  let size: PixelRect?
  let padding: Double
  /// The safe area, or else the whole canvas. Percentages in boxes are of this.
  let safe: Rect?
  let hasSafeArea: Bool

  /// `em` is the first text's font size, if that is given.
  init(size: PixelRect?, settings: Settings, em: Double?, resources: Resources) throws {
    self.size = size
    padding =
      try settings.value(.padding) { try TextBox.pixels($0, percentOf: size?.shorterSide, em: em) }
      ?? size.map(
        Defaults.padding) ?? Defaults.autoCanvasPadding
    let named = try settings.value(.safeArea) { name -> Rect? in
      guard name.folded != "none" else { return nil }
      guard let size else {
        throw Problem("a safe area needs a canvas of fixed size", fix: "Leave out --size auto.")
      }
      return try SafeArea.rect(resources.file(name, of: .safeAreas), in: size.rect)
    }.flatMap { $0 }
    (safe, hasSafeArea) = (named ?? size?.rect, named != nil)
    if let inner, min(inner.width, inner.height) <= 0 {
      throw Problem(
        "a padding of \(padding.text()) px leaves no room for text", fix: "Use less.",
        at: settings[.padding]?.place)
    }
  }

  /// What the padding and the safe area leave.
  var inner: Rect? {
    size.map { $0.rect.insetBy(dx: padding, dy: padding).intersection(safe ?? $0.rect) }
  }
}
