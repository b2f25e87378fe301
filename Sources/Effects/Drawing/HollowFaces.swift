import Raster
import Rendering

/// The insides of hollow letters in one frame. A filled letter hides the copies behind it, and a
/// hollow one must be cut out of them.
struct HollowFaces {
  /// By piece, on the canvas. The pieces of a line share one, since a copy also reaches behind its
  /// neighbours.
  private var shapes: [Int: Artwork] = [:]

  /// `pieces` are ascending.
  init(
    of pieces: ArraySlice<Int>, poses: PosedPieces, painter: some PiecePainter,
    in context: GraphicsContext
  ) {
    let subject = poses.subject
    guard subject.looks.contains(where: \.isHollow) else { return }
    var shape = Path()
    var sharing: [Int] = []
    for piece in pieces where subject.look(of: piece).isHollow {
      guard let contours = painter.contours(of: piece) else { continue }
      let startsLine = sharing.last.map { subject.pieces[$0].line } != subject.pieces[piece].line
      if startsLine || shape.points.count + contours.points.count > Path.pointLimit {
        keep(shape, for: sharing)
        shape = Path()
        sharing = []
      }
      var posed = context
      poses.pose(ofPiece: piece).apply(to: &posed)
      if posed.transform.isFinite { shape.addContours(of: contours.applying(posed.transform)) }
      sharing.append(piece)
    }
    keep(shape, for: sharing)
  }

  subscript(piece: Int) -> Artwork? { shapes.isEmpty ? nil : shapes[piece] }

  private mutating func keep(_ shape: Path, for pieces: [Int]) {
    let artwork = Artwork(.outline(shape))
    guard !artwork.isEmpty else { return }
    for piece in pieces { shapes[piece] = artwork }
  }
}

extension ResolvedLook {
  fileprivate var isHollow: Bool { stroke > 0 && fill.isInvisible }
}
