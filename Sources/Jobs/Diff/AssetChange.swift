import Raster
import Syntax

/// What a change does to one row in one size.
package struct AssetChange: Sendable {
  /// Which sides have the asset.
  package enum Status: String, Sendable {
    case changed, added, removed
  }

  package let status: Status
  /// Nil on a side that lacks it.
  let old: VariantIndex?
  let new: VariantIndex?
  /// From 1, as in a manifest.
  let row: Int
  /// What messages call the row.
  package let rowLabel: Int
  package let size: String
  /// Its first output's path. Nil without `-o`.
  let name: String?
  /// The gravest first.
  package var happenings: [Happening]
  /// The moment that differs most, in seconds, and what differs then.
  var time: Double?
  var box: PixelRect?

  var layers: [String] { happenings.compactMap(\.layer).uniqued() }
  var summary: String { happenings.map(\.words).uniqued().joined(separator: "; ") }

  package var json: JSON {
    let sides = box.map { [$0.minX, $0.minY, $0.width, $0.height] }
    return [
      "row": .number(row), "size": .string(size), "status": .string(status.rawValue),
      "output": name.map(JSON.string) ?? .null, "layers": .array(layers.map(JSON.string)),
      "time": time.map { .number($0) } ?? .null,
      "box": sides.map { .array($0.map { .number($0) }) } ?? .null, "summary": .string(summary),
    ]
  }
}

/// One thing that a change does to an asset. Its words hold none of the asset's own, so that like
/// changes can be counted.
package struct Happening: Hashable, Sendable {
  /// From the gravest.
  package enum Gravity: Int, Comparable, Sendable {
    case error, loss, warning, wording, size, place, look, addition

    package static func < (left: Gravity, right: Gravity) -> Bool { left.rawValue < right.rawValue }
  }

  package let gravity: Gravity
  /// Its id, or else what it is. Nil for the clip as a whole.
  let layer: String?
  package let words: String
  /// The words of the first, with their details, stand for all that have the same kind.
  let kind: String

  init(_ gravity: Gravity, _ words: String, kind: String? = nil, of layer: String? = nil) {
    self.gravity = gravity
    self.layer = layer
    self.words = words
    self.kind = kind ?? words
  }

  init(_ gravity: Gravity, layer: String, _ deed: String) {
    self.init(gravity, "\(layer.quoted(limit: 40)) \(deed)", of: layer)
  }
}

/// All assets to which one kind of thing happens.
package struct LikeChanges: Sendable {
  package let happening: Happening
  /// Positions among the changes.
  let members: [Int]
  /// Such as "12 assets (rows 1-4; 320x50, 728x90)".
  package let scope: String

  /// The gravest first, and of those the most frequent.
  package static func all(in changes: [AssetChange]) -> [LikeChanges] {
    var firsts: [Happening] = []
    var members: [String: [Int]] = [:]
    for (index, change) in changes.enumerated() {
      for happening in change.happenings where members[happening.kind]?.last != index {
        if members[happening.kind] == nil { firsts.append(happening) }
        members[happening.kind, default: []].append(index)
      }
    }
    let groups = firsts.map { happening in
      let own = members[happening.kind] ?? []
      let rows = own.map { changes[$0].rowLabel }.uniqued().sorted().asRowNumbers
      let sizes = own.map { changes[$0].size.printable }.uniqued().joined(separator: ", ")
      let scope = "\(own.count.counted("asset")) (\(rows); \(sizes))"
      return LikeChanges(happening: happening, members: own, scope: scope)
    }
    return groups.sorted {
      ($0.happening.gravity, $1.members.count) < ($1.happening.gravity, $0.members.count)
    }
  }
}
