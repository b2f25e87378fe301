/// Shares memory out among exports that run side by side, such as the rows of a batch.
package final class MemoryBudget: Sendable {
  package static let shared = MemoryBudget(bytes: Machine.spareMemory)

  private let bytes: Int
  private let taken = Monitor(0)

  package init(bytes: Int) { self.bytes = bytes }

  /// Runs `body` with the number of shares that there is room for, from 1 to `wanted`.
  ///
  /// It waits until one is free. A share that is larger than the budget runs alone.
  package func withShares<Result>(
    of size: Int, upTo wanted: Int, _ body: (Int) throws -> Result
  ) rethrows -> Result {
    let count = take(size, upTo: max(wanted, 1))
    defer { taken.update { $0 -= count * size } }
    return try body(count)
  }

  private func take(_ size: Int, upTo wanted: Int) -> Int {
    func hasRoom(besides taken: Int) -> Bool { taken == 0 || size <= bytes - taken }
    while true {
      _ = taken.wait(until: hasRoom)
      let count: Int? = taken.update { taken in
        guard hasRoom(besides: taken) else { return nil }
        let count = min(max((bytes - taken) / size, 1), wanted)
        taken += count * size
        return count
      }
      if let count { return count }
    }
  }
}
