/// The stretches of a subject that have one style and lie on one line.
///
/// A change of font or direction does not show as a change of style, so it starts no new run.
struct RunTable: Sendable {
  /// By the position of the piece.
  private(set) var numbers: [Int]
  private(set) var count = 0
  /// Each run as indices in reading order.
  private var runsOfStyle: [Int: [Range<Int>]] = [:]

  init(_ pieces: [Piece], readingOrder: [Int]) {
    numbers = Array(repeating: 0, count: pieces.count)
    var start = 0
    while start < readingOrder.count {
      let first = pieces[readingOrder[start]]
      let run = readingOrder[start...].prefix {
        pieces[$0].style == first.style && pieces[$0].line == first.line
      }
      for position in run { numbers[position] = count }
      runsOfStyle[first.style, default: []].append(run.indices)
      count += 1
      start = run.endIndex
    }
  }

  /// The reading-order indices of the pieces in some styles, ascending.
  func indices(in styles: Set<Int>) -> [Int] {
    let runs = styles.flatMap { runsOfStyle[$0] ?? [] }
    return Array(runs.sorted { $0.lowerBound < $1.lowerBound }.joined())
  }
}
