import Raster
import Support

/// Bitmaps by key, bounded in bytes. It keeps two generations, and drops the older when the newer
/// is full.
struct BitmapCache {
  /// The object and its dictionary entry count too, or tiny glyphs would be unbounded.
  private static let entryBytes = 128

  private let generationBytes: Int
  private var newer: [UInt64: Bitmap] = [:]
  private var older: [UInt64: Bitmap] = [:]
  private var newerBytes = 0

  init(bytes limit: Int) { generationBytes = limit / 2 }

  /// Nil unless the bitmap was used lately.
  func recentBitmap(for key: Digest) -> Bitmap? { newer[key.value] }

  mutating func bitmap(for key: Digest, make: () -> Bitmap) -> Bitmap {
    if let known = recentBitmap(for: key) { return known }
    let bitmap = older[key.value] ?? make()
    let cost = bitmap.byteCount + Self.entryBytes
    if newerBytes + cost > generationBytes {
      older = newer
      newer = [:]
      newerBytes = 0
    }
    newer[key.value] = bitmap
    newerBytes += cost
    return bitmap
  }
}
