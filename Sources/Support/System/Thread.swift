import Glibc

/// A POSIX thread. Frames block on pipes and disks, which Swift's cooperative pool does not allow.
package final class Thread: @unchecked Sendable {
  private var handle = pthread_t()
  private let body: @Sendable () -> Void

  package init(_ body: @escaping @Sendable () -> Void) throws {
    self.body = body
    // Writing to a closed pipe then fails with EPIPE, whatever the host program does about SIGPIPE.
    var blocked = sigset_t()
    var before = sigset_t()
    sigemptyset(&blocked)
    sigaddset(&blocked, SIGPIPE)
    pthread_sigmask(SIG_BLOCK, &blocked, &before)
    defer { pthread_sigmask(SIG_SETMASK, &before, nil) }

    let reference = Unmanaged.passRetained(self)
    let status = pthread_create(
      &handle, nil,
      { pointer in
        if let pointer { Unmanaged<Thread>.fromOpaque(pointer).takeRetainedValue().body() }
        return nil
      }, reference.toOpaque())
    guard status == 0 else {
      reference.release()
      throw Problem("cannot start a thread", fix: "Use fewer --jobs.", kind: .failure)
    }
  }

  /// Makes a blocked system call of the thread return.
  package func interrupt(with signal: Int32) { pthread_kill(handle, signal) }

  /// Waits for the thread's end. Call it exactly once.
  package func join() { pthread_join(handle, nil) }
}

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

  package func update<Result>(_ body: (inout State) -> Result) -> Result {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    pthread_cond_broadcast(changed)
    return body(&state)
  }

  /// Waits until `isReady`, or for at most `milliseconds`, and returns the state at that moment.
  package func wait(milliseconds: Int? = nil, until isReady: (State) -> Bool) -> State {
    var deadline = timespec()
    clock_gettime(CLOCK_REALTIME, &deadline)
    let nanoseconds = deadline.tv_nsec + (milliseconds ?? 0) * 1_000_000
    deadline = timespec(tv_sec: deadline.tv_sec + nanoseconds / 1_000_000_000, tv_nsec: nanoseconds % 1_000_000_000)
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
