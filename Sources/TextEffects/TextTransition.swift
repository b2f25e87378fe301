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
