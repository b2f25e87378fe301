import Codecs
import Platform
import Raster
import Synchronization

/// A GIF that is written without ffmpeg.
///
/// Workers index their frames at once, take turns to compare them with the screen, and then code
/// the patches at once.
final class GIFSink: FrameSink {
  let isOrdered = true
  fileprivate let job: OutputJob
  fileprivate let palettes: PaletteKeeper
  fileprivate let schedule: GIFSchedule
  fileprivate let screen: Mutex<GIFScreen>
  fileprivate let frames: OrderedWriter
  private let file: StagedFile
  private let stream: OutputStream

  init(_ job: OutputJob, schedule: GIFSchedule) throws {
    let source = job.source
    let file = try job.stagedFile()
    let palettes: PaletteKeeper
    let stream: OutputStream
    do {
      palettes = try PaletteKeeper(for: job)
      var opening = GIFSyntax.header(canvas: source.canvas, palette: palettes.palette)
      opening += GIFSyntax.loop(plays: job.settings.plays)
      opening += GIFSyntax.comment(source.metadata)
      stream = try OutputStream(path: file.path, knownAs: job.output.path)
      try opening.withUnsafeBytes { try stream.write($0) }
    } catch {
      file.discard()
      throw error
    }
    self.job = job
    self.palettes = palettes
    self.schedule = schedule
    self.file = file
    self.stream = stream
    frames = OrderedWriter(stream)
    screen = Mutex(
      GIFScreen(
        canvas: source.canvas, palette: palettes.palette, isOpaque: source.isOpaque,
        loss: job.output.reduction.loss))
  }

  var stagedPath: String? { file.path }

  func makeEncoder() -> any FrameEncoder { GIFEncoder(self) }

  func finish() throws -> OutputReport {
    if let last = screen.withLock({ $0.finish() }) {
      try frames.write(
        PatchCoder(for: job, palette: last.palette).blocks(of: last), as: last.number)
    }
    try [GIFSyntax.trailer].withUnsafeBytes { try stream.write($0) }
    try stream.close()
    return job.report(bytes: Files.size(of: file.path) ?? 0)
  }

  func commit() throws { try file.commit() }
  func abort() { file.discard() }
}

/// One worker's way into a `GIFSink`.
private final class GIFEncoder: FrameEncoder {
  private let sink: GIFSink
  private let indices: IndexedBuffer
  private var coder: PatchCoder
  /// The screen's version when it last took a frame from this worker, and what was painted since.
  private var knownVersion = 0
  private var damage: Damage
  private var patch: GIFPatch?

  init(_ sink: GIFSink) {
    self.sink = sink
    indices = IndexedBuffer(canvas: sink.job.source.canvas, palette: sink.palettes.palette)
    coder = PatchCoder(for: sink.job, palette: indices.palette)
    damage = Damage(canvas: sink.job.source.canvas, isWhole: true)
  }

  func update(from bitmap: Bitmap, damage: Damage) {
    indices.update(from: bitmap, damage: damage)
    self.damage.add(damage)
  }

  func write(frame: Int) {
    guard let delay = sink.schedule.delay(frame) else { return }
    sink.palettes.settle(indices)
    sink.screen.withLock { screen in
      if screen.palette !== indices.palette {
        patch = screen.finish()
        screen = screen.successor(in: indices.palette)
      }
      if frame == sink.job.frames.upperBound - 1 { screen.catchUp() }
      // A screen holds its first frame back, so there is one patch at most.
      patch = screen.add(indices.bytes, damage: damage, since: knownVersion, delay: delay) ?? patch
      knownVersion = screen.version
    }
    damage = Damage(canvas: sink.job.source.canvas)
  }

  func finishFrame() throws {
    guard let patch = patch.take() else { return }
    if coder.palette !== patch.palette { coder = PatchCoder(for: sink.job, palette: patch.palette) }
    try sink.frames.write(coder.blocks(of: patch), as: patch.number)
  }
}
