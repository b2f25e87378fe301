import Raster
import Support

/// What is painted in one go: marks that are joined into one coverage, or an isolated group.
struct DisplayItem {
  /// Positions in the list's marks. Empty for a group.
  var marks: Range<Int>
  var group: IsolatedGroup?
  let ink: Ink
  /// Covers all of the ink.
  let inkDigest: Digest
  /// Names the bitmap that is painted. It leaves out the paint and the opacity.
  var bitmapKey: Digest
  /// All pixels that the item may change.
  var bounds: PixelRect

  var digest: Digest {
    var digest = bitmapKey
    digest.add(inkDigest)
    return digest
  }
}

/// A drawing that is painted on a clear bitmap of its own, which is then composited once.
final class IsolatedGroup {
  let content: DisplayList
  /// Nil if the items are painted one over the other, as they are.
  var mixture: Mixture?

  init(_ content: DisplayList) { self.content = content }

  /// Names the group's bitmap.
  var key: Digest {
    var key = content.digest
    if let mixture { key.add(mixture.digest) }
    return key
  }
}
