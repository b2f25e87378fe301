import Foundation
import Raster
import Rendering
import Typesetting

/// The way that text is read.
public enum LayoutDirection: Hashable, Sendable {
  case leftToRight, rightToLeft
}

extension TypographicBounds {
  /// The left end of the baseline.
  public var origin: CGPoint { CGPoint(plainOrigin) }
  /// The box from the ascent down to the descent.
  public var rect: CGRect { CGRect(plainRect) }
  /// Always 0: the room between lines belongs to neither.
  public var leading: Double { 0 }
}

extension TextLayout {
  /// Options for drawing text.
  public typealias DrawingOptions = GraphicsContext.TextDrawingOptions
  /// Where a line, run or slice stands.
  public typealias TypographicBounds = Typesetting.TypographicBounds

  /// A slice's position in reading order.
  public struct CharacterIndex: Hashable, Strideable, Sendable {
    fileprivate let index: Int

    /// The number of slices from here to `other`.
    public func distance(to other: Self) -> Int { other.index - index }
    /// The position so many slices further on.
    public func advanced(by count: Int) -> Self { Self(index: index + count) }
  }

  /// Always false: text that does not fit is an error.
  public var isTruncated: Bool { false }
}

extension TextLayout.Line {
  /// The left end of the baseline.
  public var origin: CGPoint { typographicBounds.origin }
}

extension TextLayout.Run {
  /// The way that the run is read.
  public var layoutDirection: LayoutDirection { isRightToLeft ? .rightToLeft : .leftToRight }
  /// Those of its slices, from left to right.
  public var characterIndices: [TextLayout.CharacterIndex] { flatMap(\.characterIndices) }
}

extension TextLayout.RunSlice {
  /// Its one position in reading order.
  public var characterIndices: [TextLayout.CharacterIndex] { [.init(index: index)] }
}

extension Slice<TextLayout.Run> {
  /// The position and size of these slices.
  public var typographicBounds: TypographicBounds { base.bounds(of: indices) }
}

extension CGSize: Extent {}

extension TextProxy {
  /// The size of the text when it wraps at the proposed width.
  public func sizeThatFits(_ proposal: ProposedViewSize) -> CGSize {
    let size: TextSize = sizeThatFits(proposal)
    return CGSize(width: size.width, height: size.height)
  }
}

extension ProposedViewSize {
  /// An offer of this width and height. Nil leaves one open.
  public init(width: CGFloat?, height: CGFloat?) {
    self.init(width: width.map { Double($0) }, height: height.map { Double($0) })
  }

  /// An offer of this size.
  public init(_ size: CGSize) { self.init(width: size.width, height: size.height) }

  /// Nil for as wide as the text likes.
  public var width: CGFloat? {
    get { plainWidth.map { CGFloat($0) } }
    set { self = Self(width: newValue, height: height) }
  }

  /// Nil for as tall as the text likes.
  public var height: CGFloat? {
    get { plainHeight.map { CGFloat($0) } }
    set { self = Self(width: width, height: newValue) }
  }

  /// An offer that leaves both open.
  public static let unspecified = Self(width: CGFloat?.none, height: nil)
  /// An offer of no room.
  public static let zero = Self(CGSize.zero)
  /// An offer of endless room.
  public static let infinity = Self(CGSize(width: CGFloat.infinity, height: .infinity))

  /// The offer, with `size` for what it leaves open.
  public func replacingUnspecifiedDimensions(by size: CGSize = CGSize(width: 10, height: 10))
    -> CGSize
  {
    CGSize(width: width ?? size.width, height: height ?? size.height)
  }
}
