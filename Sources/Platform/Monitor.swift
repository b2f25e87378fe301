import Glibc

/// State that threads share under a lock, and on whose changes they can wait.
package final class Monitor<State>: @unchecked Sendable {
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)
  private var state: State

  package init(_ state: State) {
    self.state = state
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(changed, nil)
  }

  deinit {
    pthread_cond_destroy(changed)
    pthread_mutex_destroy(mutex)
    changed.deallocate()
    mutex.deallocate()
  }

  /// Runs `body` under the lock, and wakes all who wait.
  package func update<Result>(_ body: (inout State) -> Result) -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    pthread_cond_broadcast(changed)
    return body(&state)
  }

  /// Waits until `isReady`, or for at most `milliseconds`, and returns the state at that moment.
  package func wait(milliseconds: Int? = nil, until isReady: (State) -> Bool) -> State {
    var deadline = timespec(millisecondsFromNow: milliseconds ?? 0)
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    while !isReady(state) {
      if milliseconds == nil {
        pthread_cond_wait(changed, mutex)
      } else if pthread_cond_timedwait(changed, mutex, &deadline) == ETIMEDOUT {
        break
      }
    }
    return state
  }
}

extension timespec {
  /// A moment on the clock that `pthread_cond_timedwait` goes by.
  fileprivate init(millisecondsFromNow milliseconds: Int) {
    let nanosecondsPerSecond = 1_000_000_000
    var now = timespec()
    clock_gettime(CLOCK_REALTIME, &now)
    let nanoseconds = now.tv_nsec + milliseconds * 1_000_000
    self.init(
      tv_sec: now.tv_sec + nanoseconds / nanosecondsPerSecond,
      tv_nsec: nanoseconds % nanosecondsPerSecond)
  }
}
