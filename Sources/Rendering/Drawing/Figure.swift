import Raster

/// A shape or a picture with its size and its look. Its origin is its top left.
package struct Figure: Sendable {
  /// What a figure shows.
  package indirect enum Content: Sendable {
    /// The radius is in pixels.
    case rectangle(cornerRadius: Double)
    case ellipse
    /// The stroke of a line runs along it, and not round it.
    case path(Outline, isLine: Bool)
    case picture(Picture, Cropping? = nil)
  }

  package let content: Content
  /// In pixels.
  package let bounds: Rect
  /// The pixels in an em, in which effects measure their motion and the look its lengths.
  package let em: Double
  package let look: ResolvedLook
  /// In ems, with its origin at the bottom left.
  private(set) var artwork: Artwork
  /// For a video, what takes the place of its picture in each frame.
  package var film: (any Film)?
  /// For a waveform, its path in each frame, in pixels.
  package var contoursInFrame: (@Sendable (Int) -> Path)?
  private(set) var isLine = false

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
    case .path(let outline, let isLine):
      artwork = Artwork(.outline(outline.path(fitting: frame)))
      self.isLine = isLine
    case .picture(let picture, _):
      artwork = Artwork(.picture(picture, in: frame))
    }
    bounds = Rect(x: 0, y: 0, width: frame.width * em, height: frame.height * em)
    self.content = content
    self.em = em
    self.look = ResolvedLook(look, em: em, gradientBox: bounds)
  }

  /// The figure with the one picture or path that it has at a moment of its own clock.
  package func shown(at moment: Moment) -> Figure {
    var still = self
    if let contoursInFrame {
      let toArtwork = Transform.scale(x: 1 / em, y: 1 / em) * .translation(x: 0, y: -bounds.maxY)
      still.contoursInFrame = nil
      still.artwork = Artwork(.outline(contoursInFrame(moment.frame).applying(toArtwork)))
    }
    guard let film else { return still }
    still.film = nil
    still.artwork = Artwork(.picture(film.picture(atFrame: moment.frame), in: artwork.bounds))
    return still
  }

  func isAlike(at first: Moment, and second: Moment) -> Bool {
    guard contoursInFrame?(first.frame) == contoursInFrame?(second.frame) else { return false }
    return film?.picture(atFrame: first.frame).digest == film?.picture(atFrame: second.frame).digest
  }
}

/// How a figure's picture was cut from its file, so that it can be cut anew.
package struct Cropping: Sendable {
  /// Of the corners, in pixels.
  package let radius: Double
  package let focus: Point
  /// Equal for pictures of one file. Nil for a video.
  package let source: String?
  /// Loads all of the picture, at the size at which the figure shows a part of it.
  package let whole: @Sendable () throws -> Picture

  package init(
    radius: Double, focus: Point = Point(x: 0.5, y: 0.5), source: String? = nil,
    whole: @escaping @Sendable () throws -> Picture
  ) {
    self.radius = radius
    self.focus = focus
    self.source = source
    self.whole = whole
  }
}
