internal import CSystem
import Glibc
import Support

/// A file or pipe that is open for writing. One thread uses it at a time.
package final class OutputStream: @unchecked Sendable {
  private var descriptor: Int32
  private let name: String

  /// Takes over `descriptor`, and closes it in the end.
  package init(owning descriptor: Int32, knownAs name: String) {
    self.descriptor = descriptor
    self.name = name
  }

  /// Creates the file, or adds to its end.
  package convenience init(path: String, knownAs name: String) throws {
    self.init(
      owning: open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0o666), knownAs: name.quoted)
    if descriptor < 0 { throw failure }
  }

  package static func standardOutput() -> OutputStream {
    OutputStream(owning: fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), knownAs: "to standard output")
  }

  package static func standardError() -> OutputStream {
    OutputStream(owning: fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3), knownAs: "to standard error")
  }

  deinit { try? close() }

  /// A pipe holds 64 KiB unless asked, so its two ends would take turns a hundred times for each frame.
  package func enlargeIfPipe() { tfx_enlarge_pipe(descriptor) }

  private var failure: Problem { Files.cannotWrite(name) }

  /// With `mayBeCutOff`, a pipe that its reader has closed is no error.
  package func write(_ bytes: UnsafeRawBufferPointer, mayBeCutOff: Bool = false) throws {
    guard let start = bytes.baseAddress else { return }
    var written = 0
    while written < bytes.count {
      let count = Glibc.write(descriptor, start + written, bytes.count - written)
      if count < bytes.count - written { try Interruption.check() }
      if count >= 0 {
        written += count
      } else if errno == EAGAIN {
        // The caller may have left standard output non-blocking.
        var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&request, 1, -1)
      } else if errno == EPIPE, mayBeCutOff {
        return
      } else if errno != EINTR {
        throw failure
      }
    }
  }

  package func write(_ text: String, mayBeCutOff: Bool = false) throws {
    try Array(text.utf8).withUnsafeBytes { try write($0, mayBeCutOff: mayBeCutOff) }
  }

  /// Network file systems report a full disk only here.
  package func close() throws {
    guard descriptor >= 0 else { return }
    defer { descriptor = -1 }
    if Glibc.close(descriptor) != 0 { throw failure }
  }
}
