import Raster
import Support
import Synchronization
import Vectors

/// A drawing as a picture, which is painted when it is first wanted.
package struct FlatDrawing {
  package let picture: Picture
  /// What the picture shows, in the coordinates of the context that made it.
  package let rect: Rect
  fileprivate let pixelCount: Int
}

extension GraphicsContext {
  /// How far from its box a flat drawing reaches at most, in its own pixels.
  private static let flatMargin = 2048

  package var isBent: Bool { activeBend != nil }

  /// What `content` draws, without this context's transform, clips, blur and opacity. Nil if that is
  /// nothing. With `time`, it is drawn at that time of the context's clock.
  package func flattened(
    near box: Rect, scale: Double = 1, at time: Double? = nil,
    _ content: (GraphicsContext) throws -> Void
  ) rethrows -> FlatDrawing? {
    let toPixels = Transform.scale(x: scale, y: scale)
    let viewport = PixelRect(covering: toPixels.bounds(of: box)).expanded(by: Self.flatMargin)
    let own = recorder.makeSibling(at: time, viewport: viewport)
    var flat = GraphicsContext(recorder: own)
    flat.transform = toPixels
    flat.looks = looks
    flat.isInColumns = isInColumns
    if time == nil {
      flat.zoom = zoom
      flat.tint = tint
    }
    flat.activeBend = activeBend.flatMap { ActiveBend($0.bend, in: flat) }
    try content(flat)
    // Nothing changes the list from here on.
    nonisolated(unsafe) let list = recorder.takeList(of: own)
    let area = list.bounds
    guard !area.isEmpty else { return nil }
    let picture = Picture(digest: list.digest) {
      Stamp(ListPainter().bitmap(of: list, in: area), x: -area.minX, y: -area.minY).takingBitmap()
    }
    let rect = Transform.scale(x: 1 / scale, y: 1 / scale).bounds(of: area.rect)
    return FlatDrawing(picture: picture, rect: rect, pixelCount: area.area)
  }
}

/// The pictures that stand for shaded layers in one vector file, so that each is painted once.
final class FlatPictures: Sendable {
  private let pictures = Memo<Digest, Picture>()
  private let pixelCount = Atomic(0)

  func shared(_ flat: FlatDrawing) throws -> Picture {
    try pictures.value(for: flat.picture.digest) {
      let total = pixelCount.add(flat.pixelCount, ordering: .relaxed).newValue
      try VectorLimits.check(paintedPixels: Double(total))
      return flat.picture
    }
  }
}
