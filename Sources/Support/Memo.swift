import Synchronization

/// Remembers results by key for all threads. When it is full it starts afresh.
package final class Memo<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  private let state = Mutex<(values: [Key: Value], cost: Int)>(([:], 0))
  private let capacity: Int
  private let cost: @Sendable (Value) -> Int

  /// `capacity` is in the units of `cost`.
  package init(capacity: Int = .max, cost: @escaping @Sendable (Value) -> Int = { _ in 1 }) {
    (self.capacity, self.cost) = (capacity, cost)
  }

  /// `make` runs outside the lock, so it may use this memo too. If two threads race, the first result stands.
  package func value(for key: Key, make: () throws -> Value) rethrows -> Value {
    if let known = state.withLock({ $0.values[key] }) { return known }
    let made = try make()
    return state.withLock { state in
      if let known = state.values[key] { return known }
      if state.cost > capacity - cost(made) { state = ([:], 0) }
      state.values[key] = .some(made)
      state.cost += cost(made)
      return made
    }
  }
}
