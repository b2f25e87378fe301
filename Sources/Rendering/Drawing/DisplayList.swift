import Raster
import Support

/// One layer's drawing, in painting order.
struct DisplayList {
  private(set) var marks: [Mark] = []
  private(set) var items: [DisplayItem] = []
  private(set) var bounds = PixelRect.empty
  /// Covers all items, so that lists that are equal need no closer look.
  private(set) var digest = Digest()

  /// The bounds without the haze of blurs, which may run off the canvas unnoticed.
  var solidBounds: PixelRect { marks.reduce(.empty) { $0.union($1.bounds) } }

  mutating func append(_ mark: Mark, bounds: PixelRect, ink: Ink) {
    let shapeDigest = ink.shapeDigest
    var (inkDigest, placed) = (shapeDigest, mark.key)
    inkDigest.add(ink.shader.digest)
    inkDigest.add(ink.opacity)
    placed.add(mark.x << 32 &+ mark.y)
    // Marks that let something through are painted as one, or they would be darker where they overlap.
    let isSeeThrough = !ink.isDirect || ink.opacity < 1 || !ink.shader.isOpaque
    let joins =
      isSeeThrough && !mark.hasColors && items.last?.inkDigest == inkDigest
      && marks.last?.hasColors == false
    if !joins {
      items.append(
        DisplayItem(
          marks: marks.count..<marks.count, ink: ink, inkDigest: inkDigest,
          coverageKey: shapeDigest, bounds: .empty))
    }
    marks.append(mark)
    let last = items.count - 1
    items[last].marks = items[last].marks.lowerBound..<marks.count
    items[last].bounds = items[last].bounds.union(bounds)
    items[last].coverageKey.add(placed)
    self.bounds = self.bounds.union(bounds)
    digest.add(items[last].digest)
  }

  mutating func append(_ other: DisplayList) {
    guard !items.isEmpty else { return self = other }
    let shift = marks.count
    marks += other.marks
    for var item in other.items {
      item.marks = item.marks.lowerBound + shift..<item.marks.upperBound + shift
      items.append(item)
    }
    bounds = bounds.union(other.bounds)
    digest.add(other.digest)
  }

  /// Adds to `damage` all that differs from `other`. Elsewhere, both lists paint the same items in the same order.
  func addDifference(from other: DisplayList, to damage: inout Damage) {
    guard digest != other.digest else { return }
    let (ours, theirs) = (items.map(\.digest), other.items.map(\.digest))
    // With equal counts, items nearly always correspond by position. Otherwise the ones that came or went are skipped.
    let common = ours.count == theirs.count ? nil : Set(ours).intersection(theirs)
    var (mine, yours) = (0, 0)
    while mine < ours.count || yours < theirs.count {
      if mine < ours.count, yours < theirs.count, ours[mine] == theirs[yours] {
        (mine, yours) = (mine + 1, yours + 1)
        continue
      }
      let isNew = mine < ours.count && common?.contains(ours[mine]) != true
      let isGone = yours < theirs.count && common?.contains(theirs[yours]) != true
      if mine < ours.count, isNew || !isGone {
        damage.add(items[mine].bounds)
        mine += 1
      }
      if yours < theirs.count, isGone || !isNew {
        damage.add(other.items[yours].bounds)
        yours += 1
      }
    }
  }
}

/// A scene's drawing at one moment: a list for each layer.
package struct Recording {
  let moment: Moment
  let lists: [DisplayList]

  func addDifference(from other: Recording, to damage: inout Damage) {
    for (ours, theirs) in zip(lists, other.lists) { ours.addDifference(from: theirs, to: &damage) }
  }
}
