import Raster
import Rendering
import Support

/// A picture or a shape at its size in whole pixels, so that at rest it is sharp.
struct Figure {
  enum Fit: String, CaseIterable { case contain, cover }
  enum Shape: String, CaseIterable { case rectangle, ellipse }

  let rect: Rect
  /// Stands in for the font size, by which effects measure their motion. It is whole, which keeps the scale exact.
  let em: Double
  let content: Rendering.Figure.Content

  init(_ settings: Settings, in room: Room, canvas: Canvas, resources: Resources) throws {
    guard settings[.shape] == nil || settings[.image] == nil, !settings.hasText else {
      throw Problem(
        #"a layer has only one of "text", "image" and "shape""#, fix: "Make a layer for each.")
    }
    let radius =
      try settings.value(.radius) { try Parse.pixels($0, percentOf: canvas.size?.shorterSide) } ?? 0
    var size = (width: room.width, height: room.height)
    if let image = settings[.image], try settings.choice(.fit) != Fit.cover {
      let own = try image.read { path in
        try resources.store.pictureSizes.value(for: path) {
          try resources.picture(path, size: min(room.width, 2048)).bounds
        }
      }.rect
      let scale = min(room.width / own.width, room.height / own.height)
      size = scale.isFinite ? (own.width * scale, own.height * scale) : (own.width, own.height)
    }
    guard (size.width + size.height).isFinite else {
      throw Problem("with --size auto this layer needs a size", fix: #"Give it a "box" in px."#)
    }
    let (width, height) = (max(size.width.rounded(), 1), max(size.height.rounded(), 1))
    guard max(width, height) <= 2 * Double(Limits.canvasSide) else {
      throw Limits.exceeded(
        "the layer is \(width.text())x\(height.text())",
        limit: "\((2 * Limits.canvasSide).grouped) px a side")
    }
    let place = room.rect.placing(
      width: width, height: height,
      at: Point(x: room.alignment.across.fraction(in: .ltr), y: room.alignment.down.fraction))
    rect = Rect(x: place.minX.rounded(), y: place.minY.rounded(), width: width, height: height)
    em = max(min(max(width, height), (canvas.size ?? Defaults.canvas).shorterSide / 8).rounded(), 1)
    guard let image = settings[.image] else {
      let shape: Shape? = try settings.choice(.shape)
      content = shape == .ellipse ? .ellipse : .rectangle(cornerRadius: radius)
      return
    }
    resources.noteInput(image.text)
    let picture = try image.read { path in
      try resources.store.fitted.value(for: "\(width) \(height) \(radius) \(path)") {
        Picture(
          try resources.picture(path, size: min(room.width, 2048)).covering(
            width: Int(width), height: Int(height)
          )
          .withRoundedCorners(radius))
      }
    }
    content = .picture(picture)
  }

  func figure(look: Look) -> Rendering.Figure {
    Rendering.Figure(content, width: rect.width, height: rect.height, em: em, look: look)
  }
}
