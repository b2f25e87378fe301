import Raster
import Support
import Typesetting

/// The pieces of a layout that one animator moves, in reading order.
struct UnitTable: Sendable {
  struct Unit: Sendable {
    /// Positions in the layout, in reading order.
    let slices: [Int]
    /// The number of the unit's first slice, or of its word, run or line, in the whole text.
    let index: Int
    let word: Int
    let line: Int
    /// Typographic, without spaces at the ends.
    let bounds: Rect
    /// The typographic bounds together with the ink and its stroke.
    let extent: Rect
    let baseline: Double
    let em: Double
    let direction: Direction
    /// The stretch of the animator's text, from 0 to 1, that the unit takes up.
    var place = 0.0...1.0
    /// How many stagger steps the unit starts after the first.
    var rank = 0.0
  }

  private(set) var units: [Unit]
  /// For each slice position, its unit, or -1.
  let unitOfSlice: [Int32]
  /// The number of slices, words, runs or lines in the whole text.
  let count: Int
  private(set) var lastRank = 0.0

  /// `styles` limits the animator to the text in those styles.
  init(for animator: Animator, in text: LookTable, styles: Set<Int>?, seed: UInt64) {
    let data = text.layout.data
    let keepsJoins = animator.tearsJoins && !animator.splitsJoins
    let numbers = Self.numbers(of: animator.unit, in: data)
    // Letters that are joined move together even if a span or a unit ends between them.
    let pieces = data.readingOrder.chunked { before, _ in
      keepsJoins && data.slices[before].isJoinedToNext
    }
    let chosen = pieces.filter {
      $0.contains { styles?.contains(data.runs[data.slices[$0].run].style) ?? true }
    }
    let groups = chosen.chunked { before, next in
      numbers[before[before.count - 1]] == numbers[next[0]]
        && (animator.unit == .block
          || data.runs[data.slices[before[0]].run].line == data.runs[data.slices[next[0]].run].line)
    }
    units = groups.map {
      Unit(Array($0.joined()), index: numbers[$0[0][0]], by: animator.unit, in: text)
    }
    count = animator.unit == .line ? data.lines.count : (numbers.max() ?? -1) + 1
    var unitOfSlice = [Int32](repeating: -1, count: data.slices.count)
    for (number, unit) in units.enumerated() {
      for slice in unit.slices { unitOfSlice[slice] = Int32(number) }
    }
    self.unitOfSlice = unitOfSlice
    rank(by: animator.order, weighingSlices: animator.unit == .glyph, seed: seed)
    if animator.selector != nil { measurePlaces() }
  }

  /// Places go by width along the lines, as decorations do, so that the two keep in step in mixed directions too.
  private mutating func measurePlaces() {
    let keys = units.map { ($0.line, $0.direction.sign * $0.bounds.midX) }
    let widths = units.map { max($0.bounds.width, 1e-3) }
    let total = widths.reduce(0, +)
    var passed = 0.0
    for index in units.indices.sorted(by: { keys[$0] < keys[$1] }) {
      units[index].place = passed / total...(passed + widths[index]) / total
      passed += widths[index]
    }
  }

  /// For each slice position, the number of its slice, word, run or line in reading order.
  private static func numbers(of unit: Animator.Unit, in data: LayoutData) -> [Int] {
    switch unit {
    case .glyph: return data.slices.map(\.index)
    case .word: return data.slices.map(\.word)
    case .line: return data.slices.map { data.runs[$0.run].line }
    case .block: return data.slices.map { _ in 0 }
    case .run:
      // A change of font or direction does not show as a change of style, so it starts no new unit.
      var numbers = data.slices.map { _ in 0 }
      let runs = data.readingOrder.chunked { before, next in
        let (left, right) = (data.runs[data.slices[before].run], data.runs[data.slices[next].run])
        return left.style == right.style && left.line == right.line
      }
      for (number, run) in runs.enumerated() {
        for slice in run { numbers[slice] = number }
      }
      return numbers
    }
  }

  /// With `weighingSlices`, a joined word takes as many steps as it has letters, so that every script has one pace.
  private mutating func rank(by order: Animator.Order, weighingSlices: Bool, seed: UInt64) {
    let weights = units.map { Double(weighingSlices ? $0.slices.count : 1) }
    let total = weights.reduce(0, +)
    var sequence = Array(units.indices)
    if order == .random {
      let keys = sequence.map { index in
        var digest = Digest(seed)
        digest.add(0)
        digest.add(index)
        return digest.value
      }
      sequence.sort { keys[$0] < keys[$1] }
    }
    var passed = 0.0
    for index in sequence {
      let fromMiddle = abs(passed + (weights[index] - total) / 2)
      units[index].rank =
        switch order {
        case .start, .random: passed
        case .end: total - passed - weights[index]
        case .center: fromMiddle
        case .edges: -fromMiddle
        }
      passed += weights[index]
    }
    let first = units.map(\.rank).min() ?? 0
    for index in units.indices { units[index].rank -= first }
    lastRank = units.map(\.rank).max() ?? 0
  }
}

extension UnitTable.Unit {
  fileprivate init(_ slices: [Int], index: Int, by kind: Animator.Unit, in text: LookTable) {
    let data = text.layout.data
    let solid = slices.filter { !data.slices[$0].isSpace }
    let bounds = (solid.isEmpty ? slices : solid).reduce(Rect.null) {
      $0.union(data.bounds(ofSlice: $1).rect)
    }
    let extent = solid.reduce(bounds) { extent, slice in
      let (ink, stroke) = (data.ink(ofSlice: slice), text.runs[data.slices[slice].run].stroke + 1)
      return ink.isNull ? extent : extent.union(ink.insetBy(dx: -stroke, dy: -stroke))
    }
    let run = data.runs[data.slices[slices[0]].run]
    let lastLine = data.lines[data.runs[data.slices[slices[slices.count - 1]].run].line]
    self.init(
      slices: slices, index: index, word: data.slices[slices[0]].word, line: run.line,
      bounds: bounds, extent: extent,
      baseline: lastLine.baseline,
      em: slices.reduce(0) { max($0, data.runs[data.slices[$1].run].fontSize) },
      direction: data.lines[run.line].direction)
  }
}
