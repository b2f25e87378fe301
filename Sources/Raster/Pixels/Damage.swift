/// The part of a canvas that differs from the frame before, as one stretch for each band of rows.
package struct Damage: Sendable {
  /// Even, for chroma that is shared by two rows; small enough to hug a line of text.
  package static let bandHeight = 16

  private let canvas: PixelRect
  /// One rectangle for each band, empty where nothing changed. Left edges are even.
  package private(set) var bands: [PixelRect]

  package init(canvas: PixelRect, isWhole: Bool = false) {
    self.canvas = canvas
    bands = Array(repeating: .empty, count: (canvas.height + Self.bandHeight - 1) / Self.bandHeight)
    if isWhole { add(canvas) }
  }

  package var isEmpty: Bool { bands.allSatisfy(\.isEmpty) }

  /// The bands that `rect` reaches into.
  package func bandIndices(touching rect: PixelRect) -> Range<Int> {
    let visible = rect.intersection(canvas)
    return visible.minY / Self.bandHeight..<(visible.maxY + Self.bandHeight - 1) / Self.bandHeight
  }

  package mutating func add(_ rect: PixelRect) {
    for index in bandIndices(touching: rect) {
      let top = index * Self.bandHeight
      let piece = PixelRect(minX: rect.minX & ~1, minY: top, maxX: (rect.maxX + 1) & ~1, maxY: top + Self.bandHeight)
      bands[index] = bands[index].union(piece.intersection(canvas))
    }
  }

  package mutating func add(_ other: Damage) {
    for index in bands.indices { bands[index] = bands[index].union(other.bands[index]) }
  }
}

/// Paints frames, in any order, into one bitmap. It serves one thread.
package protocol FramePainter: AnyObject {
  var bitmap: Bitmap { get }

  /// Makes `bitmap` show `frame`, and returns what that changed.
  func paint(frame: Int) throws -> Damage
}

/// A background that differs in every frame.
package protocol BackdropSource: Sendable {
  /// Opaque, and as large as the canvas.
  func bitmap(forFrame frame: Int) throws -> Bitmap
}
