import Platform

/// One frame in one file.
final class StillSink: FrameSink {
  let isOrdered = false
  private let job: OutputJob
  private let makeBuffer: BufferMaker
  private let file: StagedFile

  /// A buffer's bytes are the whole file.
  init(_ job: OutputJob, makeBuffer: @escaping BufferMaker) throws {
    self.job = job
    self.makeBuffer = makeBuffer
    file = try job.stagedFile()
  }

  var stagedPath: String? { file.path }

  func makeEncoder() -> any FrameEncoder {
    BufferEncoder(makeBuffer()) { [self] bytes, _ in
      try Files.write(bytes, to: file.path, knownAs: job.output.path)
    }
  }

  func finish() -> OutputReport { job.report(bytes: Files.size(of: file.path) ?? 0) }
  func commit() throws { try file.commit() }
  func abort() { file.discard() }
}
