internal import CSystem
import Glibc
import Support
import Synchronization

/// A child program, started without a shell. Its messages are read all the time, so it never blocks on them.
package final class Subprocess: Sendable {
  package struct Ending: Sendable {
    package let status: Int32
    package let output: [UInt8]
    package let errors: String
  }

  /// The end of what one pipe has delivered.
  private final class Tail: Sendable {
    let bytes = Mutex<[UInt8]>([])

    func follow(_ descriptor: Int32, keeping limit: Int) throws -> Thread {
      try Thread { [self] in
        _ = Files.drain(descriptor) { chunk in
          bytes.withLock { bytes in
            bytes += chunk
            if bytes.count > limit { bytes.removeFirst(bytes.count - limit) }
          }
        }
        close(descriptor)
      }
    }
  }

  package let input: OutputStream
  private let process: pid_t
  /// The program lives no longer than this stays open.
  private let lifeline: OutputStream
  private let tails = (output: Tail(), errors: Tail())
  private let readers: [Thread]
  /// Standard output, if the caller reads it.
  private let stream: Int32?
  private let ending = Mutex<Ending?>(nil)

  /// Starts `program`. Only the last `outputLimit` bytes of its standard output are kept; with nil, the caller reads it.
  package init(_ program: String, _ arguments: [String], outputLimit: Int? = 1 << 16) throws {
    func failure() -> Problem {
      Problem("cannot run \(program.quoted): \(Files.lastError)", kind: .failure)
    }
    let pipes = try (0..<4).map { _ in
      var ends: [Int32] = [-1, -1]
      guard tfx_open_pipe(&ends) == 0 else { throw failure() }
      return (reading: ends[0], writing: ends[1])
    }
    input = OutputStream(owning: pipes[0].writing, knownAs: "to \(program.fileName)")
    lifeline = OutputStream(owning: pipes[3].writing, knownAs: "")
    tfx_enlarge_pipe(outputLimit == nil ? pipes[1].reading : pipes[0].writing)
    let strings = ([program] + arguments).map { strdup($0) }
    var process: pid_t = 0
    let status = tfx_spawn(
      &process, program, strings + [nil], pipes[0].reading, pipes[1].writing, pipes[2].writing,
      pipes[3].reading)
    for string in strings { free(string) }
    for end in [pipes[0].reading, pipes[1].writing, pipes[2].writing, pipes[3].reading] {
      close(end)
    }
    guard status == 0 else {
      for end in [pipes[1].reading, pipes[2].reading] { close(end) }
      errno = status
      throw failure()
    }
    self.process = process
    stream = outputLimit == nil ? pipes[1].reading : nil
    let (output, errors) = tails
    readers =
      [try errors.follow(pipes[2].reading, keeping: 4096)]
      + (try outputLimit.map { [try output.follow(pipes[1].reading, keeping: $0)] } ?? [])
  }

  /// Fills `buffer` from the program's output. False if that ends first.
  package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Bool {
    guard let stream, let start = buffer.baseAddress, ending.withLock({ $0 == nil }) else {
      return false
    }
    var filled = 0
    while filled < buffer.count {
      let count = Glibc.read(stream, start + filled, buffer.count - filled)
      try Interruption.check()
      if count == 0 || (count < 0 && errno != EINTR) { return false }
      filled += max(count, 0)
    }
    return true
  }

  /// Closes the program's input and waits for it to end. With `killing`, it is not given the time to finish.
  @discardableResult
  package func finish(killing: Bool = false) -> Ending {
    ending.withLock { ending in
      if let ending { return ending }
      if killing { kill(-process, SIGKILL) }
      try? input.close()
      if let stream { close(stream) }
      let status = tfx_wait(process)
      // A wrapper script may have left children that hold the pipes open.
      kill(-process, SIGKILL)
      for reader in readers { reader.join() }
      let result = Ending(
        status: status, output: tails.output.bytes.withLock { $0 },
        errors: tails.errors.bytes.withLock { String(decoding: $0, as: UTF8.self) })
      ending = result
      return result
    }
  }
}
