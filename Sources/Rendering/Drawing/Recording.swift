import Raster

/// A tree's drawing at one moment: a list for each of its nodes.
package struct Recording {
  let moment: Moment
  var lists: [DisplayList]
  /// Nil unless it was asked for.
  let letters: LetterLog?
  /// The positions of the lists that hold a moving shader, and so serve no other moment.
  var fleeting: Set<Int> = []

  func addDifference(from other: Recording, to damage: inout Damage) {
    for (ours, theirs) in zip(lists, other.lists) {
      ours.addDifference(from: theirs, to: &damage)
    }
    widen(&damage)
  }

  /// Frosted glass reads all that lies under it, so it is repainted whole or not at all.
  private func widen(_ damage: inout Damage) {
    var panes = lists.filter { !$0.frosts.isEmpty }.flatMap(\.items).filter { !$0.frosts.isEmpty }
    while let touched = panes.firstIndex(where: { damage.touches($0.bounds) }) {
      damage.add(panes.remove(at: touched).bounds)
    }
  }
}

extension DisplayList {
  /// Adds to `damage` all that differs from `other`. Elsewhere, both lists paint the same items in
  /// the same order.
  fileprivate func addDifference(from other: DisplayList, to damage: inout Damage) {
    guard digest != other.digest else { return }
    let new = items.map(\.digest)
    let old = other.items.map(\.digest)
    // With equal counts, items nearly always correspond by position. Otherwise the ones that came
    // or went are skipped.
    let common = new.count == old.count ? [] : Set(new).intersection(old)
    var newIndex = 0
    var oldIndex = 0
    while newIndex < new.count || oldIndex < old.count {
      let hasNew = newIndex < new.count
      let hasOld = oldIndex < old.count
      if hasNew, hasOld, new[newIndex] == old[oldIndex] {
        newIndex += 1
        oldIndex += 1
        continue
      }
      let hasCome = hasNew && !common.contains(new[newIndex])
      let hasGone = hasOld && !common.contains(old[oldIndex])
      if hasNew, hasCome || !hasGone {
        damage.add(items[newIndex].bounds)
        newIndex += 1
      }
      if hasOld, hasGone || !hasCome {
        damage.add(other.items[oldIndex].bounds)
        oldIndex += 1
      }
    }
  }
}
