import Raster

extension PainterMaker {
  /// The same painters, for a scene with videos.
  func supplied(by films: any FilmSupply) -> PainterMaker {
    PainterMaker(
      bytes: { frame in bytes(frame) + films.bytesPerPainter },
      make: { FilmPainter(self(), films: films) })
  }
}

/// Hands on no frame in which a video's picture is missing.
private final class FilmPainter: FramePainter {
  private let painter: any FramePainter
  private let films: any FilmSupply

  init(_ painter: any FramePainter, films: any FilmSupply) {
    self.painter = painter
    self.films = films
  }

  var bitmap: Bitmap { painter.bitmap }

  func paint(frame: Int) throws -> Damage {
    let damage = try painter.paint(frame: frame)
    try films.check()
    films.release(before: frame)
    return damage
  }
}
