internal import CSystem
import Glibc
import Support
import Synchronization

/// A child program, started without a shell.
///
/// Its messages are read all the time, so it never blocks on them.
package final class Subprocess: Sendable {
  /// How a program ended, and the last of what it wrote.
  package struct Ending: Sendable {
    package let status: Int32
    package let output: [UInt8]
    package let errors: String
  }

  private static let errorLimit = 1 << 14

  package let input: OutputStream
  private let process: pid_t
  /// The program lives no longer than this stays open.
  private let lifeline: OutputStream
  private let errorTail: Tail
  /// Standard output, unless the caller reads it.
  private let outputTail: Tail?
  /// Standard output, if the caller reads it.
  private let stream: Int32?
  private let ending = Mutex<Ending?>(nil)

  /// Starts `program`. Only the last `outputLimit` bytes of its standard output are kept; with nil,
  /// the caller reads it.
  package init(_ program: String, _ arguments: [String], outputLimit: Int? = 1 << 16) throws {
    guard let pipes = Pipes() else { throw Self.cannotRun(program) }
    input = OutputStream(owning: pipes.input.writing, knownAs: "to \(program.fileName)")
    lifeline = OutputStream(owning: pipes.lifeline.writing, knownAs: "")
    let busiestEnd = outputLimit == nil ? pipes.output.reading : pipes.input.writing
    tfx_enlarge_pipe(busiestEnd)

    process = try Self.spawn(program, arguments, pipes: pipes)
    errorTail = try Tail(of: pipes.errors.reading, limit: Self.errorLimit)
    if let outputLimit {
      outputTail = try Tail(of: pipes.output.reading, limit: outputLimit)
      stream = nil
    } else {
      outputTail = nil
      stream = pipes.output.reading
    }
  }

  /// Fills `buffer` from the program's output. False if that ends first.
  package func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Bool {
    let isRunning = ending.withLock { $0 == nil }
    guard isRunning, let stream, let start = buffer.baseAddress else { return false }
    var filled = 0
    while filled < buffer.count {
      let count = Glibc.read(stream, start + filled, buffer.count - filled)
      try Interruption.check()
      if count > 0 {
        filled += count
      } else if count == 0 || errno != EINTR {
        return false
      }
    }
    return true
  }

  /// Closes the program's input and waits for it to end. With `killing`, it gets no time to finish.
  @discardableResult
  package func finish(killing: Bool = false) -> Ending {
    ending.withLock { ending in
      if let ending { return ending }
      if killing { kill() }
      let result = waitForEnd()
      ending = result
      return result
    }
  }

  private func waitForEnd() -> Ending {
    try? input.close()
    if let stream { close(stream) }
    let status = tfx_wait(process)
    // A wrapper script may have left children that hold the pipes open.
    kill()
    let errors = String(decoding: errorTail.finish(), as: UTF8.self)
    return Ending(status: status, output: outputTail?.finish() ?? [], errors: errors)
  }

  /// Stops the program and its children at once.
  package func kill() { Glibc.kill(-process, SIGKILL) }

  /// Starts the program, and closes the ends of `pipes` that are its own.
  private static func spawn(_ program: String, _ arguments: [String], pipes: Pipes) throws -> pid_t
  {
    let strings = ([program] + arguments).map { strdup($0) }
    var process: pid_t = 0
    let status = tfx_spawn(
      &process, program, strings + [nil],
      pipes.input.reading, pipes.output.writing, pipes.errors.writing, pipes.lifeline.reading)
    for string in strings { free(string) }
    for end in pipes.childEnds { close(end) }
    guard status == 0 else {
      close(pipes.output.reading)
      close(pipes.errors.reading)
      errno = status
      throw cannotRun(program)
    }
    return process
  }

  private static func cannotRun(_ program: String) -> Problem {
    Problem("cannot run \(program.quoted): \(Files.lastError)", kind: .failure)
  }
}

/// The two ends of a pipe. Its owner closes them.
private struct Pipe {
  let reading: Int32
  let writing: Int32

  init?() {
    var ends: [Int32] = [-1, -1]
    guard tfx_open_pipe(&ends) == 0 else { return nil }
    reading = ends[0]
    writing = ends[1]
  }
}

/// All that connects a program with its parent.
private struct Pipes {
  let input: Pipe
  let output: Pipe
  let errors: Pipe
  let lifeline: Pipe

  init?() {
    guard let input = Pipe(), let output = Pipe(), let errors = Pipe(), let lifeline = Pipe() else {
      return nil
    }
    self.input = input
    self.output = output
    self.errors = errors
    self.lifeline = lifeline
  }

  var childEnds: [Int32] { [input.reading, output.writing, errors.writing, lifeline.reading] }
}

/// Reads a pipe on a thread of its own, and keeps the end of what it delivers.
private struct Tail: Sendable {
  private let kept: Monitor<[UInt8]>
  private let reader: Thread

  /// Takes over `descriptor`, and closes it in the end.
  init(of descriptor: Int32, limit: Int) throws {
    let kept = Monitor<[UInt8]>([])
    self.kept = kept
    reader = try Thread {
      _ = Files.drain(descriptor) { chunk in
        kept.update { bytes in
          bytes += chunk
          if bytes.count > limit { bytes.removeFirst(bytes.count - limit) }
        }
      }
      close(descriptor)
    }
  }

  /// Waits until the pipe is closed. Call it exactly once.
  func finish() -> [UInt8] {
    reader.join()
    return kept.update { $0 }
  }
}
