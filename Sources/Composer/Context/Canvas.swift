import Document
import Raster
import Support
import Values

/// What every stage knows of the clip as a whole.
package struct ComposerContext: Sendable {
  let resources: Resources
  @Boxed package private(set) var format: ClipFormat
  package private(set) var canvas: Canvas
  let seed: UInt64
  let motionBlurSamples: Int
  /// They go to every shader.
  let shaderParameters: [Located<Assignment>]
  /// The size that a `same-size` group has settled on.
  var sharedFontSize: Double?
  /// A list that is to be paginated fails instead of shrinking.
  var isTryingPage = false
  /// Those of the card that is being timed.
  var travellers = Travellers()
  /// The time in the clip at which that card has come in.
  var cardArrival = 0.0

  init(for composition: Composition, in environment: Environment) throws {
    let clip = composition.clip
    resources = try Resources(for: clip, in: environment)
    let format = try ClipFormat(clip, resources: resources)
    self.format = format
    canvas = try Canvas(size: format.size, for: composition, resources: resources)
    seed = clip.seed?.value ?? 0
    shaderParameters = clip.param
    motionBlurSamples = max(clip.motionBlur?.value ?? 1, 1)
  }

  /// The context for the layers of a group, whose room is `area`.
  func within(_ area: Rect) -> ComposerContext {
    var context = self
    context.canvas.groupArea = area
    return context
  }
}

/// The surface that layers are placed on. It turns lengths into pixels.
package struct Canvas: Sendable {
  /// Nil if it follows from the ink.
  package let size: PixelRect?
  private(set) var padding = 0.0
  package let hasSafeArea: Bool
  /// Inside a group, its room, which then stands for the canvas in placing.
  fileprivate(set) var groupArea: Rect?
  private var safeArea: Rect?
  /// Where captions stay if the clip names no safe area.
  private var captionArea: Rect?

  fileprivate init(size: PixelRect?, for composition: Composition, resources: Resources) throws {
    let named = composition.clip.safeArea
    let safeArea = try Self.safeArea(named, of: composition, on: size, resources: resources)
    self.size = size
    self.safeArea = safeArea
    hasSafeArea = safeArea != nil
    if named == nil, let size, composition.allLayers.contains(where: { $0.captions != nil }) {
      let usual = Located(PresetName(Defaults.captionSafeArea(on: size)))
      captionArea = try Self.safeArea(usual, of: composition, on: size, resources: resources)
    }

    let given = composition.clip.padding
    if let given {
      let em = try composition.mainText.flatMap { try fontSize(of: $0.style) }
      padding = try pixels(given, percentOf: size?.shorterSide, em: em)
    } else {
      padding = size.map(Defaults.padding) ?? Defaults.autoCanvasPadding
    }
    if let inner, min(inner.width, inner.height) <= 0 {
      throw Problem(
        "a padding of \(padding.text()) px leaves no room for text", fix: "Use less.",
        at: given?.place)
    }
  }

  private static func safeArea(
    _ name: Located<PresetName>?, of composition: Composition, on size: PixelRect?,
    resources: Resources
  ) throws -> Rect? {
    guard let name, !name.value.isNone else { return nil }
    return try name.use { name in
      guard let size else {
        throw Problem("a safe area needs a canvas of fixed size", remedy: .useFixedCanvas)
      }
      var area = try resources.safeArea(name)
      if area.mirrors, composition.direction == .rtl { swap(&area.left, &area.right) }
      return try area.rect(in: size)
    }
  }

  /// The canvas as captions are placed on it. Adding them to a scene moves no other layer.
  var forCaptions: Canvas {
    var canvas = self
    canvas.safeArea = safeArea ?? captionArea
    return canvas
  }

  /// The safe area, or else the whole canvas. Percentages of boxes and sizes are of this.
  package var safe: Rect? { groupArea ?? safeArea ?? size?.rect }

  /// What the padding and the safe area leave.
  var inner: Rect? {
    if let groupArea { return groupArea }
    guard let size, let safe else { return nil }
    return size.rect.insetBy(dx: padding, dy: padding).intersection(safe)
  }

  // MARK: Lengths

  /// With percentages of the shorter side.
  func length(_ dimension: Located<Dimension>?) throws -> Length? {
    try dimension?.use { try $0.length(on: size) }
  }

  func length(_ dimension: Located<Dimension>, percentOf whole: Double?) throws -> Length {
    try dimension.use { try $0.length(percentOf: whole, canvas: size) }
  }

  /// A length that the automatic font size depends on. `em` is the font size, if that is given.
  func pixels(
    _ dimension: Located<Dimension>, percentOf whole: Double?, em: Double? = nil
  ) throws -> Double {
    let length = try length(dimension, percentOf: whole)
    guard em != nil || length.ems == 0 else {
      throw Problem(
        "this is in em, yet the automatic font size depends on it", remedy: .giveFontSize,
        at: dimension.place)
    }
    return length.resolved(em: em ?? 0)
  }

  func leastFontSize(of style: Style) throws -> Double? {
    guard let least = try length(style.minFontSize)?.pixels else { return nil }
    try locating(at: style.minFontSize?.place) { try Limits.check(fontSize: max(least, 1)) }
    return max(least, 1)
  }

  /// A layer's font size. Nil for the largest that fits.
  package func fontSize(of style: Style) throws -> Double? {
    guard let given = style.fontSize else { return size == nil ? Defaults.autoCanvasFontSize : nil }
    return try given.use { dimension in
      let length = try dimension.length(on: size)
      guard length.ems == 0 else {
        throw Problem("em is the font size itself", fix: "Give it in px or %.")
      }
      try Limits.check(fontSize: length.pixels)
      return length.pixels
    }
  }
}
