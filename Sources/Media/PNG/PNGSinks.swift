import Platform
import Raster
import Support
import Synchronization

/// Numbered PNG files. They are written into a hidden folder, and moved out of it when all are there.
final class SequenceSink: FrameSink {
  let isOrdered = false
  private let output: Output
  private let task: ExportTask
  private let quality: Quality
  private let staging: StagedFile
  private let prefix: String
  private let written = Atomic(0)

  init(_ output: Output, task: ExportTask, quality: Quality) throws {
    (self.output, self.task, self.quality) = (output, task, quality)
    prefix = output.framePrefix ?? ""
    staging = try StagedFile(for: output.folder, isFolder: true)
  }

  private func name(of frame: Int) -> String {
    output.path(ofFrame: frame, of: task.source.frameCount)?.fileName ?? ""
  }

  func makeEncoder() -> any FrameEncoder {
    BufferEncoder(PNG.sequenceBuffer(for: task.source, quality: quality)) { [self] bytes, frame in
      let name = name(of: frame)
      try Files.write(
        bytes, to: staging.path.appending(path: name), knownAs: output.folder.appending(path: name))
      written.add(bytes.count, ordering: .relaxed)
    }
  }

  func finish() throws -> OutputReport {
    let targets = task.frames.lazy.map { self.output.folder.appending(path: self.name(of: $0)) }
    if let blocked = targets.first(where: { Files.kind(of: $0) == .folder }) {
      throw Problem("cannot write \(blocked.quoted): it is a folder", kind: .failure)
    }
    return output.report(
      of: task.source, frames: task.frames, bytes: written.load(ordering: .relaxed))
  }

  func commit() throws {
    for name in task.frames.lazy.map(name) {
      try Files.move(staging.path.appending(path: name), to: output.folder.appending(path: name))
    }
    staging.discard()
    guard output.kind == .folder else { return }
    for name in Files.names(in: output.folder) where isStale(name) {
      Files.remove(output.folder.appending(path: name))
    }
  }

  /// A frame of an earlier, longer clip, which would otherwise play as part of this one.
  private func isStale(_ name: String) -> Bool {
    let number = name.dropFirst(prefix.count).dropLast(4)
    guard name.hasPrefix(prefix), name.hasSuffix(".png"), (4...6).contains(number.count),
      number.allSatisfy(\.isNumber),
      let frame = Int(number)
    else { return false }
    return frame >= task.source.frameCount || name != self.name(of: frame)
  }

  func abort() { staging.discard() }
}

/// One PNG file.
final class StillSink: FrameSink {
  let isOrdered = false
  private let output: Output
  private let task: ExportTask
  private let quality: Quality
  private let file: StagedFile

  init(_ output: Output, task: ExportTask, quality: Quality) throws {
    (self.output, self.task, self.quality, file) = (
      output, task, quality, try StagedFile(for: output.path)
    )
  }

  func makeEncoder() -> any FrameEncoder {
    // Flat colour compresses well enough unfiltered.
    let isFast = quality == .draft || (quality == .standard && !task.source.hasSmoothAreas)
    return BufferEncoder(WholePNGBuffer(task.source, isFast: isFast)) { [self] bytes, _ in
      try Files.write(bytes, to: file.path, knownAs: output.path)
    }
  }

  func finish() -> OutputReport {
    output.report(of: task.source, frames: task.frames, bytes: Files.size(of: file.path) ?? 0)
  }
  func commit() throws { try file.commit() }
  func abort() { file.discard() }
}
