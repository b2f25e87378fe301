import Raster
import Support

/// Compares the frames of two trees of one size. It paints only those whose drawings differ.
package final class FrameComparison {
  /// How one frame differs.
  package struct Difference {
    package fileprivate(set) var frame = 0
    /// The sum over all channels.
    package let amount: Int
    package let box: PixelRect
  }

  /// One of the trees, with what is kept from frame to frame.
  private final class Side {
    let tree: NodeTree
    private var recording: Recording?
    private(set) lazy var painter = tree.makePainter()

    init(_ tree: NodeTree) { self.tree = tree }

    /// Equal for equal drawings, however their layers are grouped into nodes.
    func drawing(ofFrame frame: Int) throws -> Digest {
      var digest = Digest()
      for moment in tree.exposure(ofFrame: frame) {
        let next = try tree.record(at: moment, after: recording)
        for list in next.lists where !list.items.isEmpty {
          digest.add(list.items.count)
          digest.add(list.digest)
        }
        recording = next
      }
      return digest
    }
  }

  private let old: Side
  private let new: Side
  /// Nil if a background changes with time.
  private let areGroundsEqual: Bool?
  /// By the two drawings, those that were painted and found alike.
  private var alike: Set<[Digest]> = []

  package init(_ old: NodeTree, _ new: NodeTree) {
    self.old = Side(old)
    self.new = Side(new)
    switch (old.background, new.background) {
    case (.color(let first), .color(let second)):
      areGroundsEqual = first.pixel == second.pixel
    case (.bitmap(let first, _, _), .bitmap(let second, _, _)):
      areGroundsEqual = first.difference(from: second) == nil
    default:
      areGroundsEqual = nil
    }
  }

  /// Nil if the frame has the same pixels in both.
  package func difference(inFrame frame: Int) throws -> Difference? {
    let drawings = [try old.drawing(ofFrame: frame), try new.drawing(ofFrame: frame)]
    if areGroundsEqual == true, drawings[0] == drawings[1] { return nil }
    if alike.contains(drawings) { return nil }
    guard let found = try paintedDifference(inFrame: frame) else {
      if areGroundsEqual != nil { alike.insert(drawings) }
      return nil
    }
    return found
  }

  /// The same without the look at the drawings, for a frame that is likely to differ.
  package func paintedDifference(inFrame frame: Int) throws -> Difference? {
    _ = try old.painter.paint(frame: frame)
    _ = try new.painter.paint(frame: frame)
    var difference = old.painter.bitmap.difference(from: new.painter.bitmap)
    difference?.frame = frame
    return difference
  }
}

extension Bitmap {
  /// Nil if all pixels are equal.
  fileprivate func difference(from other: Bitmap) -> FrameComparison.Difference? {
    var amount = 0
    var box = PixelRect.empty
    for y in bounds.rows {
      let ours = UnsafeRawBufferPointer(start: address(x: bounds.minX, y: y), count: stride)
      let theirs = UnsafeRawBufferPointer(start: other.address(x: bounds.minX, y: y), count: stride)
      guard !ours.hasSameBytes(as: theirs) else { continue }
      let row = pixels(x: bounds.minX, y: y)
      let otherRow = other.pixels(x: bounds.minX, y: y)
      let first = (0..<bounds.width).first { row[$0] != otherRow[$0] } ?? 0
      let last = (0..<bounds.width).last { row[$0] != otherRow[$0] } ?? 0
      box = box.union(PixelRect(minX: first, minY: y, maxX: last + 1, maxY: y + 1))
      for index in 4 * first..<4 * (last + 1) {
        amount &+= abs(Int(ours[index]) &- Int(theirs[index]))
      }
    }
    return amount > 0 ? FrameComparison.Difference(amount: amount, box: box) : nil
  }
}
