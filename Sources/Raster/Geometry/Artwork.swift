import Support

/// Something that can be drawn under any transform: a glyph in ems, a path, or a picture.
package final class Artwork: Sendable {
  /// What an artwork is made of.
  package enum Content: Sendable {
    case outline(Path)
    case colored(ColorDrawing)
    case picture(Picture, in: Rect)
    case zoomed(ZoomedPicture)
    case particles(ParticleField)
  }

  package let content: Content
  package let bounds: Rect
  /// Equal for equal content, so caches need not hold on to the artwork.
  package let digest: Digest
  /// The power of two that no coordinate exceeds.
  package let reach: Double
  package let hasOwnColors: Bool

  package init(_ content: Content) {
    self.content = content
    bounds = content.bounds
    digest = content.digest
    hasOwnColors = if case .outline = content { false } else { true }
    let farthest = max(0.5, -bounds.minX, -bounds.minY, bounds.maxX, bounds.maxY)
    reach = bounds.isNull ? 1 : 2 * farthest.binade
  }

  package var isEmpty: Bool { bounds.isNull }

  /// Nil unless it is an outline.
  package var path: Path? {
    if case .outline(let path) = content { path } else { nil }
  }

  /// A picture zoomed inside its rectangle. Anything else stays as it is.
  package func zoomed(by zoom: Zoom?) -> Artwork {
    guard let zoom, case .picture(let picture, let rect) = content else { return self }
    return Artwork(.zoomed(ZoomedPicture(picture, in: rect, zoom: zoom)))
  }

  /// What casts its shadow.
  package var silhouette: Artwork {
    guard case .zoomed(let picture) = content, let path = picture.solidOutline else { return self }
    return Artwork(.outline(path))
  }
}

extension Artwork.Content {
  fileprivate var bounds: Rect {
    switch self {
    case .outline(let path): path.bounds
    case .colored(let drawing): drawing.bounds ?? .null
    case .picture(_, let rect): rect
    case .zoomed(let picture): picture.frame
    case .particles(let field): field.bounds
    }
  }

  fileprivate var digest: Digest {
    var digest = Digest()
    switch self {
    case .outline(let path):
      digest.add(path)
    case .colored(let drawing):
      drawing.add(to: &digest)
    case .picture(let picture, let rect):
      digest.add(picture.digest)
      digest.add(Path(rect))
    case .zoomed(let picture):
      digest.add(picture.digest)
    case .particles(let field):
      digest.add(field.digest)
    }
    return digest
  }
}
