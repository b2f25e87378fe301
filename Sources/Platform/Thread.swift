import Glibc
import Support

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
      throw Problem("cannot start a thread", remedy: .useFewerJobs, kind: .failure)
    }
  }

  /// Makes a blocked system call of the thread return.
  package func interrupt(with signal: Int32) { pthread_kill(handle, signal) }

  /// Waits for the thread's end. Call it exactly once.
  package func join() { pthread_join(handle, nil) }
}
