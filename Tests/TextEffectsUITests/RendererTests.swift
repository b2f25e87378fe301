import Testing
import TextEffectsUI

/// Renderers that are spelt as for SwiftUI.
@Suite struct RendererTests {
  /// Slides by its offset.
  struct Slide: TextRenderer, Animatable {
    var offset: CGSize
    var animatableData: AnimatablePair<CGFloat, CGFloat> {
      get { offset.animatableData }
      set { offset.animatableData = newValue }
    }

    func draw(layout: Text.Layout, in context: inout GraphicsContext) {
      context.transform = context.transform.translatedBy(x: offset.width, y: offset.height)
      for line in layout { context.draw(line) }
    }
  }

  /// Asks for another size than its text has.
  struct Sized: TextRenderer, Animatable {
    var extra: CGFloat = 0
    var proposedWidth: CGFloat?

    func sizeThatFits(proposal: ProposedViewSize, text: TextProxy) -> CGSize {
      var size = text.sizeThatFits(
        ProposedViewSize(width: proposedWidth ?? proposal.width, height: nil))
      size.width += extra
      return size
    }

    func draw(layout: Text.Layout, in context: inout GraphicsContext) {
      for line in layout { context.draw(line) }
    }
  }

  @Test func animatableGeometryMoves() throws {
    let moving = clip().textRenderer(
      from: Slide(offset: .zero), to: Slide(offset: CGSize(width: 40, height: -20)),
      animation: .linear(duration: 1))
    let start = try Drawn(moving).center
    let middle = try Drawn(moving, frame: 2).center
    expect([middle.x - start.x, middle.y - start.y], near: [20, -10], within: 0.01)
  }

  @Test func theSizeThatFitsIsWhatIsAligned() throws {
    let plain = try Drawn(clip()).center
    let widened = try Drawn(clip().textRenderer(Sized(extra: 60))).center
    expect([widened.x - plain.x], near: [-30], within: 0.01)

    #expect(try clip(Text("to be")).textRenderer(Sized()).layout().count == 1)
    #expect(try clip(Text("to be")).textRenderer(Sized(proposedWidth: 60)).layout().count == 2)
    #expect(throws: (any Error).self) { try clip().textRenderer(Sized(extra: .nan)).layout() }
  }

  @Test func boundsAreCoreGraphicsTypes() throws {
    let layout = try clip(Text("abc")).layout()
    let run = layout[0][0]
    let rect = run.typographicBounds.rect
    let height = run.typographicBounds.ascent + run.typographicBounds.descent
    expect([rect.size.height], near: [height], within: 1e-9)
    #expect(layout[0].origin == CGPoint(x: rect.minX, y: run.typographicBounds.ascent))
    expect([run[1...].typographicBounds.rect.maxX], near: [rect.maxX], within: 1e-9)
    #expect(run[1..<1].typographicBounds.width == 0)
    #expect(run.characterIndices[0].distance(to: run.characterIndices[2]) == 2)
  }

  /// The oscillator's equation, by small steps.
  @Test(arguments: [-0.4, 0, 0.15, 0.6]) func aSpringFollowsItsEquation(bounce: Double) {
    let omega = 2 * Double.pi / 0.4
    let zeta = bounce >= 0 ? 1 - bounce : 1 / (1 + bounce)
    var position = 10.0
    var velocity = -50.0
    for _ in 0..<30_000 {
      velocity -= (omega * omega * (position - 2) + 2 * zeta * omega * velocity) * 1e-5
      position += velocity * 1e-5
    }
    let spring = Spring.snappy(duration: 0.4, extraBounce: bounce - 0.15)
    let value: CGFloat = spring.value(fromValue: 10, toValue: 2, initialVelocity: -50, time: 0.3)
    expect([value], near: [position], within: 0.002)
  }

  @Test func aSpringByItsDampingIsOneByItsBounce() {
    #expect(
      .spring(response: 0.4, dampingFraction: 0.75) == Animation.spring(duration: 0.4, bounce: 0.25)
    )
  }

  @Test func anErrorsLocalizedDescriptionHasItsFix() {
    let error = #expect(throws: (any Error).self) { try clip(Text("H")).effect("wav").frames() }
    #expect(error?.localizedDescription.contains("Did you mean 'wave'?") == true)
  }

  @Test func transformsComposeAsInCoreGraphics() {
    let turnThenShift = CGAffineTransform(translationX: 10, y: 0).rotated(by: .pi / 2)
    let point = CGPoint(x: 1, y: 0).applying(turnThenShift)
    expect([point.x, point.y], near: [10, 1], within: 1e-12)
    let back = point.applying(turnThenShift.inverted())
    expect([back.x, back.y], near: [1, 0], within: 1e-12)
    #expect(Angle(degrees: 180).radians == .pi)
  }

  @Test func aForegroundStyleSpansTheText() throws {
    let style = LinearGradient(
      colors: [Color(hex: 0xFF0000), Color(hex: 0x0000FF)], startPoint: .leading,
      endPoint: .trailing)
    let drawn = try Drawn(clip((Text("H") + Text("H").italic() + Text("H")).foregroundStyle(style)))
    let inked = (0..<200).map { drawn.pixel($0, 42) }.filter { $0[3] == 255 }
    let reds = inked.map { $0[0] }
    #expect(reds == reds.sorted(by: >))
    #expect(reds[0] > 240 && reds[reds.count - 1] < 15)
  }
}
