import Raster
import Rendering
import TextEffects

/// A colour or a gradient, for text and for paths.
public protocol ShapeStyle: Sendable {
  /// The style as a fill.
  var shading: GraphicsContext.Shading { get }
}

extension ShapeStyle {
  /// The style with its opacity multiplied by `factor`.
  @_disfavoredOverload public func opacity(_ factor: Double) -> AnyShapeStyle {
    let faded = Recoloring(scaling: SIMD4(1, 1, 1, factor)).apply(
      to: shading.paint ?? .color(.white))
    return AnyShapeStyle(shading: .init(paint: faded, box: shading.box))
  }
}

/// A style of any type.
public struct AnyShapeStyle: ShapeStyle {
  /// The style as a fill.
  public let shading: GraphicsContext.Shading

  fileprivate init(shading: GraphicsContext.Shading) { self.shading = shading }

  /// Wraps `style`.
  public init(_ style: some ShapeStyle) { shading = style.shading }
}

extension ShapeStyle where Self == AnyShapeStyle {
  /// The paint of the text's first run.
  public static var foreground: Self { Self(shading: .foreground) }
}

extension GraphicsContext.Shading {
  /// The paint of the text's first run.
  public static var foreground: Self { Self(paint: nil) }

  /// A style. A gradient spans the bounds of the path.
  public static func style(_ style: some ShapeStyle) -> Self { style.shading }

  /// One colour, from its components.
  public static func color(red: Double, green: Double, blue: Double, opacity: Double = 1) -> Self {
    .color(Color(red: red, green: green, blue: blue, opacity: opacity))
  }

  /// One grey.
  public static func color(white: Double, opacity: Double = 1) -> Self {
    .color(Color(white: white, opacity: opacity))
  }
}

extension Text {
  /// Text that is drawn literally, as all text is.
  public init(verbatim string: String) { self.init(string) }

  /// Paints the letters. A gradient spans their ink.
  public func foregroundStyle(_ style: some ShapeStyle) -> Text {
    style.shading.paint.map(painted) ?? self
  }
}
