import Platform
import Raster
import Support
import Synchronization

/// Watches a clip's frames for flashes as they are painted, by any workers and in any order.
package final class FlashWatch: Sendable {
  /// Gives the problem of a flash that is too strong, or nil if that is waived.
  package typealias Judge = @Sendable (Flashing) -> Problem?

  /// How far the watch has come.
  private struct State {
    var meter: FlashMeter
    var nextFrame: Int
    /// Frames that were painted before their turn.
    var waiting: [Int: [FlashGrid.Light]] = [:]
    /// The first second, which a loop plays again.
    var opening: [[FlashGrid.Light]] = []
    var worstSeverity = 0.0
  }

  /// Frames that are painted only to be watched have so many pixels across each square.
  private static let pixelsInSquare = 4.0

  private let tree: NodeTree
  private let frames: Range<Int>
  private let loops: Bool
  private let judge: Judge
  private let grid: FlashGrid
  private let state: Mutex<State>

  /// Nil if the canvas is too small, or the rate too low, for any clip to fail.
  package init?(_ tree: NodeTree, frames: Range<Int>, loops: Bool, judge: @escaping Judge) {
    let rate = tree.frameRate.value
    let grid = FlashGrid(canvas: tree.canvas)
    guard grid.isLargeEnoughToFail, rate > Double(FlashMeter.fewestChanges - 1) else { return nil }
    self.tree = tree
    self.frames = frames
    self.loops = loops
    self.judge = judge
    self.grid = grid
    state = Mutex(State(meter: FlashMeter(grid: grid, rate: rate), nextFrame: frames.lowerBound))
  }

  /// The largest share of the allowed area that has flashed so far.
  package var worstSeverity: Double { state.withLock { $0.worstSeverity } }

  /// Painters of the tree that show their frames to this watch, and throw what it finds.
  package func watching(_ maker: PainterMaker) -> PainterMaker {
    PainterMaker(bytes: maker.bytes) { [self] in WatchedPainter(maker(), watch: self, grid: grid) }
  }

  /// The least size that has all the pixels which are looked at.
  package var thumbnailSize: PixelRect { PixelRect(maxX: 2 * grid.columns, maxY: 2 * grid.rows) }

  /// Takes a whole frame that was made elsewhere.
  @Sendable package func see(_ bitmap: Bitmap, ofFrame frame: Int) throws {
    var lights = grid.darkness
    grid.measure(bitmap, damage: Damage(canvas: bitmap.bounds, isWhole: true), into: &lights)
    try take(lights, ofFrame: frame)
  }

  /// Paints the frames itself, small, for a run that paints none or has not come to it yet.
  package func watchSmallFrames() throws {
    let painter = watching(tree.shrunk(by: Self.pixelsInSquare / grid.side).makePainter)()
    for frame in frames {
      try Interruption.check()
      _ = try painter.paint(frame: frame)
    }
  }

  fileprivate func take(_ lights: [FlashGrid.Light], ofFrame frame: Int) throws {
    try state.withLock { state in
      // A budget may have frames painted again.
      guard frame >= state.nextFrame, frames.contains(frame) else { return }
      state.waiting[frame] = lights
      while let next = state.waiting.removeValue(forKey: state.nextFrame) {
        if loops, state.opening.count < framesInSecond { state.opening.append(next) }
        try measure(next, ofFrame: state.nextFrame, state: &state)
        state.nextFrame += 1
      }
      guard state.nextFrame == frames.upperBound, loops else { return }
      for step in 0..<framesInSecond {
        let index = step % state.opening.count
        try measure(state.opening[index], ofFrame: frames.lowerBound + index, state: &state)
      }
    }
  }

  private var framesInSecond: Int { Int(tree.frameRate.value.rounded(.up)) }

  private func measure(_ lights: [FlashGrid.Light], ofFrame frame: Int, state: inout State) throws {
    var flashing = state.meter.add(lights)
    flashing.frame = frame
    state.worstSeverity = max(state.worstSeverity, flashing.severity)
    if flashing.severity >= 1, let problem = judge(flashing) { throw problem }
  }
}

/// A painter whose frames a watch gets to see.
private final class WatchedPainter: FramePainter {
  private let painter: any FramePainter
  private let watch: FlashWatch
  private let grid: FlashGrid
  private var lights: [FlashGrid.Light]

  init(_ painter: any FramePainter, watch: FlashWatch, grid: FlashGrid) {
    self.painter = painter
    self.watch = watch
    self.grid = grid
    lights = grid.darkness
  }

  var bitmap: Bitmap { painter.bitmap }

  func paint(frame: Int) throws -> Damage {
    let damage = try painter.paint(frame: frame)
    if !damage.isEmpty { grid.measure(bitmap, damage: damage, into: &lights) }
    // Another thread may read what the watch takes, so it gets storage of its own.
    try watch.take(lights.map { $0 }, ofFrame: frame)
    return damage
  }
}
