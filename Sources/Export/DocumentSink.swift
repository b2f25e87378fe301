import Platform

/// One file that is made without painting any frame.
final class DocumentSink: FrameSink {
  let isOrdered = false
  private let job: OutputJob
  private let makeBytes: @Sendable () throws -> [UInt8]
  private let file: StagedFile

  init(_ job: OutputJob, makeBytes: @escaping @Sendable () throws -> [UInt8]) throws {
    self.job = job
    self.makeBytes = makeBytes
    file = try job.stagedFile()
  }

  var stagedPath: String? { file.path }

  func makeEncoder() -> any FrameEncoder {
    preconditionFailure("The exporter paints no frames for a format that takes no pixels.")
  }

  func finish() throws -> OutputReport {
    let bytes = try makeBytes()
    try bytes.withUnsafeBytes { try Files.write($0, to: file.path, knownAs: job.output.path) }
    return job.report(bytes: bytes.count)
  }

  func commit() throws { try file.commit() }
  func abort() { file.discard() }
}
