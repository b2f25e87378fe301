import Raster

/// A shape or a picture with its size and its look. Its origin is its top left.
package struct Figure: Sendable {
  /// What a figure shows.
  package enum Content: Sendable {
    /// The radius is in pixels.
    case rectangle(cornerRadius: Double)
    case ellipse
    case picture(Picture)
  }

  /// In pixels.
  package let bounds: Rect
  /// The pixels in an em, in which effects measure their motion and the look its lengths.
  package let em: Double
  package let look: ResolvedLook
  /// In ems, with its origin at the bottom left.
  let artwork: Artwork

  /// In pixels. Nil for a picture.
  package var contours: Path? {
    guard case .outline(let path) = artwork.content else { return nil }
    return path.applying(.translation(x: 0, y: bounds.maxY) * .scale(x: em, y: em))
  }

  /// `width` and `height` are in pixels. With a whole `em`, the artwork's scale is exact.
  package init(_ content: Content, width: Double, height: Double, em: Double, look: Look = Look()) {
    let frame = Rect(x: 0, y: -height / em, width: width / em, height: height / em)
    switch content {
    case .rectangle(let radius):
      artwork = Artwork(.outline(Path(roundedRect: frame, cornerRadius: radius / em)))
    case .ellipse:
      artwork = Artwork(.outline(Path(ellipseIn: frame)))
    case .picture(let picture):
      artwork = Artwork(.picture(picture, in: frame))
    }
    bounds = Rect(x: 0, y: 0, width: artwork.bounds.width * em, height: artwork.bounds.height * em)
    self.em = em
    self.look = ResolvedLook(look, em: em, gradientBox: bounds)
  }
}
