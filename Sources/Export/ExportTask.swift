import External
import Platform
import Raster
import Support
import Values

/// What holds for all outputs of an export.
package struct ExportSettings: Sendable {
  package var quality = Quality.standard
  package var jobs = Machine.cores
  /// Nil for as many as `jobs`. An encoder's bytes depend on it.
  package var encoderThreads: Int?
  /// Nil until an output needs it.
  package var ffmpeg: FFmpeg?
  /// How often an animated picture plays. Nil for forever.
  package var plays: Int?
  /// Where a click on an ad leads.
  package var clickURL: String?
  /// Where finished files wait. Nil if they get their names at once.
  package var holdingArea: HoldingArea?
  /// Gets an output that is one whole file, and has no name. It goes to standard output by default.
  package var takeFile: @Sendable ([UInt8]) throws -> Void = { bytes in
    let stream = OutputStream.standardOutput()
    try bytes.withUnsafeBytes { try stream.write($0) }
    try stream.close()
  }
  /// On the clock of `Machine.uptime`, when to give up. Nil for never.
  package var deadline: Double?

  package init() {}
}

/// Frames of one source with the outputs that take them. Each frame is drawn once for all of them.
package struct ExportTask: Sendable {
  /// More than painting needs with motion blur, groups and blurs that all fill the canvas.
  private static let amplePaintingBytesPerPixel = 80
  private static let mostFramesMeasured = 12
  private static let workerCacheBytes = 24_000_000

  package let source: FrameSource
  package let frames: Range<Int>
  package let outputs: [Output]

  package init(_ source: FrameSource, frames: Range<Int>? = nil, outputs: [Output]) {
    self.source = source
    self.frames = frames ?? 0..<source.frameCount
    self.outputs = outputs
  }

  var paintedFrameCount: Int { outputs.contains(where: \.format.takesPixels) ? frames.count : 0 }

  /// How many workers there is memory for.
  package func affordableWorkers() throws -> Int { max(try Machine.spareMemory / workerBytes(), 1) }

  /// The memory to set aside for a worker: its stack, what it paints with, the frame's encoded form
  /// for each output, and its caches. Throws if not even one would fit.
  func workerBytes() throws -> Int {
    let canvas = source.canvas
    let pixels = canvas.width * canvas.height
    let encoded = pixels * outputs.map(\.format.workerBytesPerPixel).reduce(0, +)
    let fixed = Machine.threadStackBytes + encoded
    // Measuring records frames, which is not worth its time where memory is plentiful.
    let ample = fixed + pixels * Self.amplePaintingBytesPerPixel + Self.workerCacheBytes
    if ample * Machine.cores <= Machine.spareMemory { return ample }

    let measured = frames.sampled(Self.mostFramesMeasured).map(source.makePainter.bytes)
    let painting = measured.max() ?? 0
    let needed = fixed + painting
    guard needed <= Machine.spareMemory else {
      throw Problem(
        "a frame of \(canvas.width)x\(canvas.height) needs about \(needed.byteSize), "
          + "and the process may have \(Machine.spareMemory.byteSize)",
        remedy: .useSmallerCanvas)
    }
    // A frame that was not measured may need more.
    return needed + painting / 2 + Self.workerCacheBytes
  }
}

/// One output of a task, with all that its sink needs to know.
struct OutputJob: Sendable {
  let output: Output
  let source: FrameSource
  let frames: Range<Int>
  let settings: ExportSettings
  let timing: FrameTiming

  init(_ output: Output, of task: ExportTask, settings: ExportSettings) {
    self.output = output
    self.settings = settings
    source = task.source
    frames = task.frames
    timing = output.timing(of: source, frames: frames)
  }

  /// Which of the output's frames a frame of the source becomes. Nil if it is left out.
  ///
  /// An output at a lower rate takes the last frame of each stretch, so that the end state is
  /// shown; but of the first stretch it takes the first, if that is a poster.
  func position(of frame: Int) -> Int? {
    func stretch(of frame: Int) -> Int { (frame - frames.lowerBound) * timing.count / frames.count }
    let position = stretch(of: frame)
    if source.opensWithPoster, position == 0 { return frame == frames.lowerBound ? 0 : nil }
    return stretch(of: frame + 1) > position ? position : nil
  }

  func stagedFile() throws -> StagedFile {
    try output.isStream ? StagedFile(handingTo: settings.takeFile) : StagedFile(for: output.path)
  }

  func report(bytes: Int) -> OutputReport {
    output.report(of: source, frames: frames, bytes: bytes)
  }
}

extension ExportTask {
  /// Paints frames until its time is up.
  private final class HurriedPainter: FramePainter {
    private let painter: any FramePainter
    private let deadline: Double

    init(_ painter: any FramePainter, deadline: Double) {
      self.painter = painter
      self.deadline = deadline
    }

    var bitmap: Bitmap { painter.bitmap }

    func paint(frame: Int) throws -> Damage {
      guard Machine.uptime < deadline else {
        throw Problem(
          "the clip takes too long to render", fix: "Use fewer frames or a smaller size.")
      }
      return try painter.paint(frame: frame)
    }
  }

  func ending(at deadline: Double?) -> ExportTask {
    guard let deadline else { return self }
    var hurried = source
    hurried.makePainter = PainterMaker(bytes: source.makePainter.bytes) { [source] in
      HurriedPainter(source.makePainter(), deadline: deadline)
    }
    return ExportTask(hurried, frames: frames, outputs: outputs)
  }
}
