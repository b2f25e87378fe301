/// The part of a canvas that differs from the frame before, as one stretch for each band of rows.
package struct Damage: Sendable {
  /// Even, for chroma that is shared by two rows; small enough to hug a line of text.
  package static let bandHeight = 16

  private let canvas: PixelRect
  /// One rectangle for each band, empty where nothing changed. Left edges are even.
  package private(set) var bands: [PixelRect]

  package init(canvas: PixelRect, isWhole: Bool = false) {
    self.canvas = canvas
    bands = Array(repeating: .empty, count: Self.bandCount(forRows: canvas.height))
    if isWhole { add(canvas) }
  }

  private static func bandCount(forRows rows: Int) -> Int { (rows + bandHeight - 1) / bandHeight }

  package var isEmpty: Bool { bands.allSatisfy(\.isEmpty) }

  /// The bands that `rect` reaches into.
  package func bandIndices(touching rect: PixelRect) -> Range<Int> {
    let visible = rect.intersection(canvas)
    let first = visible.minY / Self.bandHeight
    return first..<Self.bandCount(forRows: visible.maxY)
  }

  package func touches(_ rect: PixelRect) -> Bool {
    bandIndices(touching: rect).contains { !bands[$0].intersection(rect).isEmpty }
  }

  /// `rect` lies on the canvas.
  package func covers(_ rect: PixelRect) -> Bool {
    bandIndices(touching: rect).allSatisfy {
      bands[$0].minX <= rect.minX && bands[$0].maxX >= rect.maxX
    }
  }

  package mutating func add(_ rect: PixelRect) {
    for index in bandIndices(touching: rect) {
      let evenLeft = rect.minX & ~1
      let evenRight = (rect.maxX + 1) & ~1
      let top = index * Self.bandHeight
      let piece = PixelRect(minX: evenLeft, minY: top, maxX: evenRight, maxY: top + Self.bandHeight)
      bands[index] = bands[index].union(piece.intersection(canvas))
    }
  }

  package mutating func add(_ other: Damage) {
    for index in bands.indices { bands[index] = bands[index].union(other.bands[index]) }
  }
}
