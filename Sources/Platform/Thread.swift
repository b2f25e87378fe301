import Glibc
import Support

/// A POSIX thread. Frames block on pipes and disks, which Swift's cooperative pool does not allow.
package final class Thread: @unchecked Sendable {
  private var handle = pthread_t()
  fileprivate let body: @Sendable () -> Void

  package init(_ body: @escaping @Sendable () -> Void) throws {
    self.body = body
    let reference = Unmanaged.passRetained(self)
    let status = withPipeSignalBlocked {
      pthread_create(&handle, nil, runThread, reference.toOpaque())
    }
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

/// Where a thread starts. `reference` is its `Thread`, retained.
private func runThread(_ reference: UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? {
  guard let reference else { return nil }
  let thread = Unmanaged<Thread>.fromOpaque(reference).takeRetainedValue()
  thread.body()
  return nil
}

/// A thread that starts in `body` keeps SIGPIPE blocked. Its writes to a closed pipe then fail with
/// EPIPE, whatever the host program does about the signal.
private func withPipeSignalBlocked<Result>(_ body: () -> Result) -> Result {
  var blocked = sigset_t()
  sigemptyset(&blocked)
  sigaddset(&blocked, SIGPIPE)
  var before = sigset_t()
  pthread_sigmask(SIG_BLOCK, &blocked, &before)
  defer { pthread_sigmask(SIG_SETMASK, &before, nil) }
  return body()
}
