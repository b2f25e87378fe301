import Synchronization

/// Remembers results by key for all threads. When it is full it starts afresh.
package final class Memo<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  private let values = Mutex<[Key: Value]>([:])
  private let capacity: Int

  package init(capacity: Int = .max) { self.capacity = capacity }

  /// `make` runs outside the lock, so it may use this memo too. If two threads race, the first result stands.
  package func value(for key: Key, make: () throws -> Value) rethrows -> Value {
    if let known = values.withLock({ $0[key] }) { return known }
    let made = try make()
    return values.withLock { values in
      if let known = values[key] { return known }
      if values.count >= capacity { values.removeAll() }
      values[key] = .some(made)
      return made
    }
  }
}
