import Raster
import Rendering

/// A layer, or a group's panel, as a morph sees it. All is in the canvas's coordinates.
package struct MorphPiece: Sendable {
  /// What the piece can be taken apart into.
  package enum Anatomy: Sendable {
    case text(MorphText)
    case figure(MorphFigure)
    /// Nothing: it can only be moved and faded.
    case whole
  }

  /// Draws it as its card does, but for its groups' clips and opacities.
  package let node: any Node
  package let frame: Rect
  package var anatomy = Anatomy.whole
  /// The piece of the other card that has the same one is its partner.
  package var name: String?
  /// The position of the nearest group round it that has a name.
  package var carrier: Int?
  package var clip: RoundedBox?
  /// The opacity that is in `node`, and that of the groups round it.
  package var ownOpacity = 1.0
  package var groupOpacity = 1.0

  package init(_ node: any Node, frame: Rect) {
    self.node = node
    self.frame = frame
  }

  package func draw(in context: GraphicsContext) throws {
    var context = context
    if let clip { context.clip(to: clip.path) }
    try context.drawAsOne(opacity: groupOpacity) { try context.draw(stacked: [node]) }
  }
}

/// A shape, a picture or a panel.
package struct MorphFigure: Sendable {
  /// A whole picture, which is to cover a frame of any proportions.
  package struct Photo: Sendable {
    let picture: Picture
    /// Equal for pictures of one file.
    let source: String
    let focus: Point

    package init(_ picture: Picture, source: String, focus: Point) {
      self.picture = picture
      self.source = source
      self.focus = focus
    }
  }

  let box: RoundedBox
  let look: ResolvedLook
  let photo: Photo?

  package init(_ box: RoundedBox, look: ResolvedLook, photo: Photo? = nil) {
    self.box = box
    self.look = look
    self.photo = photo
  }

  package func draw(in context: GraphicsContext) throws {
    try FigureJourney(from: self, to: self).draw(by: 0, in: context)
  }
}
