/// Threads that work side by side while the caller's thread watches them.
package enum Crew {
  /// Runs `work` on `size` threads. `watch` is called about ten times a second, and at the end.
  package static func run(
    size: Int, work: @escaping @Sendable () -> Void, watch: () -> Void
  ) throws {
    let finished = Monitor(0)
    let threads = try start(size) {
      work()
      finished.update { $0 += 1 }
    }
    while finished.wait(milliseconds: 100, until: { $0 == threads.count }) < threads.count {
      watch()
      guard let signal = Interruption.signal else { continue }
      for thread in threads { thread.interrupt(with: signal) }
    }
    for thread in threads { thread.join() }
    watch()
  }

  /// `transform` of each number below `count`, in order. `progress` gets how many are done.
  package static func map<Value: Sendable>(
    _ count: Int, size: Int, progress: (Int) -> Void = { _ in },
    _ transform: @escaping @Sendable (Int) -> Value
  ) throws -> [Value] {
    let list = Monitor(WorkList<Value>(count: count))
    return try Interruption.deferred {
      try run(size: min(size, count)) {
        while let index = list.update({ $0.claim() }) {
          let value = transform(index)
          list.update { $0.finish(index, with: value) }
        }
      } watch: {
        progress(list.update { $0.finishedCount })
      }
      try Interruption.check()
      return list.update { $0.results }
    }
  }

  /// If a thread cannot start, the others go on without it.
  private static func start(_ count: Int, body: @escaping @Sendable () -> Void) throws -> [Thread] {
    var threads: [Thread] = []
    for _ in 0..<count {
      do {
        threads.append(try Thread(body))
      } catch {
        if threads.isEmpty { throw error }
      }
    }
    return threads
  }
}

/// Numbered pieces of work, which threads take in order and finish in any.
private struct WorkList<Value> {
  private var values: [Value?]
  private var nextIndex = 0
  private(set) var finishedCount = 0

  init(count: Int) {
    values = Array(repeating: nil, count: count)
  }

  var results: [Value] { values.compactMap { $0 } }

  /// The next piece, or nil if none is left or a signal has come.
  mutating func claim() -> Int? {
    guard nextIndex < values.count, Interruption.signal == nil else { return nil }
    let index = nextIndex
    nextIndex += 1
    return index
  }

  mutating func finish(_ index: Int, with value: Value) {
    values[index] = .some(value)
    finishedCount += 1
  }
}
