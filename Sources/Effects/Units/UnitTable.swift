import Raster
import Rendering
import Support
import Typesetting

/// Pieces that one animator moves together: a letter, a word, a run, a line or the block.
struct MovingUnit: Sendable {
  /// Positions in the piece table, in reading order.
  let pieces: [Int]
  /// The number of the unit's first piece, or of its word, run or line, in the whole text.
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
  /// The part of the animator's text, from 0 to 1, that the unit takes up.
  var stretch = 0.0...1.0
  /// How many stagger steps the unit starts after the first.
  var rank = 0.0

  fileprivate init(_ positions: [Int], index: Int, in subject: PieceTable) {
    let first = subject.pieces[positions[0]]
    let last = subject.pieces[positions[positions.count - 1]]
    let solid = positions.filter { !subject.pieces[$0].isSpace }
    let measured = solid.isEmpty ? positions : solid
    pieces = positions
    self.index = index
    word = first.word
    line = first.line
    baseline = subject.lines[last.line].baseline
    direction = subject.lines[first.line].direction
    em = positions.reduce(0) { max($0, subject.look(of: $1).em) }
    bounds = measured.reduce(Rect.null) { $0.union(subject.pieces[$1].bounds) }
    extent = solid.reduce(bounds) { extent, position in
      let ink = subject.pieces[position].ink
      let margin = subject.look(of: position).stroke + 1
      return ink.isNull ? extent : extent.union(ink.insetBy(dx: -margin, dy: -margin))
    }
  }
}

/// The units that one animator moves, in reading order.
struct UnitTable: Sendable {
  private static let noUnit: Int32 = -1

  private(set) var units: [MovingUnit]
  /// The number of pieces, words, runs or lines in the whole text.
  let count: Int
  private(set) var lastRank = 0.0
  /// By the position of the piece.
  private var unitNumbers: [Int32]

  /// `styles` limits the animator to the text in those styles.
  init(for animator: Animator, in subject: PieceTable, styles: Set<Int>?, seed: UInt64) {
    let numbers = Self.numbers(of: animator.unit, in: subject)
    let groups = Self.groups(for: animator, in: subject, styles: styles, numbers: numbers)
    units = groups.map { MovingUnit($0, index: numbers[$0[0]], in: subject) }
    count = animator.unit == .line ? subject.lines.count : (numbers.max() ?? -1) + 1
    unitNumbers = Array(repeating: Self.noUnit, count: subject.pieces.count)
    for (number, group) in groups.enumerated() {
      for piece in group { unitNumbers[piece] = Int32(number) }
    }
    rank(by: animator.order, weighingPieces: animator.unit == .glyph, seed: seed)
    if animator.selector != nil { measureStretches() }
  }

  /// Whether one unit holds all of the subject.
  var isOneWhole: Bool { units.count == 1 && units[0].pieces.count == unitNumbers.count }

  /// The position in `units` of the one that holds a piece, if any does.
  func unit(ofPiece position: Int) -> Int? {
    let number = unitNumbers[position]
    return number == Self.noUnit ? nil : Int(number)
  }

  /// For each piece, its own number in reading order, or that of its word, run or line.
  private static func numbers(of kind: Animator.Unit, in subject: PieceTable) -> [Int] {
    switch kind {
    case .glyph: subject.pieces.map(\.index)
    case .word: subject.pieces.map(\.word)
    case .run: runNumbers(in: subject)
    case .line: subject.pieces.map(\.line)
    case .block: Array(repeating: 0, count: subject.pieces.count)
    }
  }

  /// A change of font or direction does not show as a change of style, so it starts no new run.
  private static func runNumbers(in subject: PieceTable) -> [Int] {
    let pieces = subject.pieces
    let runs = subject.readingOrder.chunked { before, next in
      pieces[before].style == pieces[next].style && pieces[before].line == pieces[next].line
    }
    var numbers = Array(repeating: 0, count: pieces.count)
    for (number, run) in runs.enumerated() {
      for piece in run { numbers[piece] = number }
    }
    return numbers
  }

  /// The pieces of each unit.
  private static func groups(
    for animator: Animator, in subject: PieceTable, styles: Set<Int>?, numbers: [Int]
  ) -> [[Int]] {
    let pieces = subject.pieces
    // Letters that are joined move together even if a span or a unit ends between them.
    let keepsJoins = animator.tearsJoins && !animator.splitsJoins
    var chains = subject.readingOrder.chunked { before, _ in
      keepsJoins && pieces[before].isJoinedToNext
    }
    if let styles {
      chains = chains.filter { chain in chain.contains { styles.contains(pieces[$0].style) } }
    }
    let groups = chains.chunked { before, next in
      guard numbers[before[before.count - 1]] == numbers[next[0]] else { return false }
      return animator.unit == .block || pieces[before[0]].line == pieces[next[0]].line
    }
    return groups.map { Array($0.joined()) }
  }

  /// Stretches go by width along the lines, as decorations do, so that the two keep in step in
  /// mixed directions too.
  private mutating func measureStretches() {
    let widths = units.map { max($0.bounds.width, 1e-3) }
    let total = widths.reduce(0, +)
    let along = units.map { $0.direction.sign * $0.bounds.midX }
    let sequence = units.indices.sorted { first, second in
      (units[first].line, along[first]) < (units[second].line, along[second])
    }
    var passed = 0.0
    for index in sequence {
      units[index].stretch = (passed / total)...((passed + widths[index]) / total)
      passed += widths[index]
    }
  }

  /// With `weighingPieces`, a joined word takes as many steps as it has letters, so that every
  /// script has one pace.
  private mutating func rank(by order: Animator.Order, weighingPieces: Bool, seed: UInt64) {
    let weights = units.map { Double(weighingPieces ? $0.pieces.count : 1) }
    let total = weights.reduce(0, +)
    let sequence = order == .random ? shuffledIndices(seed: seed) : Array(units.indices)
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
    let firstRank = units.map(\.rank).min() ?? 0
    for index in units.indices { units[index].rank -= firstRank }
    lastRank = units.map(\.rank).max() ?? 0
  }

  private func shuffledIndices(seed: UInt64) -> [Int] {
    let keys = units.indices.map { index in
      var digest = Digest(seed)
      digest.add(0)
      digest.add(index)
      return digest.value
    }
    return units.indices.sorted { keys[$0] < keys[$1] }
  }
}
