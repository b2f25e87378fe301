import Platform
import Raster
import Support

/// Keeps out of a vector file what no frame shows. Anyone can take such a file apart, so a bar over
/// a screenshot must hide what is under it for good.
struct Concealer {
  private let tree: NodeTree
  /// The texts that may have letters which are not seen.
  private let texts: Set<Digest>
  private let painter = ListPainter()
  private var exposures: [Digest: PictureExposure] = [:]
  /// What each picture's place last looked like.
  private var latestViews: [Digest: Digest] = [:]

  /// `tree` has its background among its nodes.
  init(_ tree: NodeTree, concealing texts: Set<Digest>) {
    self.tree = tree
    self.texts = texts
  }

  // MARK: Pictures

  /// Those of which a part is never seen, each with what is left of it, by its digest.
  mutating func cuttings(at moments: [Moment]) throws -> [Digest: PictureCutting] {
    var earlier: Recording?
    for moment in moments {
      try Interruption.check()
      // What a node says of two moments does not hold for its state at rest.
      let known = earlier?.moment.isAtRest == false ? earlier : nil
      let recording = try tree.record(
        at: moment, viewport: NodeTree.everywhere, after: known, logsLetters: true)
      earlier = recording
      for mark in recording.lists.flatMap(\.allMarks) { expose(mark, in: recording) }
    }
    return exposures.compactMapValues(\.cutting)
  }

  private mutating func expose(_ mark: Mark, in recording: Recording) {
    guard let placed = mark.placedPicture else { return }
    let id = placed.picture.digest
    let exposure = exposures[id] ?? PictureExposure(placed.picture)
    exposures[id] = exposure
    let area = mark.bounds.intersection(tree.canvas)
    guard !exposure.isWhole, !area.isEmpty else { return }

    let list = recording.list(within: area)
    var view = mark.key
    view.add(list.digest)
    var slot = id
    slot.add(mark.hasColors ? 1 : 0)
    guard latestViews.updateValue(view, forKey: slot) != view else { return }

    let patch = Patch(area: area, list: list, ground: .color(.clear), painter: painter)
    let frame = Artwork(.outline(Path(placed.frame)))
    let seen = reach(in: patch, of: { $0.isSame(as: mark) }) { drawn in
      mark.redrawn(as: frame).map { InkedMark(mark: $0, ink: drawn.ink) }
    }
    exposure.add(seen, from: mark.toCanvas * placed.fromPixels)
  }

  // MARK: Letters

  /// The recording without those letters of the concealable texts that it does not show.
  func withoutUnseenLetters(_ recording: Recording) -> Recording {
    guard let log = recording.letters else { return recording }
    var hidden: [Int: Set<Int>] = [:]
    for text in texts.compactMap(log.position) {
      let area = log.texts[text].bounds.intersection(tree.canvas)
      let patch = Patch(
        area: area, list: recording.list(within: area), ground: .color(.clear), painter: painter)
      let seen = reach(in: patch, of: { $0.tag.map { $0.text == text } ?? false }) { $0 }
      let faces = log.texts[text].faces
      hidden[text] = Set(faces.indices.filter { !seen.hasCoverage(in: faces[$0].mark.bounds) })
    }
    var edited = recording
    for index in edited.lists.indices where hidden.values.contains(where: { !$0.isEmpty }) {
      edited.lists[index] = recording.lists[index].edited(within: NodeTree.everywhere) { drawn in
        guard let tag = drawn.mark.tag else { return drawn }
        return hidden[Int(tag.text)]?.contains(Int(tag.letter)) == true ? nil : drawn
      }
    }
    return edited
  }

  /// Where the marks' `shape` would change the frame, in white or in black.
  private func reach(
    in patch: Patch, of isMeant: (Mark) -> Bool, as shape: (InkedMark) -> InkedMark?
  ) -> Bitmap {
    let without = patch.painted { isMeant($0.mark) ? nil : $0 }
    let seen = Bitmap(patch.area, format: .coverage)
    for color in [Color.white, .black] {
      let probe = patch.painted { isMeant($0.mark) ? shape($0)?.filled(with: color) : $0 }
      for y in seen.bounds.rows {
        let before = without.pixels(x: patch.area.minX, y: y)
        let after = probe.pixels(x: patch.area.minX, y: y)
        let row = seen.address(x: patch.area.minX, y: y)
        for x in 0..<patch.area.width where before[x] != after[x] { row[x] = 255 }
      }
    }
    return seen
  }
}

/// A picture as a mark shows it.
private struct PlacedPicture {
  let picture: Picture
  /// In the artwork's units: where all of it lies, and what it is seen through.
  let whole: Rect
  let frame: Rect

  var fromPixels: Transform {
    let size = picture.bitmap.bounds.rect
    return .translation(x: whole.minX, y: whole.minY)
      * .scale(x: whole.width / size.width, y: whole.height / size.height)
  }
}

extension Mark {
  /// Nil unless a file would hold pixels for it. An emoji is a letter, a gradient is written as one,
  /// and an opaque picture's shadow is a rectangle.
  fileprivate var placedPicture: PlacedPicture? {
    let placed: PlacedPicture
    switch artwork.content {
    case .picture(let picture, let rect):
      placed = PlacedPicture(picture: picture, whole: rect, frame: rect)
    case .zoomed(let zoomed):
      placed = PlacedPicture(picture: zoomed.picture, whole: zoomed.whole, frame: artwork.bounds)
    case .outline, .colored, .particles:
      return nil
    }
    let holdsPixels = hasColors ? placed.picture.paint == nil : !placed.picture.isOpaque
    return holdsPixels && tag == nil ? placed : nil
  }

  fileprivate func isSame(as other: Mark) -> Bool {
    key == other.key && x == other.x && y == other.y
  }
}

extension DisplayList {
  /// With those of its groups and their masks.
  fileprivate var allMarks: [Mark] {
    marks + groups.flatMap { $0.content.marks + ($0.mask?.marks ?? []) }
  }
}

extension Bitmap {
  fileprivate func hasCoverage(in area: PixelRect) -> Bool {
    let shared = area.intersection(bounds)
    return shared.rows.contains { y in shared.columns.contains { address(x: $0, y: y)[0] > 0 } }
  }
}
