/// Threads that work side by side while the caller's thread watches them.
package enum Crew {
  /// Runs `work` on `size` threads. `watch` is called about ten times a second, and once at the end. If a thread cannot
  /// start, the others go on without it.
  package static func run(size: Int, work: @escaping @Sendable () -> Void, watch: () -> Void) throws
  {
    let finished = Monitor(0)
    var threads: [Thread] = []
    for _ in 0..<size {
      do {
        threads.append(
          try Thread {
            work()
            finished.update { $0 += 1 }
          })
      } catch {
        if threads.isEmpty { throw error }
      }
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
    let state = Monitor((next: 0, done: 0, values: [Value?](repeating: nil, count: count)))
    @Sendable func claim() -> Int? {
      state.update { state in
        state.next += 1
        return state.next <= count && Interruption.signal == nil ? state.next - 1 : nil
      }
    }
    return try Interruption.deferred {
      try run(size: min(size, count)) {
        while let index = claim() {
          let value = transform(index)
          state.update { ($0.values[index], $0.done) = (value, $0.done + 1) }
        }
      } watch: {
        progress(state.update { $0.done })
      }
      try Interruption.check()
      return state.update { $0.values.compactMap { $0 } }
    }
  }
}
