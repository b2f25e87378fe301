import Platform
import Raster
import Support

/// Paints and encodes frames on several threads, and has them written in order.
///
/// Each worker holds one frame at most, so memory does not grow with the clip, and a slow encoder holds the workers back.
final class FrameScheduler: Sendable {
  private struct State {
    var nextFrame: Int
    /// For each sink, the frame that it takes next.
    var turns: [Int]
    var framesDone = 0

    var failure: (any Error)?
  }

  private let task: ExportTask
  private let sinks: [any FrameSink]
  private let state: Monitor<State>

  init(_ task: ExportTask, sinks: [any FrameSink]) {
    (self.task, self.sinks) = (task, sinks)
    state = Monitor(
      State(nextFrame: task.frames.lowerBound, turns: sinks.map { _ in task.frames.lowerBound }))
  }

  /// `progress` is called on the caller's thread, about ten times a second.
  func run(jobs: Int, progress: (Int) -> Void) throws {
    try Crew.run(size: min(jobs, task.frames.count, task.affordableWorkers()), work: work) {
      progress(state.update { $0.framesDone })
    }
    if let failure = state.update({ $0.failure }) { throw failure }
  }

  @Sendable private func work() {
    let painter = task.source.makePainter()
    let encoders = sinks.map { $0.makeEncoder() }
    do {
      while let frame = claimFrame() {
        try Interruption.check()
        let damage = try painter.paint(frame: frame)
        for (index, encoder) in encoders.enumerated() {
          try encoder.update(from: painter.bitmap, damage: damage)
          let now = state.wait {
            !sinks[index].isOrdered || $0.turns[index] == frame || $0.failure != nil
          }
          if now.failure != nil { return }
          try encoder.write(frame: frame)
          state.update { $0.turns[index] += 1 }
        }
        state.update { $0.framesDone += 1 }
      }
    } catch {
      state.update { $0.failure = $0.failure ?? error }
    }
  }

  private func claimFrame() -> Int? {
    state.update { state in
      guard state.failure == nil, state.nextFrame < task.frames.upperBound else { return nil }
      state.nextFrame += 1
      return state.nextFrame - 1
    }
  }
}
