import Raster
import Support

/// Decides which trail each sketch of a frame continues. It keeps their order, and takes the
/// choice in which the most is alike and near.
struct TrailMatcher {
  /// A sketch with a trail, as the last of a chain of such pairs.
  private struct Link {
    let sketch: Int
    let trail: Int
    let total: Double
    let previous: Int?
  }

  /// The nth sketch of a kind is tried with the trails from n − this to n + this of that kind.
  private static let window = 24
  /// After so many frames without a sketch, a trail has ended.
  private static let longestAbsence = 60
  /// In pixels: a trail that was away returns only where it left.
  private static let returnDistance = 2.0
  private static let roundedRectangle = Path(roundedRect: Sketch.unitSquare, cornerRadius: 0.1)
    .skeleton

  let trails: [Trail]
  let frame: Int

  /// For each sketch, the index of its trail.
  func matches(for sketches: [Sketch]) -> [Int?] {
    let living = trails.indices.filter {
      isAwaited(trails[$0]) || frame - trails[$0].latestFrame <= Self.longestAbsence
    }
    let byKind = Dictionary(grouping: living) { trails[$0].latest.kind }
    var seen: [Digest: Int] = [:]
    var links: [Link] = []
    var best = PrefixMaximum(count: trails.count)

    for (index, sketch) in sketches.enumerated() {
      let alike = byKind[sketch.kind] ?? []
      let number = seen[sketch.kind, default: 0]
      seen[sketch.kind] = number + 1
      let candidates = alike.prefix(number + 2 * Self.window).suffix(3 * Self.window)
      // From the last, so that no chain holds a sketch twice.
      for trail in candidates.reversed() {
        guard let worth = worth(of: sketch, on: trails[trail]) else { continue }
        let before = best.entry(before: trail)
        let total = (before?.value ?? 0) + worth
        best.offer(.init(value: total, tag: links.count), at: trail)
        links.append(Link(sketch: index, trail: trail, total: total, previous: before?.tag))
      }
    }

    var matches = [Int?](repeating: nil, count: sketches.count)
    var position = best.entry(before: trails.count)?.tag
    while let link = position.map({ links[$0] }) {
      matches[link.sketch] = link.trail
      position = link.previous
    }
    return matches
  }

  /// It was there in the frame before, or so far only at rest.
  private func isAwaited(_ trail: Trail) -> Bool {
    trail.latestFrame == frame - 1 || trail.latestFrame == Trail.rest
  }

  private func worth(of sketch: Sketch, on trail: Trail) -> Double? {
    let latest = trail.latest
    let distance = latest.bounds.middle.distance(to: sketch.bounds.middle)
    let shared = (latest.signature & sketch.signature).nonzeroBitCount
    guard shared > 0, isAwaited(trail) || distance < Self.returnDistance else { return nil }
    if let old = latest.shape, let new = sketch.shape, old.outline.digest != new.outline.digest {
      guard isAwaited(trail), Self.mayMorph(old.path, into: new.path) else { return nil }
    }
    let likeness = Double(shared) / Double((latest.signature | sketch.signature).nonzeroBitCount)
    let nearness = 1 / (1 + distance / 10)
    return likeness + nearness + (trail.latestFrame == frame - 1 ? 1 : 0)
  }

  /// A plate may change in any way. Two letters with like strokes are not one that changes.
  private static func mayMorph(_ old: Path, into new: Path) -> Bool {
    if old.skeleton == roundedRectangle { return true }
    let size = max(old.bounds.width, old.bounds.height)
    return zip(old.points, new.points).allSatisfy { $0.distance(to: $1) < 0.15 * size }
  }
}

/// A Fenwick tree that finds the greatest value before a position.
private struct PrefixMaximum {
  /// A value, and what it belongs to.
  struct Entry {
    let value: Double
    let tag: Int
  }

  private var nodes: [Entry?]

  init(count: Int) { nodes = Array(repeating: nil, count: count + 1) }

  mutating func offer(_ entry: Entry, at position: Int) {
    var node = position + 1
    while node < nodes.count {
      if entry.value >= nodes[node]?.value ?? 0 { nodes[node] = entry }
      node += node & -node
    }
  }

  func entry(before position: Int) -> Entry? {
    var greatest: Entry?
    var node = position
    while node > 0 {
      if let entry = nodes[node], entry.value >= greatest?.value ?? 0 { greatest = entry }
      node -= node & -node
    }
    return greatest
  }
}
