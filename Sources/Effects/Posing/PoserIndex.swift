/// Says which posers may move a piece, so that a piece does not ask those of every span.
struct PoserIndex {
  /// Positions among the posers, in their order, for one piece after another.
  private var entries: [Int]
  /// Where each piece's entries start, and the last one's end. Empty if all pieces share them.
  private var starts: [Int] = []

  init(_ posers: [Poser], pieceCount: Int) {
    guard posers.contains(where: { $0.bound.schedule.styles != nil }) else {
      entries = Array(posers.indices)
      return
    }
    var counts = [Int](repeating: 0, count: pieceCount)
    for poser in posers {
      for piece in poser.bound.table.window { counts[piece] += 1 }
    }
    starts = [0]
    for piece in counts.indices { starts.append(starts[piece] + counts[piece]) }

    var next = starts
    entries = Array(repeating: 0, count: starts[pieceCount])
    for index in posers.indices {
      for piece in posers[index].bound.table.window {
        entries[next[piece]] = index
        next[piece] += 1
      }
    }
  }

  /// What to subscript the index with for the posers of a piece.
  func slots(ofPiece position: Int) -> Range<Int> {
    starts.isEmpty ? entries.indices : starts[position]..<starts[position + 1]
  }

  subscript(slot: Int) -> Int { entries[slot] }
}
