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
    let descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0o666)
    self.init(owning: descriptor, knownAs: name.quoted)
    if descriptor < 0 { throw failure }
  }

  package static func standardOutput() -> OutputStream {
    OutputStream(owning: duplicate(STDOUT_FILENO), knownAs: "to standard output")
  }

  package static func standardError() -> OutputStream {
    OutputStream(owning: duplicate(STDERR_FILENO), knownAs: "to standard error")
  }

  /// The copy lies above the standard streams, so that it cannot stand in for a closed one.
  private static func duplicate(_ descriptor: Int32) -> Int32 {
    fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
  }

  deinit { try? close() }

  /// A pipe holds 64 KiB unless asked, so its ends would take turns a hundred times a frame.
  package func enlargeIfPipe() { tfx_enlarge_pipe(descriptor) }

  private var failure: Problem { Files.cannotWrite(name) }

  /// With `mayBeCutOff`, a pipe that its reader has closed is no error.
  package func write(_ bytes: UnsafeRawBufferPointer, mayBeCutOff: Bool = false) throws {
    guard let start = bytes.baseAddress else { return }
    var written = 0
    while written < bytes.count {
      let remaining = bytes.count - written
      let count = Glibc.write(descriptor, start + written, remaining)
      if count < remaining { try Interruption.check() }
      if count >= 0 {
        written += count
      } else if errno == EAGAIN {
        waitUntilWritable()
      } else if errno == EPIPE, mayBeCutOff {
        return
      } else if errno != EINTR {
        throw failure
      }
    }
  }

  package func write(_ text: String, mayBeCutOff: Bool = false) throws {
    var text = text
    try text.withUTF8 { try write(UnsafeRawBufferPointer($0), mayBeCutOff: mayBeCutOff) }
  }

  /// The caller may have left standard output non-blocking.
  private func waitUntilWritable() {
    let noTimeout: Int32 = -1
    var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
    poll(&request, 1, noTimeout)
  }

  /// Network file systems report a full disk only here.
  package func close() throws {
    guard descriptor >= 0 else { return }
    defer { descriptor = -1 }
    if Glibc.close(descriptor) != 0 { throw failure }
  }
}
