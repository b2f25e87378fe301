import Composer
import Document
import Motion
import Rendering

/// A renderer that is driven from 0 to 1 as text enters, and from 1 to 0 as it leaves.
public struct TextTransition: Sendable {
  let animation: Animation
  let renderer: @Sendable (Double) -> any TextRenderer

  /// `renderer` makes the renderer for a progress: 0 when the text is away, 1 when it is there.
  public init(
    _ animation: Animation, renderer: @escaping @Sendable (_ progress: Double) -> some TextRenderer
  ) {
    self.animation = animation
    self.renderer = renderer
  }

  /// One that repeats for ever is given one period.
  var length: Double { animation.end ?? animation.period }
}

/// The renderers of a clip: its own, and those that replace it while the text enters and leaves.
struct RendererSequence: Sendable {
  var main: @Sendable (_ time: Double) -> any TextRenderer = { _ in PlainRenderer() }
  /// What drives `main`, if anything does.
  var animation: Animation?
  var entrance: TextTransition?
  var exit: TextTransition?

  private var entranceLength: Double { entrance?.length ?? 0 }
  private var exitLength: Double { exit?.length ?? 0 }

  var naturalDuration: Double {
    if animation == nil, entrance == nil, exit == nil { return Defaults.stillDuration }
    if let animation, animation.end == nil {
      let transitions = entranceLength + exitLength
      return max(animation.period, transitions > 0 ? transitions + Defaults.rest : 0)
    }
    return max(animation?.end ?? 0, entranceLength) + Defaults.rest + exitLength
  }

  var drawing: CustomDrawing {
    CustomDrawing(exitLength: exitLength) { time, last in renderer(at: time, lastFrameAt: last) }
  }

  private func renderer(at time: Double, lastFrameAt last: Double) -> any TextRenderer {
    let leaving = last - exitLength
    if let exit, time > leaving {
      return exit.renderer(time >= last ? 0 : 1 - exit.animation.progress(at: time - leaving))
    }
    if let entrance, time < min(entrance.length, last) {
      return entrance.renderer(entrance.animation.progress(at: time))
    }
    return main(time)
  }
}
