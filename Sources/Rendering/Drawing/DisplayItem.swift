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

  /// Whether the result depends on the colours behind the item, and not only on their being there.
  var isBlending: Bool {
    guard let group else { return false }
    return group.blend != .normal || group.rule != nil
  }

  /// How strongly it, or anything in its group, blurs what lies behind.
  var frosts: [Double] { group?.content.frosts ?? (ink.frost > 0 ? [ink.frost] : []) }

  var digest: Digest {
    var digest = bitmapKey
    digest.add(inkDigest)
    return digest
  }
}

/// A drawing that is painted on a clear bitmap of its own, which is then composited once.
final class IsolatedGroup {
  let content: DisplayList
  /// The drawing whose alpha cuts the content.
  let mask: DisplayList?
  /// How the bitmap mixes with what lies behind it.
  let blend: BlendMode
  /// Takes the place of the blend.
  let rule: CompositeRule?
  /// Nil if the items are painted one over the other, as they are.
  let mixture: Mixture?
  /// It comes before the mask.
  let filter: GroupFilter?
  /// Those of the group's bitmap.
  let bounds: PixelRect
  /// Names the group's bitmap.
  let key: Digest
  /// Nil unless it is a layer that is being sketched.
  var owner: LayerLabel.Maker?

  init(
    _ content: DisplayList, mask: DisplayList? = nil, blend: BlendMode = .normal,
    rule: CompositeRule? = nil, mixture: Mixture? = nil, filter: GroupFilter? = nil
  ) {
    self.content = content
    self.mask = mask
    self.blend = blend
    self.rule = rule
    self.mixture = mixture
    self.filter = filter
    let inked = filter?.bounds(ofInk: content.bounds) ?? content.bounds
    bounds = inked.intersection(mask?.bounds ?? inked)
    var key = Digest()
    key.add(content.digest)
    if let mask {
      // Adding a digest to itself forgets it, and a mask may equal what it cuts.
      key.add(mask.items.count)
      key.add(mask.digest)
    }
    if let mixture { key.add(mixture.digest) }
    if let filter { key.add(filter.digest) }
    self.key = key
  }
}
