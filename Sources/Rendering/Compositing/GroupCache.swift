import Raster
import Support

/// The bitmaps of the isolated groups that are on screen, so that still content is painted once
/// however its opacity changes.
///
/// One group may be as large as the canvas, so none is kept in the hope that it comes back. When
/// the cache is full, what it holds stays: groups that pushed each other out would all miss.
struct GroupCache {
  /// Enough for one group that fills the canvas to fade into another.
  static let canvases = 2

  private let capacity: Int
  private var bitmaps: [Digest: Bitmap] = [:]
  private var bytes = 0

  init(canvasBytes: Int) { capacity = Self.canvases * canvasBytes }

  func bitmap(of group: IsolatedGroup) -> Bitmap? { bitmaps[group.key] }

  /// Keeps the bitmap if there is room.
  mutating func offer(_ bitmap: Bitmap, of group: IsolatedGroup) {
    guard bytes + bitmap.byteCount <= capacity else { return }
    bitmaps[group.key] = bitmap
    bytes += bitmap.byteCount
  }

  mutating func keepOnlyGroups(of recording: Recording) {
    guard !bitmaps.isEmpty else { return }
    let wanted = Set(recording.lists.flatMap(\.groups).map(\.key))
    bitmaps = bitmaps.filter { wanted.contains($0.key) }
    bytes = bitmaps.values.reduce(0) { $0 + $1.byteCount }
  }
}
