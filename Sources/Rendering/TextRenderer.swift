import Motion
import Typesetting

/// Draws laid-out text. It is called once for each frame, on any thread and in any order.
public protocol TextRenderer: Sendable, _AnimatedNumber {
  /// The type of the values that an animation interpolates.
  associatedtype AnimatableData: VectorArithmetic = EmptyAnimatableData
  /// The type that `sizeThatFits` returns.
  associatedtype FittedSize: Extent = TextSize

  /// The values that an animation interpolates.
  @_nonoverride var animatableData: AnimatableData { get set }

  /// How far ink may reach outside the layout. An automatic font size leaves room for it.
  var displayPadding: EdgeInsets { get }

  /// The room that the text takes, which is what is aligned. The text starts at its top left.
  func sizeThatFits(proposal: ProposedViewSize, text: TextProxy) -> FittedSize

  /// Draws one frame.
  func draw(layout: TextLayout, in context: inout GraphicsContext)
}

extension TextRenderer {
  /// No padding.
  public var displayPadding: EdgeInsets { EdgeInsets() }
}

extension TextRenderer where FittedSize == TextSize {
  /// The text's own size.
  public func sizeThatFits(proposal: ProposedViewSize, text: TextProxy) -> TextSize {
    text.sizeThatFits(proposal)
  }
}

extension TextRenderer where AnimatableData == EmptyAnimatableData {
  /// Nothing to interpolate.
  public var animatableData: EmptyAnimatableData {
    get { .zero }
    set {}
  }
}

/// Distances in pixels outwards from each side.
public struct EdgeInsets: Hashable, Sendable {
  /// Above the first line.
  public var top: Double
  /// Before the start of the lines.
  public var leading: Double
  /// Below the last line.
  public var bottom: Double
  /// After the end of the lines.
  public var trailing: Double

  /// Insets that are zero unless given.
  public init(top: Double = 0, leading: Double = 0, bottom: Double = 0, trailing: Double = 0) {
    self.top = top
    self.leading = leading
    self.bottom = bottom
    self.trailing = trailing
  }
}
