/// A picture for each frame, all of one size.
package protocol Film: Sendable {
  /// `frame` counts from the film's start. Nothing is decoded until the picture is painted, so
  /// recording a frame stays cheap.
  func picture(atFrame frame: Int) -> Picture
}

/// What decodes the films of a scene. Painting cannot throw, so a picture that fails to load comes
/// out clear, and the painter asks here afterwards.
package protocol FilmSupply: Sendable {
  /// About what is held for each painter.
  var bytesPerPainter: Int { get }

  /// Throws if any picture has failed to load.
  func check() throws

  /// Lets go of the films that have ended well before this frame of the clip.
  func release(before frame: Int)
}
