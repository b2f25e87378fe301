import Assets
import Document
import Raster
import Rendering
import Support

/// Cuts a picture's file to a box: that of a layer, of a panel or of the whole canvas.
struct PictureFitter: Sendable {
  private static let mostEnlargedPixels = 4e6
  /// A picture that zooms or travels is kept with no more pixels than this along a side.
  private static let longestMovingSide = 4096.0

  private let path: Located<String>
  private let resources: Resources
  /// Nil if it follows from the ink.
  private let canvas: PixelRect?
  /// The pixels that a drawing, which has none of its own, is made for.
  private var drawingSize: Double
  private var focus = Point(x: 0.5, y: 0.5)
  private var radius = 0.0
  private var crop: PictureCrop?
  private var color: Color?

  /// For a layer in a room of about this `width`.
  init(_ path: Located<String>, in style: Style, width: Double, context: ComposerContext) throws {
    self.path = path
    resources = context.resources
    canvas = context.canvas.size
    drawingSize = min(width, PictureSource.largestDrawing)
    radius = try context.canvas.length(style.radius)?.pixels ?? 0
    crop = style.crop?.value
    // A group's colour is for its texts.
    if style.image != nil, let given = style.color {
      guard let first = given.value.colors.first else {
        throw Problem("a shader cannot colour a picture", fix: "Use one colour.", at: given.place)
      }
      color = first
    }
    let given = try Focus(style.focus)
    focus = given.isAutomatic ? try withSource { try $0.subject(of: $1) } : given.point
  }

  /// The layer with `cover` or `contain` in the place of `"fit": "auto"`.
  static func settlingFit(of layer: Layer, context: ComposerContext) throws -> Layer {
    guard let fit = layer.style.fit, fit.value == .auto else { return layer }
    var settled = layer
    settled.style.fit = Located(.cover, at: fit.place)
    guard case .picture(let path) = layer.content else { return settled }
    settled.style.focus = []
    let fitter = try PictureFitter(path, in: settled.style, width: 1, context: context)
    guard try fitter.withSource({ try $0.margins(of: $1) })?.surroundInk == true else {
      settled.style.focus = layer.style.focus
      return settled
    }
    settled.style.fit = Located(.contain, at: fit.place)
    settled.style.crop = layer.style.crop ?? Located(.ink, at: fit.place)
    return settled
  }

  private func withSource<Value>(_ use: (PictureStore, PictureSource) throws -> Value) throws
    -> Value
  {
    try path.use { path in
      try resources.withPicture(at: path) { store, file in
        var source = file
        source.drawingSize = drawingSize
        source.crop = crop
        source.color = color
        return try use(store, source)
      }
    }
  }

  init(background path: Located<String>, on canvas: PixelRect, resources: Resources) {
    self.path = path
    self.resources = resources
    self.canvas = canvas
    drawingSize = Double(max(canvas.width, canvas.height))
  }

  func ownBounds() throws -> PixelRect {
    let facts = try withSource { try $0.facts(of: $1) }
    resources.note(facts)
    return facts.bounds
  }

  /// The part of the picture that covers a box, with round corners.
  func picture(covering box: Rect) throws -> Picture {
    let scale = try detail(in: box)
    return try picture(ofSize: (box.size * scale).rounded(.up), radius: radius * scale)
  }

  /// The same for a figure, which a morph can crop anew.
  func content(covering box: Rect) throws -> Figure.Content {
    .picture(try picture(covering: box), cropping(to: box))
  }

  private func cropping(to box: Rect) -> Cropping {
    let source = "\(path.value) \(crop?.rawValue ?? "") \(color?.hexadecimal ?? "")"
    return Cropping(radius: radius, focus: focus, source: source) {
      var fitter = self
      fitter.drawingSize = min(box.width, PictureSource.largestDrawing)
      let own = try fitter.ownBounds().rect.size
      let scale = min((box.size / own).max(), Self.longestMovingSide / own.max())
      let size = (own * scale).rounded(.toNearestOrAwayFromZero)
      return try fitter.picture(ofSize: pointwiseMax(size, .one), radius: 0)
    }
  }

  /// The part that covers a box, with square corners and as many pixels as a zoom will show.
  func picture(covering box: Rect, zoomedBy largest: Double) throws -> Picture {
    let own = try ownBounds().rect.size
    let isDrawing = path.value.fileExtension == "svg"
    let finest = isDrawing ? Self.longestMovingSide / box.size.max() : (own / box.size).min()
    let size = (box.size * max(min(largest, finest), 1)).rounded(.toNearestOrEven)
    var fitter = self
    fitter.drawingSize = min(own.max() * (size / own).max(), Self.longestMovingSide)
    return try fitter.picture(ofSize: size, radius: 0)
  }

  /// Where the focus lies in a box that the picture covers, in fractions of the box.
  func focus(in box: Rect) throws -> Point {
    let whole = box.covered(bySize: try ownBounds().rect.size, focus: focus)
    return Point(
      x: (whole.minX + focus.x * whole.width - box.minX) / box.width,
      y: (whole.minY + focus.y * whole.height - box.minY) / box.height)
  }

  private func picture(ofSize size: SIMD2<Double>, radius: Double) throws -> Picture {
    let cut = PictureCut(width: Int(size.x), height: Int(size.y), radius: radius, focus: focus)
    let picture = try withSource { store, source in
      resources.note(try store.facts(of: source))
      return try store.picture(cut, from: source)
    }
    resources.note(picture)
    return picture
  }

  /// The picture's pixels for one of the canvas. One that is far larger than the canvas is not
  /// enlarged beforehand, since most of that would never be seen.
  private func detail(in box: Rect) throws -> Double {
    guard let canvas, box.width * box.height > max(4 * Double(canvas.area), Self.mostEnlargedPixels)
    else { return 1 }
    return min((try ownBounds().rect.size / box.size).min(), 1)
  }
}
