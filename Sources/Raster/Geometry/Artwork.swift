import Support

/// Something that can be drawn under any transform: a glyph in ems, a path, or a picture.
package final class Artwork: Sendable {
  package struct Layer: Sendable {
    package let path: Path
    /// Nil for a layer that takes the text's colour.
    package let color: Color?

    package init(path: Path, color: Color?) {
      self.path = path
      self.color = color
    }
  }

  package enum Content: Sendable {
    case outline(Path)
    case layers([Layer])
    case picture(Picture, in: Rect)
  }

  package let content: Content
  package let bounds: Rect
  /// Equal for equal content, so caches need not hold on to the artwork.
  package let digest: Digest
  /// The power of two that no coordinate exceeds.
  package let reach: Double
  package let hasOwnColors: Bool

  package init(_ content: Content) {
    var digest = Digest()
    switch content {
    case .outline(let path):
      (bounds, hasOwnColors) = (path.bounds, false)
      digest.add(path)
    case .layers(let layers):
      (bounds, hasOwnColors) = (layers.reduce(.null) { $0.union($1.path.bounds) }, true)
      for layer in layers {
        digest.add(layer.path)
        digest.add(layer.color.map { Int($0.pixel) } ?? -1)
      }
    case .picture(let picture, let rect):
      (bounds, hasOwnColors) = (rect, true)
      digest.add(picture.digest)
      digest.add(Path(rect))
    }
    self.content = content
    self.digest = digest
    reach =
      bounds.isNull ? 1 : 2 * max(0.5, -bounds.minX, -bounds.minY, bounds.maxX, bounds.maxY).binade
  }

  package var isEmpty: Bool { bounds.isNull }
}
