import Raster
import Rendering

extension GraphicsContext {
  /// How a drawing mixes with what lies behind it.
  public struct BlendMode: Hashable, Sendable {
    fileprivate var mode = Raster.BlendMode.normal
    fileprivate var rule: CompositeRule?

    /// Lies over what is behind.
    public static let normal = Self(mode: .normal)
    /// Multiplies the colours, which darkens.
    public static let multiply = Self(mode: .multiply)
    /// Multiplies their opposites, which lightens.
    public static let screen = Self(mode: .screen)
    /// Multiplies dark backdrops, and screens light ones.
    public static let overlay = Self(mode: .overlay)
    /// Keeps the darker of each channel.
    public static let darken = Self(mode: .darken)
    /// Keeps the lighter of each channel.
    public static let lighten = Self(mode: .lighten)
    /// Takes the darker from the lighter.
    public static let difference = Self(mode: .difference)
    /// Adds the colours.
    public static let plusLighter = Self(mode: .plusLighter)
    /// Lightens the backdrop by the drawing.
    public static let colorDodge = Self(rule: .colorDodge)
    /// Darkens the backdrop by the drawing.
    public static let colorBurn = Self(rule: .colorBurn)
    /// Lightens or darkens the backdrop gently.
    public static let softLight = Self(rule: .softLight)
    /// Multiplies where the drawing is dark, and screens where it is light.
    public static let hardLight = Self(rule: .hardLight)
    /// A softer difference.
    public static let exclusion = Self(rule: .exclusion)
    /// Gives the backdrop the drawing's hue.
    public static let hue = Self(rule: .hue)
    /// Gives the backdrop the drawing's saturation.
    public static let saturation = Self(rule: .saturation)
    /// Gives the backdrop the drawing's hue and saturation.
    public static let color = Self(rule: .color)
    /// Gives the backdrop the drawing's luminosity.
    public static let luminosity = Self(rule: .luminosity)
    /// Adds their opposites.
    public static let plusDarker = Self(rule: .plusDarker)
    /// Erases what was drawn before.
    public static let clear = Self(rule: .clear)
    /// Replaces what was drawn before.
    public static let copy = Self(rule: .copy)
    /// Shows in the shape of what was drawn before, and replaces that.
    public static let sourceIn = Self(rule: .sourceIn)
    /// Shows outside what was drawn before, and erases that.
    public static let sourceOut = Self(rule: .sourceOut)
    /// Shows only on what was drawn before.
    public static let sourceAtop = Self(rule: .sourceAtop)
    /// Lies behind what was drawn before.
    public static let destinationOver = Self(rule: .destinationOver)
    /// Keeps what was drawn before only where it has ink.
    public static let destinationIn = Self(rule: .destinationIn)
    /// Erases what was drawn before.
    public static let destinationOut = Self(rule: .destinationOut)
    /// Lies behind what was drawn before, and cuts that to its own shape.
    public static let destinationAtop = Self(rule: .destinationAtop)
    /// Erases both where they meet.
    public static let xor = Self(rule: .xor)
  }

  /// How each thing that is drawn afterwards mixes with what lies behind it.
  public var blendMode: BlendMode {
    get { BlendMode(mode: finishing?.mode ?? .normal, rule: finishing?.rule) }
    set { blend(in: newValue.mode, by: newValue.rule) }
  }
}
